"""The debugger in a view: how far it goes, its jobs, and who wrote a cell."""

import pytest
from helpers import fresh, started

from ichigo.host.stand_in import MemoryHost
from ichigo.session.input.keys import With
from ichigo.session.panels.notes import current_notes
from ichigo.session.panels.status import rewind_of

ENDLESS_USR = "10 POKE #700,254,231\n20 A=USR(#700,0)"
CHAIN = {"a.bas": b"10 WAIT 30:LRUN 1\n", "b.bas": b"10 ?2\n"}


class SlowHost(MemoryHost):
    """Each look at its clock takes a millisecond."""

    def seconds(self):
        self.now += 0.001
        return self.now


def rewind(it):
    return rewind_of(it.session.runner, it.session.debugging)


def press(it, key):
    it.keys.down(key, With.NOTHING)
    it.keys.up(key, With.NOTHING)


def test_back_after_open_leaves_the_opened_program_and_save_writes_that(sit):
    it = sit()
    it.host.files |= CHAIN
    it.session.opening.open("a.bas")
    it.do("run")
    it.frames(9)
    it.session.opening.open("b.bas")
    for action in ("step_back", "save"):
        it.do(action)
    assert (it.host.files, it.program) == (CHAIN, "10 ?2\n")


def test_going_back_over_a_chain_brings_the_first_programs_file_back(sit):
    it = sit()
    it.host.files |= CHAIN
    it.type("10 WAIT 600\nSAVE 1\n")
    it.session.opening.open("a.bas")
    it.type("RUN\n")
    assert (it.program, it.session.document.record.file) == ("10 WAIT 600\n", None)
    it.do("seek", 0)
    assert (it.program, it.session.document.record.file.name) == ("10 WAIT 30:LRUN 1\n", "a.bas")


@pytest.mark.parametrize(
    "edit", ["20 ?2\n", "RENUM 5\n", "POKE #F00,1\n", "POKE #F00,1:RUN\n", "20 ?2\nRUN\n", "20 ?"]
)
def test_the_slider_never_crosses_an_edit(sit, edit):
    it = sit()
    it.type("10 WAIT 9\nRUN\n")
    it.type(edit)
    before = it.machine.peek(0xC00, 1024), it.machine.screen_text().split()[:9]
    it.do("seek", 0)
    for _ in range(9):
        it.do("step_back")
    assert (it.machine.peek(0xC00, 1024), it.machine.screen_text().split()[:9]) == before


def test_the_slider_spans_the_runs_and_marks_the_latest(sit):
    it = sit()
    it.type("10 POKE #F00,PEEK(#F00)+1:WAIT 9\n")
    assert not rewind(it).is_possible
    for _ in range(2):
        it.type("RUN\n")
    assert rewind(it)[:3] == (1, pytest.approx(0.5, abs=0.01), True)
    it.do("seek", 0)
    assert (it.machine.peek(0xF00), it.session.runner.debugger.line) == (b"\0", 10)
    it.do("step_back")
    assert (it.session.runner.debugger.line, "as far back" in it.notes[-1]) == (10, True)


@pytest.mark.parametrize("action", ["step", "step_over"])
@pytest.mark.parametrize("program", [ENDLESS_USR, "10 A=0\n20 GOSUB 30\n30 GOTO 30"])
def test_a_step_that_never_ends_is_a_job_that_esc_ends(sit, action, program):
    it = sit(started(program), SlowHost())
    for _ in range(2):
        it.do("step")
    it.actions[action].perform()
    if action == "step" and "GOSUB" in program:
        it.frames(3)
        assert not it.session.runner.work
        return
    before = it.host.now
    it.frames(20, seconds=0)
    assert it.host.now - before < 20 * 0.05
    notes = current_notes(it.session.notes, it.session.runner)
    assert (notes.rows[0].text, notes.action) == ("Running to the next statement…", "cancel")
    press(it, "ESC")
    assert (it.session.runner.work, it.session.pacer.paused, it.machine.error) == (None, True, None)
    press(it, "ESC")
    it.frames(5)
    assert it.machine.error.startswith("Break")


def test_over_has_no_time_limit_and_waits_for_input(sit):
    it = sit(started("10 GOSUB 30\n20 END\n30 WAIT 32000:WAIT 32000:INPUT A:RETURN"))
    it.do("step")
    it.do("step_over")
    it.keys.text("7")
    press(it, "ENTER")
    it.frames(3)
    assert (it.session.runner.debugger.line, it.machine.variables["A"]) == (20, 7)


def test_a_long_search_shows_progress_and_esc_leaves_the_time_as_it_is(sit):
    it = sit(started("10 LC 9,9:?A%9;:A=A+1:GOTO 10"), SlowHost(), speed=25)
    it.frames(100)
    it.do("pick_cell", 700)
    it.actions["who_wrote"].perform()
    before = it.machine.history.moment
    it.frames(9)
    assert 0 < it.session.runner.work.done < 1
    press(it, "ESC")
    assert (it.session.runner.work, it.machine.history.moment) == (None, before)


def test_a_step_at_the_prompt_starts_the_program(sit):
    it = sit()
    it.type("10 A=1\n20 A=2\n")
    it.do("step")
    assert (it.session.runner.debugger.line, it.machine.variables["A"]) == (10, 0)


def test_keys_are_refused_in_a_paused_run_and_go_on_at_a_paused_prompt(sit):
    it = sit(started("10 A=A+INKEY():GOTO 10"))
    it.frames(3)
    it.do("pause")
    it.keys.text("a")
    assert it.notes == ["The program is paused, so it takes no keys."]
    it.do("pause")
    it.frames(3)
    assert (it.machine.variables["A"], it.notes) == (0, [])
    it.do("stop")
    it.frames(3)
    it.do("pause")
    it.keys.text("q")
    it.frames()
    assert it.machine.screen_text().rstrip().endswith("Q")


def asked(it, code):
    it.do("pick_cell", it.machine.peek(0x900, 768).index(code))
    it.do("who_wrote")
    return it.notes


@pytest.mark.parametrize(
    "moving",
    ["?:?:?", "SCROLL 1:SCROLL 2:SCROLL 2", "SCROLL 3", "LC 0,23:FOR I=1 TO 5:?I:NEXT"],
)
def test_a_scrolled_character_is_followed_to_the_line_that_printed_it(sit, moving):
    it = sit(started(f'10 CLS\n20 LC 5,21:?"*"\n30 WAIT 9:{moving}:A=1'))
    it.frames(60)
    for _ in range(2):
        it.do("pick_cell", None)
        assert asked(it, b"*") == ["Line 20 wrote this cell."]
        assert (it.session.screen.cell, it.machine.variables["A"]) == (21 * 32 + 5, 0)
    it.do("pick_cell", 0)
    assert it.notes == []


@pytest.mark.parametrize(
    ("keys", "code", "answer"),
    [
        ("10 LC 0,23:?1:?2\n'*\nRUN\n", b"*", "This was typed, at 0.0 s."),
        ('10 INPUT "*",A\nCLS:RUN\n7\n', b"7", "This was typed, at 0.0 s."),
        ('10 INPUT "*",A\nCLS:RUN\n7', b"*", "Line 10 wrote this cell."),
        ("10 CLS\nRUN\n", b"K", "The machine itself wrote this"),
        ("10 ?1/0\nCLS:RUN\n", b"D", "The machine itself wrote this"),
        ("?CHR$(42)\n", b"*", "A command at the prompt wrote this"),
        (
            "10 ?CHR$(42)\nRUN\n20 END\n",
            b"*",
            "Line 10 wrote this cell, before the program changed",
        ),
        ("10 WAIT 9\nRUN\n", b"\0" * 99, "Nothing has changed this cell"),
    ],
)
def test_text_is_blamed_on_whoever_wrote_it(sit, keys, code, answer):
    it = sit()
    it.type(keys)
    program = it.program
    assert (asked(it, code)[-1][: len(answer)], it.program) == (answer, program)


@pytest.mark.parametrize("keys", ["NEW\n", "VIDEO 0\n"])
def test_the_picked_cell_goes_with_the_program_and_with_the_picture(sit, keys):
    it = sit(fresh(devices=["pancake"]))
    it.do("pick_cell", 5)
    it.type(keys)
    assert (it.session.screen.cell, it.actions["who_wrote"].face().is_possible) == (None, False)


def test_breakpoints_follow_renum_outlast_a_restart_and_go_at_new(sit):
    it = sit()
    it.type("1 A=1\n2 A=2\n")
    it.do("breakpoint", 2)
    it.type("RENUM\nRUN\n")
    assert it.notes == ["Paused before line 20."]
    it.session.runner.restart("1.5")
    assert [bool(line.breakpoint) for line in it.listed] == [False, True]
    it.type("NEW\n20 A=3\nRUN\n")
    assert (it.session.pacer.paused, it.machine.variables["A"]) == (False, 3)
