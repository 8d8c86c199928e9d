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


def typed_in_turn(*lines):
    it = Sitting()
    for line in lines:
        it.type(line + "\n")
    return it


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        (["10 ?1", "10+5"], "Line 10 was replaced: a number at the start"),
        (
            ["10+5"],
            "a number at the start makes a line of the program; to work it out, write ?10+5",
        ),
        (["10 ?1", 'PRINT "B"', "20 ?2"], 'PRINT "B": a line with no number runs at once'),
        (["PRINT 1", "RUN"], "There is no program to run: a line with no number runs at once"),
        (["20 PRINT 2", "RUN20 PRINT 2"], "Syntax error: RUN was typed over other text; move to"),
        (["20 PRINT 2", "RUNPRINT 2"], "Syntax error: RUN was typed over other text; move to"),
        (["10 SCORE=5", "10", "PRINT SCORE"], "Syntax error: a variable's name has only one"),
        (["SCORE=5", "PRINT SCORE"], "Syntax error: a variable's name has only one"),
        (["SCORE=5", "NEW", "PRINT SCORE"], 'Syntax error: text goes between two " marks'),
    ],
)
def test_a_beginners_slip_at_the_prompt_gets_one_note(lines, note):
    assert [it[: len(note)] for it in typed_in_turn(*lines).notes] == [note]


@pytest.mark.parametrize(
    "lines", [["10 ?1", "RUN", "20 ?2"], ["?1", "10 ?1", "20 ?2"], ["RUN", "10 ?1"]]
)
def test_trying_things_out_gets_no_note(lines):
    assert typed_in_turn(*lines).notes == []


@pytest.mark.parametrize(
    ("lines", "action", "program"),
    [
        (["1O PRINT 1"], "fix_error", "10 PRINT 1\n"),
        (["10 ?1", "10O ?2"], "fix_error", "10 ?1\n100 ?2\n"),
        (["2 PRNT 1", "6O ?2"], "fix_error", "2 PRNT 1\n60 ?2\n"),
        (["10 ?1", "10. ?2"], "fix_error", "10 ?2\n"),
        (["10 ?1", "10+5"], "undo", "10 ?1\n"),
    ],
)
def test_the_button_beside_a_slip_in_a_number_loses_no_line(lines, action, program):
    it = typed_in_turn(*lines)
    assert [note.action for note in it.session.notes.current()] == [action]
    it.do(action)
    assert it.program == program


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("10 ?1/B", "Divide by 0 in 10: it divides by B, which was 0"),
        ("10 LIFE=3", "Syntax error in 10: a variable's name has only one letter, as in A=1"),
        ("10 NEXT", "Not match in 10: this NEXT has no FOR"),
        ("10 WATE 30", "Did you mean WAIT? That makes it 10 WAIT 30"),
        ("10 LOAD 3", "File error: nothing is saved in slot 3"),
    ],
)
def test_a_headless_run_gives_the_cause_that_a_view_gives(cli, listing, program, cause):
    *others, note = typed_in_turn(program, "RUN").notes
    status, _, err = cli("run", listing(program), "--headless")
    assert (status, err.splitlines()[-1], note.endswith(cause)) == (1, f"ichigo: {note}", True)
    assert not any("no program" in it for it in others)


def test_a_warning_stands_in_the_listing_for_as_long_as_it_is_true():
    it = typed_in_turn("10 FOR I=1 TO 3", "20 BEEP")
    assert [(len(line.warnings), line.findings) for line in it.listed] == [(1, ()), (0, ())]
    assert (it.listed[0].warnings[0].startswith("no NEXT"), it.notes) == (True, [])
    it.type("30 NEXT\n")
    assert [line.warnings for line in it.listed] == [(), (), ()]
