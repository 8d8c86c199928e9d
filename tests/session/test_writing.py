"""The listing as an editor: mending, undoing, and what is said about an error."""

import pytest
from helpers import started

from ichigo.board import codes
from ichigo.files.characters import to_codes
from ichigo.session.actions import help_action

LEFT, UP, ENTER, ESCAPE, BACKSPACE = (
    bytes([it]) for it in (codes.LEFT, codes.UP, codes.ENTER, codes.ESCAPE, codes.BACKSPACE)
)


def strike(it, *keys):
    for key in keys:
        it.session.editor.strike(key)
    it.frames(3)


@pytest.fixture
def it(sit):
    sitting = sit(is_debugging=False)
    sitting.type("10 ?1\n20 ?2\n")
    return sitting


def test_a_line_is_edited_in_place_and_the_screen_is_left_alone(it):
    screen = it.machine.screen_text()
    it.do("edit_line", 20)
    strike(it, LEFT, b"4", ENTER)
    assert (it.program, it.machine.screen_text()) == ("10 ?1\n20 ?42\n", screen)


def test_escape_leaves_the_line_as_it_was(it):
    it.do("edit_line", 20)
    strike(it, b"4", ESCAPE)
    assert (it.program, it.session.editor.row) == ("10 ?1\n20 ?2\n", None)


def test_the_row_for_a_new_line_numbers_each_in_turn(it):
    it.do("edit_line", 0)
    strike(it, b"?3", ENTER, b"?4", ENTER, ENTER)
    assert (it.program, it.session.editor.row) == ("10 ?1\n20 ?2\n30 ?3\n40 ?4\n", None)


def test_a_line_that_is_wiped_out_is_deleted(it):
    it.do("edit_line", 20)
    strike(it, *[BACKSPACE] * 5, UP, ESCAPE)
    assert [line.text for line in it.listed] == ["10 ?1"]


@pytest.mark.parametrize("move", [("run",), ("edit_line", 10), ("copy",)])
def test_a_click_elsewhere_stores_the_open_line(it, move):
    it.do("edit_line", 20)
    strike(it, b"5")
    it.do(*move)
    assert it.program == "10 ?1\n20 ?25\n"


def test_a_line_that_does_not_fit_stays_open_with_its_text(sit):
    it = sit()
    it.machine.load_text("".join(f"{n} '{'A' * 194}\n" for n in range(1, 6)))
    it.do("edit_line", 0)
    strike(it, b"'" + b"B" * 40, ENTER)
    assert (it.session.editor.text.count(b"B"), len(it.listed)) == (40, 5)
    assert "bytes" in it.notes[-1]


def test_a_running_program_goes_on_with_an_edit_above_its_loop(sit):
    it = sit(started("10 '\n20 GOSUB 40\n30 GOTO 20\n40 FOR I=1 TO 3:WAIT 1:NEXT:A=A+1:RETURN"))
    it.frames(10)
    it.do("edit_line", 10)
    strike(it, b"A LONGER TITLE", ENTER)
    before = it.machine.variables["A"]
    it.frames(60)
    assert it.machine.look.failure is None
    assert it.machine.variables["A"] > before + 5


@pytest.mark.parametrize("typed", ["15 ?9\n", "20\n", "NEW\n", "RENUM 100\n"])
def test_a_change_at_the_prompt_is_undone_and_redone(it, typed):
    before = it.program
    it.type(typed)
    after = it.program
    it.do("undo")
    assert after != before == it.program
    it.do("redo")
    assert it.program == after


def test_a_new_edit_ends_what_can_be_redone(it):
    it.type("30 ?3\n")
    it.do("undo")
    it.type("40 ?4\n")
    assert not it.actions["redo"].is_possible()


def test_a_slip_is_marked_and_mended_only_when_asked(it):
    it.type('30 PRNIT "HI"\n')
    it.listed  # noqa: B018 (a look starts the search)
    it.frames(30)
    line = it.listed[2]
    assert (line.faulty, line.meant) == (((3, 8),), '30 PRINT "HI"')
    assert "PRNIT" in it.program
    it.do("fix", 30)
    assert it.program.endswith('30 PRINT "HI"\n')
    it.do("undo")
    assert "PRNIT" in it.program


def test_fix_runs_a_direct_command_as_it_was_meant(it):
    it.type("LDE 1\n")
    assert it.notes[-1].endswith("Did you mean LED? That makes it LED 1")
    it.do("fix_error")
    it.frames(30)
    assert it.machine.pins.led


def test_run_in_kana_is_noticed(it):
    strike(it, to_codes("ﾙﾝ"), ENTER)
    it.frames(30)
    assert "kana" in it.notes[-1]
    assert it.notes[-1].endswith("Did you mean RUN ?")


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("10 I=60:?[I*2]", "120"),
        ("10 A=7:GOTO A*5", "35"),
        ("10 B=3:?1/(B-3)", "B-3"),
    ],
)
def test_an_error_is_explained_once_with_its_value(sit, program, words):
    it = sit(started(program))
    it.frames(30)
    (note,) = it.notes
    assert words in note.partition(": ")[2]


def test_colours_are_the_boards_own_reading(it):
    it.type("30 F OR G\n")
    assert it.listed[2].colours[3:7] == "kkkk"
    assert it.listed[2].tips[0].text.startswith("FOR")


def test_the_statement_about_to_run_is_marked(sit):
    it = sit()
    it.type("10 A=1:B=22:C=3\n")
    it.do("step")
    it.do("step")
    (line,) = it.listed
    assert line.text[slice(*line.next)].strip(":") == "B=22"


def test_the_title_shows_unsaved_work(it):
    unsaved = it.session.document.title
    it.do("save")
    it.choose("Save", "mine.bas")
    assert "●" in unsaved
    assert "●" not in it.session.document.title


def test_the_debug_switch_is_remembered_and_takes_its_breakpoints_with_it(it):
    it.do("debug")
    it.do("breakpoint", 20)
    assert (it.host.is_remembered("debug"), "variables" in it.session.tabs.show().present) == (
        True,
        True,
    )
    it.do("debug")
    assert not it.host.is_remembered("debug")
    assert not it.session.runner.debugger.breakpoints


def test_a_breakpoint_takes_a_condition(sit):
    it = sit()
    it.type("10 FOR I=1 TO 9\n20 NEXT\n")
    it.do("condition", 20)
    it.choose("Set", "I=5")
    it.do("run")
    it.frames(30)
    assert (it.session.pacer.paused, it.machine.variables["I"]) == (True, 5)


def test_who_changed_a_variable(sit):
    it = sit()
    it.type("10 L=3\n20 L=1\n30 M=2\nRUN\n")
    it.do("variable", "L")
    it.choose("Who")
    while it.session.runner.work:
        it.frames()
    assert it.notes[-1] == "Line 20 changed L: 3 → 1"


def test_opening_a_program_turns_the_picture_back_on(it):
    it.type("VIDEO 0\n")
    it.host.files["next.bas"] = b"10 ?3"
    it.session.opening.open("next.bas")
    it.frames(5)
    assert it.machine.look.display.on


def test_every_example_in_help_leaves_the_program_alone(it):
    help_action(it.session, list).perform()
    for choice in it.session.question.items:
        it.session.answer(choice)
        it.frames(3)
        assert it.program == "10 ?1\n20 ?2\n", choice.label


def test_shrink_shows_before_and_after_and_can_be_undone(it):
    assert [line.size for line in it.listed] == [6, 6]
    it.do("shrink")
    assert it.session.question.text.startswith("12 bytes before, and 10 after")
    it.choose("Shrink it")
    it.frames()
    assert (it.program, it.session.pacer.paused) == ("1 ?1:?2\n", False)
    it.do("undo")
    assert it.program == "10 ?1\n20 ?2\n"


def test_a_file_that_is_too_large_offers_to_shrink_and_is_never_saved_over(it):
    it.host.files["big.bas"] = b"1 CLS\n" + b"".join(
        b"%d '%s\n" % (n, b"A" * 99) for n in range(2, 20)
    )
    it.session.opening.open("big.bas")
    it.choose("Shrink")
    while it.session.runner.work:
        it.frames()
    it.choose("Shrink it")
    assert (it.program, it.session.document.record.file) == ("1 CLS\n", None)
