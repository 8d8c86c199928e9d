"""The machine against the firmware's own results; cases/README.md gives the format."""

import pytest
from helpers import ROOT, answer, rows, some_of, started
from recorded import BEHAVIOUR, cycles_of_steps, left_in, outcome, results, typed

from ichigo.board.clock import NEVER


def each_case(*groups, stride=1):
    cases = some_of((case for group in groups for case in rows(f"cases/{group}.jsonl")), stride)
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["name"])


@each_case(*BEHAVIOUR, "forms")
def test_behaviour(case):
    assert results(outcome(case)) == results(case)


@each_case(*BEHAVIOUR, stride=3)
@pytest.mark.usefixtures("compiling_at_once")
def test_behaviour_with_every_loop_compiled(case):
    assert results(compiled_outcome(case)) == results(case)


def compiled_outcome(case):
    """Compiled code counts no steps, so it is given the time that they take."""
    if "steps" not in case:
        return outcome(case)
    stepped, compiled = typed(case), typed(case)
    stepped.step(case["steps"])
    compiled.history.run(NEVER if stepped.waiting_for else stepped.look.now)
    return left_in(compiled)


@each_case("timing")
def test_time(case):
    assert outcome(case)["cycles"] == pytest.approx(case["cycles"], rel=0.03)


@each_case("timing")
def test_time_of_each_statement(case):
    """An ELSE counts with the statement before it, since either may be charged for that word."""
    machine, ours, theirs = typed(case), [], []
    machine.step(2)
    for cycles in case["each"]:
        if not is_at_else(machine):
            ours.append(0)
            theirs.append(0)
        ours[-1] += cycles_of_steps(machine, 1)
        theirs[-1] += cycles
    whole = len(ours) - is_at_else(machine)
    assert ours[:whole] == pytest.approx(theirs[:whole], rel=0.07)


def test_games_keep_the_boards_pace():
    """A lap that ends just at a frame may fall on either side of it, so a few may miss."""
    misses = []
    for case in rows("cases/pace.jsonl"):
        (machine := started(case["program"])).run()
        if machine.variables["T"] != pytest.approx(case["ticks"], rel=0.05, abs=1):
            misses.append(case["name"])
    assert len(misses) <= 3, misses


def is_at_else(machine):
    return machine.peek(machine.look.next_statement or 0, 9).lstrip().upper().startswith(b"ELSE")


@pytest.mark.parametrize("path", sorted((ROOT / "tests/speed").glob("*.bas")), ids=lambda p: p.name)
def test_compiled_loops_compute_what_the_firmware_does(path):
    digests = {row["file"]: row["digest"] for row in rows("speed/firmware.jsonl")}
    machine = started(path.read_text())
    machine.run()
    machine.read_serial()
    assert (
        answer(machine, "?HEX$(A^C^H^S^[17]^[30],4)\n")
        == digests[path.name.replace("-waiting", "")] + "\nOK\n"
    )
