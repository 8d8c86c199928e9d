"""`run --trace` and `--break`."""

import pytest

PROGRAM = "10 FOR I=1 TO 2:GOSUB 30:NEXT\n20 END\n30 LET[3],I*2,7:IF I=2 ?1/0\n40 RETURN"


def test_trace_gives_each_statement_with_its_line_and_changes(cli, listing):
    status, out, _ = cli("run", "--trace", listing(PROGRAM))
    rows = [" ".join(row.split()[1:]) for row in out.splitlines()[1:11]]
    assert status == 1
    assert rows == [
        "10 FOR I=1 TO 2 I=1",
        "10 GOSUB 30",
        "30 LET[3],I*2,7 [3]=2 [4]=7",
        "30 IF I=2",
        "40 RETURN",
        "10 NEXT I=2",
        "10 GOSUB 30",
        "30 LET[3],I*2,7 [3]=4",
        "30 IF I=2",
        "30 ?1/0 Divide by 0",
    ]


def test_trace_gives_the_time_at_which_each_starts(cli, listing):
    out = cli("run", "--trace", listing("10 WAIT 60:WAIT 30:INPUT A"))[1]
    times = [float(row.split()[0]) for row in out.splitlines()[1:4]]
    assert times == pytest.approx([0, 1, 1.5], abs=0.002)


def test_trace_cannot_steer_the_terminal(cli, listing):
    assert "\x1b" not in cli("run", "--trace", listing(b'10 ?"\x1b[2J"'))[1]


def test_break_prints_the_state_and_has_a_status_of_its_own(cli, listing):
    status, out, _ = cli("run", "--headless", "--break", 40, listing(PROGRAM))
    stopped, *state = out.splitlines()[-4:]
    assert (status, stopped[:22]) == (4, "stopped before line 40")
    assert [line.partition(": ")[2] for line in state] == ["I=1 [3]=2 [4]=7", "10", "10"]


def test_a_breakpoint_that_is_never_reached_changes_nothing(cli, listing):
    path = listing(PROGRAM)
    assert cli("run", "--headless", "--break", 20, path) == cli("run", "--headless", path)
