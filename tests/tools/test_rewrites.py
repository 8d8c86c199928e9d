"""`shrink` and `compile` write a program that does the same, or none, even where no check runs.

Each source differs from its usual self only when 1234 is typed, which no made-up key does.
"""

from pathlib import Path

import pytest
from helpers import answer, fresh, image_of, started

pytest.importorskip("unicorn")

WORK = "FOR I=1 TO 999:S=S+I:NEXT"  # 499,500 wraps to -24788
WORDS = '10 M="AAAA"\n20 N="BBBB"\n'  # each line takes 12 bytes
REMARKS = "10 'HELLO\n15 'WORLD\n20 INPUT P\n30 IF P=1234 ?CHR$(PEEK(A+10))\n"


def written(cli, command, path):
    """Return the copy's text, or None if the command has said that it compiled nothing."""
    status, _, report = cli(command, path, "out.bas")
    assert status == ("nothing was compiled" in report), report
    return None if status else Path("out.bas").read_text("utf-8")


@pytest.mark.parametrize("command", ["shrink", "compile"])
@pytest.mark.parametrize(
    ("source", "printed"),
    [
        (WORDS + "40 ?STR$(M+L*12,4)\n50 INPUT A:IF A=1234 L=L+1:GOTO 40\n", "BBBB"),
        (WORDS + "40 ?STR$(N,4)\n50 INPUT A:IF A=1234 N=N-12:GOTO 40\n", "AAAA"),
        (WORDS + "30 INPUT A:IF A=1234 POKE #8E2,12\n40 ?STR$(M+L,4)\n", "BBBB"),  # which is L
        (WORDS + "30 INPUT A:IF A=1234 COPY #700,M,16:?CHR$(PEEK(#70C))\n", "B"),
        ("L=12\n" + WORDS + "30 INPUT A:IF A=1234 ?STR$(M+L,4)\n", "BBBB"),
        (WORDS + "30 INPUT A\n40 FOR I=0 TO 99:C=PEEK(M+(A=1234)*12):NEXT:?C\n", "66"),
        ("A=#C04\n" + REMARKS, "W"),
        ("POKE #8CC,4,12\n" + REMARKS, "W"),
        ("LET[3],#C04\n" + REMARKS.replace("(A", "([3]"), "W"),
        (REMARKS.replace("INPUT P", "INPUT P:POKE #8CC,4,12"), "W"),
        (REMARKS.replace("A+10", "P+1852"), "W"),
        (
            "10 H=PEEK(#FFF)\n20 INPUT K:IF K=1234 POKE #C80" + ",0" * 8 + f"\n30 {WORK}:?S\n",
            "-24788",
        ),
        ("10 H=PEEK(#FFF)\n20 INPUT K:IF K=1234 ?PEEK(#CA0)+PEEK(#CA1)+77\n", "77"),
        (f"10 {WORK}:INPUT A:IF A=1234 @Q ELSE:?7\n", "7"),
        (f"10 {WORK}:INPUT A:IF A=1234 DRAW 1,2 ELSE:?7\n", "7"),
    ],
)
def test_a_rewrite_is_right_or_is_not_made(cli, listing, command, source, printed):
    source += f"90 {WORK}"
    expected = answer(started(source), "1234\n0\n")
    assert printed + "\n" in expected
    if (copy := written(cli, command, listing(source))) or command == "shrink":
        assert answer(started(copy), "1234\n0\n") == expected


def test_last_spaces_stay_where_they_are_a_part_of_a_distance(cli, listing):
    image = image_of((10, b'M="AAAA"  '), (20, b'N="BBBB"'), (30, b"IF A=1234 ?STR$(M+14,4)"))
    assert cli("shrink", listing(image, "in.bin"), "out.bin")[0] == 0
    (machine := fresh()).load("out.bin")
    assert answer(machine, "A=1234:RUN\n") == "BBBB\nOK\n"


@pytest.mark.parametrize("letter", "JK")  # K is the letter with the number 10
def test_a_jump_to_a_variable_may_lead_to_any_line(cli, listing, letter):
    source = f"5 A=2900\n10 IF TICK()>30000 ?PEEK(A+200)\n15 A=0\n20 IF B=0 END\n30 GOTO {letter}\n"
    assert written(cli, "shrink", listing(source)) == source


def test_cont_after_esc_in_a_wait_counts_nothing_twice(cli, listing):
    machine = started(written(cli, "shrink", listing("10 S=S+100\n20 WAIT 600\n30 ?S")))
    machine.run(1)
    machine.press("ESC")
    assert "Break" in answer(machine, "")
    assert answer(machine, "CONT\n") == "100\nOK\n"


@pytest.mark.parametrize("command", ["shrink", "compile"])
def test_a_busy_computer_gets_the_same_answer(cli, listing, monkeypatch, command):
    path = listing(f"10 {WORK}:?S")
    usual = cli(command, path, "a.bas")
    for clock in ("monotonic", "perf_counter", "process_time"):
        monkeypatch.setattr(f"time.{clock}", iter(range(0, 10**9, 60)).__next__)
    assert (usual[0], cli(command, path, "b.bas")) == (0, usual)
    assert Path("a.bas").read_bytes() == Path("b.bas").read_bytes()
