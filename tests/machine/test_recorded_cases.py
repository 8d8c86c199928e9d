"""The machine against the firmware's own results; cases/README.md gives the format."""

import pytest
from helpers import ROOT, answer, rows, started
from recorded import BEHAVIOUR, outcome, results


def each_case(*groups):
    cases = [case for group in groups for case in rows(f"cases/{group}.jsonl")]
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["name"])


@each_case(*BEHAVIOUR, "forms")
def test_behaviour(case):
    assert results(outcome(case)) == results(case)


@each_case("timing")
def test_time(case):
    assert outcome(case)["cycles"] == pytest.approx(case["cycles"], rel=0.03)


@pytest.mark.parametrize("path", sorted((ROOT / "tests/speed").glob("*.bas")), ids=lambda p: p.name)
def test_compiled_loops_compute_what_the_firmware_does(path):
    digests = {row["file"]: row["digest"] for row in rows("speed/firmware.jsonl")}
    machine = started(path.read_text())
    machine.run()
    machine.read_serial()
    assert answer(machine, "?HEX$(A^C^H^S^[17]^[30],4)\n") == digests[path.name] + "\nOK\n"
