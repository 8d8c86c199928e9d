"""The listing does what it looks like, in the window and on the page alike."""

import pytest

from ichigo.board import codes
from ichigo.session.input.keys import With

UP = bytes([codes.UP])


def write(view, number, keys, caret=1000):
    view.do("edit_line", number, caret)
    view.session.editor.strike(keys)
    view.frames(9)


@pytest.fixture
def it(view):
    view.open("10 ?1\n80 ?8\n")
    return view


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (b"RUN", "8"),
        (b"SAVE 0", "Saved"),
        (b"LIST", "90 END"),
        (b"FILES 2,2", "2"),
        (b"load 3", "File"),
    ],
)
def test_a_bare_command_after_our_own_number_is_a_command(it, command, shown):
    write(it, 0, b"END\n" + command + b"\n")
    it.frames(30)
    assert (f"\n{shown}" in it.machine.screen_text(), it.open_rows) == (True, [])
    assert "100 " not in it.text


def test_a_command_after_ones_own_number_or_beside_more_is_a_line(it):
    write(it, 0, b"90 RUN\nSAVE 0:END\n")
    assert it.text.endswith("90 RUN\n100 SAVE 0:END\n")


def test_a_click_elsewhere_neither_runs_a_command_nor_stores_it(it):
    write(it, 0, b"NEW")
    it.do("close_line")
    assert (it.text, it.open_rows) == ("10 ?1\n80 ?8\n", ["90 NEW"])


def test_the_keys_go_back_to_a_game_once_a_line_is_added(view):
    view.open("10 K=INKEY():IF K A=K\n20 WAIT 1:GOTO 10\n")
    view.do("run")
    view.frames(9)
    write(view, 0, b"END\n" + UP)
    assert (view.open_rows, view.machine.variables["A"]) == ([], codes.UP)


def test_a_changed_number_moves_the_line_in_one_step(it):
    write(it, 80, b"\b9\n", caret=1)
    assert it.text == "10 ?1\n90 ?8\n"
    it.do("undo")
    assert it.text == "10 ?1\n80 ?8\n"


def test_each_row_that_is_refused_stays_with_its_reason_and_comes_back_from_recover(it):
    write(it, 10, b"X", caret=0)
    write(it, 80, b":" + b"A" * 200)
    write(it, 0, b"99999 ?7")
    it.do("run")
    it.frames(9)
    rows = ["X10 ?1", "80 ?8:" + "A" * 200, "99999 ?7"]
    assert (it.open_rows, it.machine.screen_text().split()[-3:]) == (rows, ["1", "8", "OK"])
    assert ["1 to 32767" in it.refusals[0], "too long by 6" in it.refusals[1]] == [True, True]
    it.frames(70)
    (other := it.another()).do("recover")
    other.session.answer(other.session.question.items[0])
    assert (other.text, other.open_rows) == (it.text, rows)
    write(other, 80, b"\b" * 200 + b"END\n")
    assert (other.text, len(other.open_rows)) == ("10 ?1\n80 ?8:END\n", 2)


def test_a_refused_row_with_no_program_can_be_recovered(view):
    write(view, 0, b"\b\b\bPRINT 1")
    view.do("stop")
    view.frames(70)
    (other := view.another()).do("recover")
    other.session.answer(other.session.question.items[0])
    assert other.open_rows == ["PRINT 1"]


def test_a_row_that_is_full_says_so(it):
    write(it, 10, b"A" * 1000)
    assert (len(it.open_rows[0]), it.said[0]) == (1000, "The row is full, and takes no more.")


@pytest.mark.parametrize("click", [("close_line",), ("tab", "history")])
def test_a_click_on_nothing_or_a_tab_stores_the_row(it, click):
    write(it, 10, b"5")
    it.do(*click)
    assert (it.text, it.open_rows) == ("10 ?15\n80 ?8\n", [])


@pytest.mark.parametrize(("keys", "text"), [(b"\b\n", "10 ?1\n"), (b"5 CLS\n", "5 CLS\n10 ?1\n")])
def test_control_a_selects_the_row(it, keys, text):
    write(it, 80, b"")
    it.keys.down("a", With.CONTROL)
    assert it.session.listing.show().lines[1].marked == (0, 5)
    it.session.editor.strike(keys)
    assert it.text == text


def test_a_row_stays_open_while_a_tab_is_hidden_and_over_a_reload(open_tab):
    write(tab := open_tab(), 0, b"PRI")
    tab.act("hide")
    tab.session.editor.strike(b"NT 1\nCL")
    tab = open_tab(tab)
    assert (tab.text, tab.open_rows) == ("10 PRINT 1\n", ["20 CL"])
    write(tab, 0, b"S\n")
    assert tab.text == "10 PRINT 1\n20 CLS\n"


def test_a_renum_that_would_make_a_line_too_long_says_that_first(view):
    view.open("1 " + "GOTO1:" * 33 + "\n" + "".join(f"{n} '{'X' * 190}\n" for n in range(2, 8)))
    view.enter("RENUM 10000")
    assert "RENUM would make line 1 too long" in view.said[0]


def test_draws_warning_goes_with_its_program(view):
    view.open("10 'HI\n20 ?PEEK(#C04)\n")
    view.do("clear_glyph")
    assert "line 20" in view.said[0]
    view.open("10 ?1\n")
    assert not [note for note in view.said if "line 20" in note]


@pytest.mark.parametrize("question", ["Who", "Watch"])
def test_the_statement_that_changed_a_variable_is_marked(view, question):
    view.open("10 A=1:L=3:B=2\n20 WAIT 1\n")
    view.do("run" if question == "Who" else "debug")
    view.frames(9)
    view.do("variable", "L")
    view.choose(question)
    if question == "Watch":
        view.do("run")
    view.frames(30)
    line = view.session.listing.show().lines[0]
    assert line.text[slice(*line.marked)].strip(":") == "L=3"
