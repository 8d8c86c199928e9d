"""What compiling may cost, counted in statements translated. The benchmark has the times."""

from itertools import pairwise
from types import FunctionType

import pytest
from helpers import FAULTS, started, state

from ichigo.basic.compiler import cache, optimiser, ranges
from ichigo.basic.probe import Countdown, Probe
from ichigo.board.clock import instants

STALL = (FAULTS / "stall-small.bas").read_text()


def count_calls(monkeypatch, module, name):
    calls, original = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *it: calls.append(1) or original(*it))
    return calls


def test_compiling_stays_a_small_share_of_the_run_and_comes_in_short_pieces(monkeypatch):
    translated, pieces = count_calls(monkeypatch, ranges, "translate"), []
    machine, stepped, statements = started(STALL), started(STALL), Countdown(10**9)
    machine.history.run(instants(120), governor=lambda _: pieces.append(len(translated)) or 10**30)
    stepped.history.run(instants(120), probe=statements)
    assert state(machine) == state(stepped)
    assert 0 < len(translated) < (10**9 - statements.left) / 50
    assert max(b - a for a, b in pairwise(pieces)) < 150


def test_a_program_that_keeps_changing_is_compiled_ever_more_rarely(monkeypatch):
    graphs = count_calls(monkeypatch, optimiser, "Graph")
    monkeypatch.setattr(optimiser, "_FIRST_CREDIT", 10**9)
    machine = started("10 'X\n20 FOR J=1 TO 200:FOR I=1 TO 40:NEXT:POKE #C04,J:NEXT")
    machine.run()
    assert 0 < len(graphs) < 5


def test_a_hot_loop_is_not_stepped():
    class Counting(Probe):
        focus, count = optimiser.Focus(), 0

        def after(self, *_):
            self.count += 1

    machine, probe = started("10 FOR I=1 TO 30000:A=A+1:NEXT"), Counting()
    machine.history.run(probe=probe)
    assert (machine.variables["A"], probe.count < 1000) == (30000, True)


@pytest.mark.parametrize(
    ("body", "is_checked"),
    [
        ("A=SIN(I):IF ABS(A)<50 [A+50]=1", False),
        ("A=SIN(I):IF ABS(A)<51 [A+49]=1", True),
        ("A=9/(I+1)+9/(-1-I)", False),
        ("A=9/(I-999+[0])", True),
    ],
)
@pytest.mark.usefixtures("compiling_at_once")
def test_a_check_is_left_out_only_if_the_ranges_rule_its_error_out(monkeypatch, body, is_checked):
    names = []
    monkeypatch.setattr(
        optimiser, "FunctionType", lambda *it: names.extend(it[0].co_names) or FunctionType(*it)
    )
    started(f"10 FOR I=0 TO 300\n20 {body}\n30 NEXT").run()
    assert ("leave" in names, "BasicError" in names) == (True, is_checked)


def test_a_poke_into_one_line_leaves_the_other_lines_compiled(monkeypatch):
    parsed = count_calls(monkeypatch, cache, "site_at")
    started("10 Z=1\n20 J=J+1:A=1:B=2:C=3:POKE #C05,48+J%10:IF J<12 GOTO 10").run()
    assert 0 < len(parsed) < 12 * 3
