"""A machine that is restored, stepped back and run on again ends as a plain one does."""

import random

import pytest
from helpers import answer, fresh, rows, some_of, started, state
from random_events import WAITERS, script
from random_programs import program

from ichigo import Debugger, Machine

GROUPS = ("written", "usr", "expressions", "programs", "mistyped", "keystrokes", "faults")
CASES = [case for group in GROUPS for case in rows(f"cases/{group}.jsonl")]


def used():
    machine = started('10 VIDEO 4:LED 1:UART 3:FOR I=1 TO 99:GOSUB 20\n20 SAVE 1:PLAY "$C":INPUT A')
    machine.advance(0.7)
    machine.type("12")
    return machine


def there_and_back(debugger, machine, rng):
    end = machine.history.moment
    debugger.step_back(rng.randrange(1, 30))
    first, last = debugger.remembered
    debugger.seek(rng.uniform(first, last))
    machine.history.go_to(end)


@pytest.mark.parametrize("seed", some_of(range(150), 6))
def test_generated_programs_with_random_events(seed):
    rng = random.Random(seed)
    text = WAITERS[seed // 2 % len(WAITERS)] if seed % 2 else program(rng, meddling=seed % 4 == 0)
    items, plain, other = script(rng), started(text), started(text)
    for item in items:
        item(plain)
    for item in items:
        if rng.random() < 0.3:
            snapshot, other = other.snapshot(), used()
            other.restore(snapshot)
        debugger = Debugger(other)
        item(other)
        if rng.random() < 0.5:
            there_and_back(debugger, other, rng)
    for machine in (plain, other):
        machine.advance(0.5)
    assert state(other) == state(plain)


@pytest.mark.parametrize("seed", some_of(range(60)))
def test_running_on_after_going_back_repeats_the_events(seed):
    rng = random.Random(seed)
    machine = started(WAITERS[seed // 2 % len(WAITERS)] if seed % 2 else program(rng))
    debugger = Debugger(machine)
    for item in script(rng):
        item(machine)
    machine.advance(0.25)
    end = machine.snapshot()
    debugger.seek(rng.uniform(*debugger.remembered))
    debugger.step_back(2)
    machine.history.run(end.recipe.moment.time, idle=True)
    plain = Machine()
    plain.restore(end)
    assert state(machine) == state(plain)


@pytest.mark.parametrize("case", some_of(CASES, 5), ids=lambda case: case["name"])
def test_the_recorded_cases(case, second=used()):  # noqa: B008 - used by every case before it
    rng, plain, first = random.Random(case["name"]), fresh(), fresh()
    for machine in (plain, first):
        machine.type(b"\x13\x0c" + case["keys"].encode("latin-1"))
    steps = case.get("steps", 100_000)
    plain.step(steps)
    first.step(before := rng.randrange(min(steps, 8)))
    second.restore(first.snapshot())
    debugger = Debugger(second)
    debugger.step(steps - before)
    end = second.seconds
    debugger.step_back(rng.randrange(1, 5))
    debugger.seek(end)
    assert state(second) == state(plain)
    assert second.peek(0xC00, 1024).rstrip(b"\0").decode("latin-1") == case["program"]


def test_a_snapshot_in_the_middle_of_input_can_be_used_again_and_again():
    machine = started('10 ?"N":INPUT A:?A*2')
    answer(machine, "1")
    snapshot = machine.snapshot()
    for rest, printed in (("2\n", "\n24\nOK\n"), ("5\n", "\n30\nOK\n")):
        machine.restore(snapshot)
        assert machine.waiting_for == "input"
        assert answer(machine, rest) == printed


def test_slots_in_memory_go_back_and_those_on_disk_do_not(tmp_path):
    for machine, printed in ((fresh(), "1"), (fresh(slots=tmp_path), "2")):
        answer(machine, "10 ?1\nSAVE 1\n")
        snapshot = machine.snapshot()
        answer(machine, "10 ?2\nSAVE 1\n")
        machine.restore(snapshot)
        assert answer(machine, "LRUN 1\n") == f"{printed}\nOK\n"


@pytest.mark.parametrize(
    ("other", "cause"), [({"firmware": "1.5"}, "firmware 1.5"), ({"font": bytes(2048)}, "font")]
)
def test_a_snapshot_of_another_kind_of_machine_is_refused(other, cause):
    with pytest.raises(ValueError, match=cause):
        fresh().restore(Machine(**other).snapshot())
