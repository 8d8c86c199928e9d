"""The listing as an editor: mending, undoing, and what is said about an error."""

import pytest
from helpers import started

from ichigo.board import codes
from ichigo.files.characters import to_codes
from ichigo.session.actions import help_action
from ichigo.session.input.keys import With
from ichigo.views.web.encoding import plain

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


def test_a_number_typed_into_a_new_row_replaces_the_offered_one(it):
    it.do("edit_line", 0)
    strike(it, b"5 LED 1", ENTER, b"LED 0", ENTER)
    it.session.opening.take_text("15 CLS")
    strike(it, ENTER)
    assert it.program == "5 LED 1\n10 ?1\n15 CLS\n20 ?2\n30 LED 0\n"


@pytest.mark.parametrize("action", ["stop", "pause", "run", "quit", "pick_cell"])
def test_a_refused_line_blocks_nothing_and_is_not_thrown_away(it, action):
    done = []
    it.actions[action] = it.actions[action]._replace(do=lambda: done.append(action))
    it.do("edit_line", 0)
    strike(it, b"99999 ?7", ENTER)
    it.do(action)
    assert (done, it.session.editor.row, "99999 ?7" in it.notes[-1]) == ([action], None, True)
    row = it.session.listing.show().lines[-1]
    assert (row.text, row.caret, "1 to 32767" in row.refusal) == ("99999 ?7", None, True)
    it.session.close()
    assert "99999 ?7" in it.copies[-1]


def test_wiping_a_line_down_to_anothers_number_deletes_nothing(it):
    it.type("100 ?3\n")
    it.do("edit_line", 100)
    strike(it, b"\b\b\b\b")
    it.do("pick_cell", None)
    assert it.program == "10 ?1\n20 ?2\n100 ?3\n"


def test_another_line_is_replaced_only_when_asked(it):
    it.do("edit_line", 20, 1)
    strike(it, b"\b1", ENTER)
    assert (it.program, "10 ?1" in it.session.question.text) == ("10 ?1\n20 ?2\n", True)
    it.choose("Replace")
    assert it.program == "10 ?2\n"


def test_undo_takes_back_typing_first_and_a_first_line_too(sit):
    it = sit()
    it.do("edit_line", 0)
    strike(it, b"?1", ENTER, b"?2")
    it.do("undo")
    assert (it.program, it.open_rows) == ("10 ?1\n", ["20 "])
    it.do("redo")
    assert it.open_rows == ["20 ?2"]
    it.do("undo")
    it.do("undo")
    assert it.program == ""


@pytest.mark.parametrize("row", [10, 0])
def test_an_open_line_goes_with_its_program(sit, row):
    it = sit()
    it.type("10 ?7\nSAVE 1\n10 WAIT 90:LRUN 1\nRUN\n")
    it.do("edit_line", row)
    strike(it, b":CLS")
    it.frames(90)
    strike(it, ENTER)
    assert (it.program, ":CLS" in it.copies[-1]) == ("10 ?7\n", True)


def test_a_row_whose_line_has_changed_meanwhile_replaces_it_only_when_asked(it):
    it.host.files["a.bas"] = b"10 ?8\n20 ?9\n"
    it.do("edit_line", 10)
    strike(it, b"7")
    it.session.opening.reload("a.bas", lambda: it.machine.read(it.host.read("a.bas")))
    strike(it, ENTER)
    assert (it.program, it.open_rows) == ("10 ?8\n20 ?9\n", ["10 ?17"])
    it.choose("Replace")
    assert it.program == "10 ?17\n20 ?9\n"


def test_an_edit_moves_strings_addresses_and_no_number_that_equals_one(sit):
    it = sit(started('10 \'\n20 S="AB":T=S+1:N=3084:U="C":U=3090\n30 WAIT 1:GOTO 30'))
    it.frames(5)
    assert [it.machine.variables[name] for name in "STN"] == [3084, 3085, 3084]  # #C00 + 6 + 3 + 3
    it.do("edit_line", 10)
    strike(it, b"LONGER", ENTER)
    assert [it.machine.variables[name] for name in "STNU"] == [3090, 3091, 3084, 3090]


def test_input_goes_on_after_an_edit_above_it_and_else_a_note_says_so(sit):
    it = sit(started("10 '\n20 INPUT A:B=A*2:GOTO 20"))
    it.frames(5)
    it.do("edit_line", 10)
    strike(it, b"LONGER", ENTER)
    it.do("draw_glyph", 0, 0, True)
    it.type("21\n")
    assert (it.machine.variables["B"], it.machine.waiting_for) == (42, "input")
    it.do("edit_line", 20)
    strike(it, b"\b" * 22, ENTER)
    assert "has stopped" in it.notes[-1]


def test_fix_says_so_mends_the_screens_row_and_leaves_the_new_row_open(it):
    it.type("30 PRNT 3\n")
    it.do("edit_line", 0)
    it.listed  # noqa: B018 (a look starts the search)
    it.frames(30)
    it.keys.down("e", With.CONTROL)
    assert (it.notes[-1], it.session.editor.row) == ("Fixed: 30 PRINT 3", 0)
    assert "30 PRINT 3" in it.machine.screen_text()
    assert "PRNT" not in it.machine.screen_text()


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


def test_a_phone_is_told_of_a_slip_since_its_listing_is_out_of_sight(sit):
    it = sit(has_touch=True)
    it.type("10 WAIT 3O\n")
    assert it.notes == ["Did you mean 10 WAIT 30 ?"]
    it.do("fix_error")
    assert (it.program, it.notes) == ("10 WAIT 30\n", ["Fixed: 10 WAIT 30"])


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


def test_a_keywords_meaning_lies_over_its_letters_in_the_window_and_on_the_page(it):
    it.type("30 LED 1\n")
    line, meaning = it.listed[2], "LED n    Turn the LED on with 1, and off with 0."
    assert [line.tip_at(place) for place in (2, 3, 5, 7)] == ["", meaning, meaning, ""]
    assert plain(line)["tips"] == [{"start": 3, "end": 6, "text": meaning}]


def test_the_statement_about_to_run_is_marked(sit):
    it = sit()
    it.type("10 A=1:B=22:C=3\n")
    it.do("step")
    it.do("step")
    (line,) = it.listed
    assert line.text[slice(*line.marked)].strip(":") == "B=22"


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
