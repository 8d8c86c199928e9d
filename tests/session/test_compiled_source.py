"""A source that asks to be compiled runs in its own lines, at its copy's pace."""

import json
import re

import pytest
from helpers import POST, answer, fresh, needs_post, started

from ichigo.basic.probe import Countdown, Focus
from ichigo.files.writing import as_text
from ichigo.machine import instants

pytest.importorskip("unicorn")

GLYPH = "POKE #700,1\n"
ASKS = "'ichigo: compile\n"
SUM = """10 S=0:CLT:FOR R=1 TO 20
20 FOR I=1 TO 999
30 IF I&1 GOTO @ODD
40 S=S+I
50 @ODD:NEXT
60 NEXT
70 ?S;" ";TICK()
"""
TOTAL = (20 * sum(range(2, 1000, 2)) + 32768) % 65536 - 32768


def settle(view):
    view.frames()
    while not view.session.board_copy.latest:
        view.frames()


def ticks_of(machine):
    machine.read_serial()
    total, ticks = re.search(r"(-?\d+) (\d+)\n", answer(machine, "RUN\n")).groups()
    assert int(total) == TOTAL
    return int(ticks)


def compiled_lines(view):
    return [it.number for it in view.session.listing.show().lines if it.is_compiled]


def test_it_keeps_the_pace_of_the_copy_that_save_writes(view):
    view.open(ASKS + SUM)
    settle(view)
    assert compiled_lines(view) == [20, 30, 40, 50, 60]
    assert re.search(r"of 1,024 on the board, \d+ as machine", view.session.listing.show().room)
    view.enter("SAVE 0")
    copy = as_text(view.session.host.kept.read(0))
    assert "USR" in copy
    assert ticks_of(view.machine) == pytest.approx(ticks_of(started(copy)), rel=0.25, abs=1)
    view.enter("NEW", "LOAD 0")
    assert view.text == ASKS + SUM


def test_undoing_the_switch_brings_basics_pace_back(view):
    view.open(SUM)
    view.do("board")
    view.choose("Turn Compile on")
    settle(view)
    assert ticks_of(view.machine) < 30
    view.do("undo")
    view.frames()
    assert compiled_lines(view) == []
    assert ticks_of(view.machine) == pytest.approx(ticks_of(started(SUM)), abs=1)


def test_an_edit_renews_the_choice(view):
    view.open(ASKS + SUM)
    settle(view)
    view.enter("55 LED 1")
    settle(view)
    assert compiled_lines(view) == [30, 40, 50]
    assert ticks_of(view.machine) < 30


def test_another_program_with_the_same_lines_is_not_charged(view):
    view.open(ASKS + SUM)
    settle(view)
    answer(view.machine, "NEW\n" + SUM)
    assert ticks_of(view.machine) > 3000


def test_nothing_is_saved_or_shared_if_it_cannot_be_compiled(view):
    view.open(ASKS + "10 ?1\n")
    view.enter("SAVE 0")
    assert (view.machine.error, view.session.host.kept.read(0)) == ("File error", None)
    assert "no loop both gains and fits" in " ".join(view.said)
    view.do("share")
    assert "loop both gains and fits" in view.session.question.text


def test_a_snapshot_brings_back_the_pace_that_it_had(view):
    view.open(ASKS + SUM)
    settle(view)
    quick, machine = view.machine.snapshot(), fresh(large=True)
    view.machine.charge({})
    slow = view.machine.snapshot()
    for snapshot, is_quick in ((slow, False), (quick, True), (slow, False)):
        machine.restore(snapshot)
        assert (ticks_of(machine) < 30) == is_quick


def test_stepping_takes_the_same_time_as_running(view):
    view.open(ASKS + SUM.replace("TO 20", "TO 2"))
    settle(view)
    stepped, flat_out = (view.machine.twin() for _ in range(2))
    for machine in (stepped, flat_out):
        machine.type("RUN\n")
    stepped.step(99_999)
    flat_out.run()
    assert stepped.seconds == flat_out.seconds < 0.2


def test_a_firmware_with_another_processor_has_no_compiled_copy(view):
    view.open(ASKS + SUM)
    settle(view)
    view.session.runner.restart("1.5")
    settle(view)
    view.do("board")
    assert compiled_lines(view) == []
    assert re.search("RISC-V.*turn Compile off", view.session.question.text, re.DOTALL)


def test_at_the_boards_pace_the_host_does_not_step_each_statement(view):
    view.open(ASKS + SUM.replace("TO 20", "TO 9999"))
    settle(view)
    (machine := view.machine.twin()).type("RUN\n")
    (stepped := Countdown(10**9)).focus = Focus()
    for _ in range(60):
        machine.history.run(machine.look.now + instants(1 / 60), probe=stepped)
    assert 10**9 - stepped.left < 999 * machine.variables["R"] // 4


def test_the_commands_run_the_source_and_give_out_the_copy(cli, listing):
    path = listing(ASKS + SUM)
    total, ticks = re.search(r"(-?\d+) (\d+)\n", cli("run", path, "--headless")[1]).groups()
    assert (int(total), int(ticks) < 30) == (TOTAL, True)
    assert re.search("POKE%20%23700.*GOTOUSR", cli("share", listing(GLYPH + ASKS + SUM))[1])
    status, output, errors = cli("share", listing(ASKS + "10 ?1"))
    assert cli("check", listing(ASKS + "10 ?1"))[0] == 2
    assert (status, output, "no loop both gains and fits" in errors) == (2, "", True)


@needs_post
@pytest.mark.parametrize("path", [POST, POST.parents[1] / "faults/mole.bas"])
def test_real_programs_keep_their_copies_pace(cli, listing, path):
    source = listing(ASKS + path.read_text("utf-8"))
    assert cli("compile", source, "copy.bas")[0] == 0
    ours, theirs = json.loads(cli("timing", source, "copy.bas", "--json")[1])["programs"]
    for firmware in ("1.2.3", "1.4.3", "1.6"):
        assert ours["seconds"][firmware] == pytest.approx(theirs["seconds"][firmware], rel=0.25)
