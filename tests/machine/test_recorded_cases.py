"""The machine against the firmware's own results; cases/README.md gives the format."""

import pytest
from helpers import ROOT, answer, fresh, rows, started

BEHAVIOUR = ("written", "usr", "expressions", "programs", "mistyped", "keystrokes", "faults")


def each_case(*groups):
    cases = [case for group in groups for case in rows(f"cases/{group}.jsonl")]
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["name"])


def trimmed(data):
    return data.rstrip(b"\0").decode("latin-1")


def typed_on_a_clear_screen(case):
    machine = fresh()
    machine.type(b"\x13\x0c" + case["keys"].encode("latin-1"))
    return machine


@each_case(*BEHAVIOUR)
def test_behaviour(case):
    machine = typed_on_a_clear_screen(case)
    if "steps" in case:
        machine.step(case["steps"])
    else:
        machine.run(600)
    screen = [trimmed(machine.peek(0x900 + 32 * y, 32)) for y in range(24)]
    names = {key: key if isinstance(key, str) else f"[{key}]" for key in machine.variables}
    assert machine.read_serial().decode("latin-1") == case["serial"]
    assert screen == case["screen"] + [""] * (24 - len(case["screen"]))
    assert list(machine.cursor) == case["cursor"]
    assert {names[k]: v for k, v in machine.variables.items() if v} == case["variables"]
    assert trimmed(machine.peek(0xC00, 1024)) == case["program"]


@each_case("forms")
def test_loading(case):
    machine = fresh()
    machine.load_text(case["bytes"].encode("latin-1"))
    assert trimmed(machine.peek(0xC00, 1024)) == case["loaded"]


@each_case("timing")
def test_time(case):
    machine = typed_on_a_clear_screen(case)
    machine.step(2)
    start = machine.seconds
    machine.step(case["steps"])
    assert (machine.seconds - start) * 27e6 == pytest.approx(case["cycles"], rel=0.03)


@pytest.mark.parametrize("path", sorted((ROOT / "tests/speed").glob("*.bas")), ids=lambda p: p.name)
def test_compiled_loops_compute_what_the_firmware_does(path):
    digests = {row["file"]: row["digest"] for row in rows("speed/firmware.jsonl")}
    machine = started(path.read_text())
    machine.run()
    machine.read_serial()
    assert answer(machine, "?HEX$(A^C^H^S^[17]^[30],4)\n") == digests[path.name] + "\nOK\n"
