"""Advice names the true cause, and taking it does no harm."""

import pytest
from sitting import Sitting

from ichigo.session.input.keys import With


@pytest.mark.parametrize(
    ("typed", "a"),
    [
        ("A=A+1:PRNT A", 1),
        ("A=A+1:A=A+2:LDE 1:A=A+4", 7),
        ("A=A+1;A=A+2", 3),
        ("FOR I=1 TO 3:PRNT I:A=A+I:NEXT", 6),
        ("A=A+1:IF A=1 PRNT A:A=A+4", 5),
    ],
)
def test_fix_leaves_a_direct_line_done_exactly_once(typed, a):
    (it := Sitting()).type(typed + "\n")
    it.do("fix_error")
    it.frames(70)
    assert (it.machine.variables["A"], it.notes) == (a, [])


@pytest.mark.parametrize("typed", ["A=A+1O", "FOR I=1 TO 3:A=A+1:PRNT A:NEXT"])
def test_there_is_no_fix_for_a_line_that_can_neither_go_on_nor_start_again(typed):
    (it := Sitting()).type(typed + "\n")
    assert ("Did you mean" in it.notes[-1], it.actions["fix_error"].face().is_possible) == (
        True,
        False,
    )


@pytest.mark.parametrize(
    ("typed", "blamed"), [("B=0:?10/(RND(5)+1)/B", "B"), ("B=2:?10/B/RND(1)", "RND(1)")]
)
def test_the_divisor_that_was_0_is_blamed(typed, blamed):
    (it := Sitting()).type(typed + "\n")
    assert it.notes[-1].endswith(f"it divides by {blamed}, which was 0")


def test_the_signs_of_school_arithmetic_type_basics_own():
    (it := Sitting()).keys.text("A=10÷2×3")
    it.type("\n")
    assert it.machine.variables["A"] == 15


def test_a_note_says_how_to_leave_kana_mode_for_as_long_as_it_is_on():
    def chord():
        it.keys.down("SHIFT", With.SHIFT | With.CONTROL)
        it.keys.up("SHIFT", With.NOTHING)

    it = Sitting()
    chord()
    assert it.notes == ["Kana mode is on. Ctrl+Shift goes back to letters."]
    chord()
    assert it.notes == []
