"""A program that has outgrown the board runs in its own lines, for those who ask."""

import json
import re

import pytest
from helpers import FAULTS, answer, fresh

from ichigo import ListingError

PADDING = "".join(f"{n} '{'x' * 95}\n" for n in range(100, 111))  # 11 lines of 100 bytes
BLOCKS = FAULTS / "blocks.bas"


def large(text):
    machine = fresh(large=True)
    machine.load_text(PADDING + text)
    return machine


@pytest.mark.parametrize(
    ("program", "printed"),
    [
        ("10 GOSUB @A:FOR I=1 TO 2:?I;:NEXT:END\n200 @A:?LINE():RETURN", "200\n12OK\n"),
        ('200 S="ABC":POKE S+1,88:COPY S,S+2,1:?STR$(S),LEN(S),PEEK(S)', "CXC 3 67\nOK\n"),
        ("200 FOR I=1 TO 3000:S=S+I&1:NEXT:?S,FREE()", "1500 0\nOK\n"),
        ("200 ?1/0", "Divide by 0 in 200\n200 ?1/0\n"),
    ],
)
def test_it_runs(program, printed):
    assert answer(large(program), "RUN\n") == printed


def test_a_direct_line_does_not_run_on_into_it():
    assert answer(large("200 ?2"), "?1\n") == "1\nOK\n"


def test_it_is_listed_and_renumbered():
    assert answer(large("200 GOTO 200"), "RENUM\nLIST 120\n") == "OK\n120 GOTO 120\nOK\n"


def test_it_lies_at_c00_again_once_it_fits():
    machine = large("")
    assert machine.peek(0xC00, 2) == b"\0\0"
    assert answer(machine, "100\n?PEEK(#C00),FREE(),PEEK(#2000)\n") == "101 24 0\nOK\n"
    assert answer(machine, '5 ?"' + "y" * 30 + "\nRUN\n") == "y" * 30 + "\nOK\n"


def test_a_snapshot_holds_it():
    machine = large("200 ?7")
    snapshot = machine.snapshot()
    answer(machine, "NEW\n")
    machine.restore(snapshot)
    assert answer(machine, "RUN\n") == "7\nOK\n"


def test_16_kb_is_the_limit():
    lines = [f"{n} '{'x' * 123}\n" for n in range(1, 130)]  # of 128 bytes
    machine = fresh(large=True)
    machine.load_text("".join(lines[:-1]))
    assert answer(machine, "200 A\n") == "Out of memory\n"
    with pytest.raises(ListingError, match="needs 16512 bytes, and the machine has 16384"):
        machine.load_text("".join(lines))


def test_one_that_addresses_its_own_text_gets_a_note():
    (note,) = fresh(large=True).load_text(PADDING + "200 ?PEEK(#C04)")
    assert "line 200 uses #C04" in note


@pytest.mark.parametrize(
    ("line", "last"),
    [
        ("FOR Y=0 TO 30:POKE #900+Y*32+5,42:NEXT", 24),
        ("FOR Y=0 TO 2000:A=PEEK(#900+Y):NEXT", 768),  # it is compiled by then
        ("FOR Y=0 TO 40 STEP 20:POKE #900+Y*32,1,2:NEXT", 40),
        ("FOR Y=760 TO 770:POKE #900+Y,1,2,3:NEXT", 766),
        ("FOR Y=0 TO 30:COPY #900,#900+Y*32,33:NEXT", 23),
        ("FOR Y=0 TO 30:COPY #BF0+Y,#A00,-9:NEXT", 16),
        ("Y=1:POKE #C00,1", 1),
    ],
)
def test_a_step_past_the_screen_stops_the_run(line, last):
    machine = large(f"200 {line}")
    assert answer(machine, "RUN\n").startswith("Past the screen in 200\n")
    assert (machine.variables["Y"], any(machine.peek(0xC00, 1024))) == (last, False)


@pytest.mark.parametrize(
    "line", ["POKE #FF0,7:?PEEK(#FF0)", "A=15*256:FOR I=0 TO 7:POKE A+I,I:NEXT:?PEEK(A+7)"]
)
def test_a_fixed_address_beyond_the_copy_is_fine(cli, listing, line):
    path = listing(f"{PADDING}200 {line}")
    assert cli("run", path, "--serial") == (0, "7\nOK\n", "")
    assert cli("run", path, "--serial", "--shrink")[:2] == (0, "7\nOK\n")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("POKE #C40,7", "line 200 has the address #C40, which is inside it"),  # in the title
        ("FOR Y=0 TO 24:POKE #900+Y*32,42:NEXT", "Past the screen in 200"),
    ],
)
def test_no_copy_is_made_that_would_hit_its_own_text(cli, listing, line, why):
    status, out, err = cli("shrink", listing(f"{PADDING}200 {line}"))
    assert (status, out, why in err) == (1, "", True)


def test_no_slot_takes_it_as_it_is(listing):
    machine = large("")
    assert answer(machine, "SAVE 0\n") == "File error\n"
    assert "1024" in machine.read_notes()[0]
    with pytest.raises(ListingError, match="needs 1100 bytes"):
        machine.fill_slot(1, listing(PADDING))


@pytest.mark.parametrize("flag", [[], ["--large"]])
def test_commands_take_it_with_or_without_the_flag(cli, listing, flag):
    path = listing(PADDING + "200 WAIT 6:?1/0")
    assert cli("run", path, "--serial", *flag)[:2] == (
        1,
        "Divide by 0 in 200\n200 WAIT 6:?1/0\n",
    )
    timed = json.loads(cli("timing", listing(PADDING + "200 WAIT 6:GOTO 200"), *flag, "--json")[1])
    assert timed["lap_line"] == 200
    status, out, _ = cli("check", BLOCKS, *flag)
    assert (status, "1,964 bytes; 1,000 of 1,024 on the board" in out) == (0, True)
    status, out, _ = cli("check", listing(PADDING.replace("'", '?"')), *flag)
    assert (status, "too many" in out, "cost the most" in out) == (2, True, True)


def test_the_console_takes_it_and_a_program_that_fits_keeps_the_boards_limit(cli, listing):
    line = f"1 '{'y' * 150}\n?FREE()\n"
    assert cli("console", listing(PADDING), stdin=line)[1] == "0\nOK\n"
    nearly_full = listing(PADDING[: PADDING.rindex("110")])
    assert "Out of memory" in cli("console", nearly_full, stdin=line)[1]
    assert "Out of memory" not in cli("console", nearly_full, "--large", stdin=line)[1]


def test_what_only_a_board_can_take_gets_the_copy_and_one_line_about_it(cli, listing):
    path = listing(PADDING + "200 ?7")
    for command in (
        ["share", path],
        ["run", listing("1 LRUN 1", "a.bas"), "--serial", "--slot", f"1={path}"],
    ):
        status, out, err = cli(*command)
        assert (status, err.count("\n"), "the board's copy is taken" in err) == (0, 1, True)
    assert out == "7\nOK\n"
    status, _, err = cli("share", listing(PADDING.replace("'", '?"')))
    size, excess = re.search(r"(\d+) after, which is still (\d+) too many", err).groups()
    assert (status, int(excess)) == (2, int(size) - 1024)
