import json
import subprocess
from pathlib import Path

import pytest
from helpers import FAULTS, ICHIGO

COMMENTED = (
    "".join(f"{n}0 ' {'remark ' * 10}\n{n}5 A = A + 1\n" for n in range(1, 21)) + "900 PRINT A"
)
HOPELESS = "".join(f'{n} ?"{"A" * 100}"\n' for n in range(1, 13))


def test_it_writes_the_listing_and_reports_on_standard_error(cli, listing):
    words = [*ICHIGO, "shrink", listing("10 PRINT 1\n20 PRINT 2")]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    out, err = done.stdout, done.stderr
    assert out == "1 ?1:?2\n"
    assert "24 bytes before, and 10 after" in err
    assert "a check, not a proof" in err


def test_what_still_does_not_fit_writes_nothing(cli, listing):
    status, _, err = cli("shrink", listing(HOPELESS), "out.bas")
    assert (status, "too many" in err, Path("out.bas").exists()) == (1, True, False)


def test_out_may_not_be_in(cli, listing):
    path = listing("10 PRINT 1")
    assert (cli("shrink", path, path)[0], path.read_text()) == (2, "10 PRINT 1")


def test_set_up_lines_come_along(cli, listing):
    cli("shrink", listing("POKE #700,1,2\n" + COMMENTED + ",PEEK(#701)\nB=5\n910 ?B"), "out.bas")
    assert cli("run", "out.bas", "--serial")[1] == "20 2\n5\nOK\n"


def test_a_large_source_runs_as_it_is_or_shrunk(cli, listing):
    path = listing(COMMENTED)
    assert cli("run", path, "--serial", "--shrink")[:2] == (0, "20\nOK\n")
    assert cli("run", path, "--serial")[:2] == (0, "20\nOK\n")
    assert [cli(command, path, "--shrink")[0] for command in ("share", "timing")] == [0, 0]


def test_check_reports_a_large_sources_faults_and_its_excess(cli, listing):
    status, out, _ = cli("check", listing(HOPELESS + "20 PRNIT"))
    assert (status, "did you mean: 20 PRINT" in out) == (2, True)
    assert f"{12 * 108 + 10:,} bytes; " in out
    assert "too many" in out


def test_timing_names_the_first_lap_that_differs_and_calls_neither_quicker(cli, listing):
    right = listing("10 CLS\n20 A=A+1:LC 0,0:?A:WAIT 9:GOTO 20", "right.bas")
    lazy = listing("10 CLS\n20 A=A+(A<3):LC 0,0:?A:WAIT 2:GOTO 20", "lazy.bas")
    report = cli("timing", right, lazy)[1]
    assert "first at the start of lap 5" in report
    assert "quicker" not in report
    assert "this computer" not in report
    first, second, third = json.loads(cli("timing", right, lazy, right, "--json")[1])["programs"]
    assert (second["first_difference"], third["first_difference"]) == (5, None)
    assert ("first_difference" in first, third["laps_compared"] > 100) == (False, True)


def test_games_that_end_are_compared_by_the_lap(cli):
    report = cli("timing", FAULTS / "river.bas", FAULTS / "river-slower.bas")[1]
    assert "river-slower.bas is slower than river.bas by the lap: 50.0% more" in report


@pytest.mark.parametrize(
    ("wait", "words"),
    [("BTN()", ["--hold", "btn"]), ("BTN(UP)", ["--hold", "UP"]), ("INKEY()", ["--keys", "a"])],
)
def test_a_title_that_waits_for_a_key(cli, listing, wait, words):
    path = listing(f"10 IF !{wait} CONT\n20 WAIT 6:GOTO 20")
    status, _, err = cli("timing", path, "--lap", 20, "--seconds", 2)
    assert (status, "waits for a key at line 10" in err) == (1, True)
    assert "waits for a key at line 10" in cli("timing", path, "--seconds", 2)[2]
    timed = json.loads(cli("timing", path, "--json", *words)[1])
    assert timed["seconds"]["1.4.3"] == pytest.approx(0.1, rel=0.01)
    assert cli("run", listing(f"10 ?{wait}>0"), "--serial", *words)[1] == "1\nOK\n"


def test_timing_takes_a_slot_a_device_and_a_seed(cli, listing):
    part = listing("10 WAIT 30+60*I2CW(#3E,0)+RND(30)", "part.bas")
    words = listing("10 LRUN 1"), "--slot", f"1={part}", "--device", "lcd", "--seed", 5
    frames = 30 + int(cli("run", listing("10 SRND 5:?RND(30)", "r.bas"), "--serial")[1].split()[0])
    timed = json.loads(cli("timing", *words, "--json")[1])
    assert timed["seconds"]["1.4.3"] == pytest.approx(frames / 60, abs=0.03)


def test_an_option_may_stand_before_out(cli, listing):
    assert cli("shrink", listing("10 PRINT 1"), "--to", "bytes", "out")[0] == 0
    assert Path("out").read_bytes() == b"1 ?1\n"


def test_a_damaged_line_is_not_passed_over(cli, listing):
    status, _, err = cli("shrink", listing("10 PRINT 1\n20 PRINT 2 é\n30 PRINT 3"), "out.bas")
    assert (status, "20 is damaged" in err, Path("out.bas").exists()) == (1, True, False)


def test_an_out_that_is_read_only_stays(cli, listing):
    (out := listing("10 'mine", "out.bas")).chmod(0o444)
    status, _, err = cli("shrink", listing("10 PRINT 1"), out)
    assert (status, "read-only" in err, out.read_text()) == (2, True, "10 'mine")
    out.chmod(0o644)


def test_what_does_not_fit_says_which_lines_cost_most_and_what_was_kept(cli, listing):
    err = cli("shrink", listing(HOPELESS + f'20 ?"{"B" * 150}":PRNIT'))[2]
    assert "cost the most bytes: 20 (164), " in err
    assert "line 20 is left as it is, since it has a fault" in err


def test_the_option_reports_in_one_line(cli, listing):
    assert len(cli("run", listing(COMMENTED), "--serial", "--shrink")[2].splitlines()) == 1


@pytest.mark.parametrize(
    ("first", "second", "effect"),
    [
        ("10 LED 1:WAIT 30:LED 0:WAIT 30:GOTO 10", "10 GOTO 10", "pins"),
        ('10 PLAY "CDEFG"\n20 WAIT 60', "10 END", "sound"),
        ("10 FOR I=1 TO 100:S=S+I:NEXT", "10 S=1", "variables"),
        ("10 A=A+1:GOTO 10", "10 GOTO 10", "variables"),
        ('10 CLS:?"HELLO":WAIT 30:CLS:GOTO 10', "10 CLS:GOTO 10", "screen"),
        ("10 POKE #700,1:?CHR$(224)", "10 POKE #700,2:?CHR$(224)", "glyphs"),
        ('10 UART 9:?"A"', '10 UART 9:?"B"', "print"),
        ("10 FOR I=1 TO 100:S=S+I:NEXT:?S", "10 ?5050", None),
        ('10 LC 0,9:?"A";:WAIT 9:GOTO 10', "10 POKE #A20,65:GOTO 10", None),
    ],
)
def test_timing_names_what_differs(cli, listing, first, second, effect):
    words = "timing", listing(first, "a.bas"), listing(second, "b.bas"), "--seconds", 5
    found = json.loads(cli(*words, "--json")[1])["programs"][1]
    assert (found["differs_in"], found["first_difference"] is None) == (effect, effect is None)
    assert ("is quicker" in cli(*words)[1]) == (effect is None)
