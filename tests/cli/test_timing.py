import json
import sys
from itertools import count

import pytest
from helpers import POST, needs_post
from PIL import Image


@pytest.fixture
def timing(cli):
    def run(*words):
        status, out, _ = cli("timing", *words, "--json")
        assert status == 0
        return json.loads(out)

    return run


def test_the_main_loop_is_the_outer_one_that_goes_on(timing, listing):
    path = listing(
        "10 N=N+1:IF N<5 WAIT 300:GOTO 10\n"
        "20 WAIT 45:I=0\n30 WAIT 5:I=I+1:IF I<3 GOTO 30\n40 GOTO 20"
    )
    found = timing(path)
    assert (found["lap_line"], timing(path, "--lap", 40)["lap_line"]) == (20, 40)
    firmwares = ["1.2.3", "1.4.3", "1.5", "1.6"]
    assert found["seconds"] == pytest.approx(dict.fromkeys(firmwares, 1), rel=0.001)
    assert [(it["line"], round(it["share"], 2)) for it in found["lines"][:2]] == [
        (20, 0.75),
        (30, 0.25),
    ]


def test_a_program_that_ends_is_timed_whole(timing, listing):
    found = timing(listing("10 FOR I=1 TO 3:WAIT 60:NEXT"), "--hardware", 4)
    assert found["lap_line"] is None
    assert found["comparisons"][0]["difference"] == pytest.approx(-0.25, abs=0.001)
    assert found["host_seconds"] > 0


def test_an_outer_for_loop_can_be_the_main_loop(timing, listing):
    found = timing(listing("10 FOR I=1 TO 30000\n20 WAIT 30\n30 NEXT"), "--seconds", 20)
    assert (found["lap_line"], round(found["seconds"]["1.4.3"], 3)) == (20, 0.5)


@pytest.mark.parametrize(
    ("text", "status", "reason"),
    [
        ("10 INPUT A:GOTO 10", 3, "INPUT"),
        ("10 ?1/0", 1, "Divide by 0"),
        ("10 FOR I=1 TO 30000:NEXT:GOTO 10", 1, "--seconds"),
    ],
)
def test_it_gives_up_and_says_why(cli, listing, text, status, reason):
    found, out, err = cli("timing", listing(text), "--seconds", 5)
    assert (found, out) == (status, "")
    assert reason in err


def test_the_published_loops(cli, timing):
    differences = [it["difference"] for it in timing()["comparisons"]]
    assert differences[:2] == pytest.approx([0, 0], abs=0.02)
    assert (differences[2] + differences[3]) / 2 == pytest.approx(0.13, abs=0.02)
    assert "ichigo timing post.txt" in cli("timing")[1]


def test_the_fast_life_is_five_times_faster(timing):
    plain, fast = (
        timing(name, "--seconds", 60)["seconds"]["1.4.3"] for name in ("life", "life-fast")
    )
    assert plain > 5 * fast


@needs_post
def test_the_post_is_recognised_and_compared(cli, timing):
    assert timing(POST, "--seconds", 90)["seconds"]["1.4.3"] == pytest.approx(22.1, rel=0.02)
    assert "published: about 40 s, difference -" in cli("timing", POST, "--seconds", 90)[1]


def test_times_for_1_2_3_and_1_6_are_called_estimates(cli, timing, listing):
    path = listing("10 WAIT 6")
    for words in ((), (path,), (path, path)):
        assert cli("timing", *words)[1].count("1.2.3 is an estimate") == 1
        assert list(timing(*words)["estimates"]) == ["1.2.3", "1.6"]
    assert "1.6 is an estimate" in cli("timing", path)[1]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("10 WAIT 45:GOTO 10", "b.bas is quicker than a.bas: 25.0% less time."),
        ("10 WAIT 15:GOTO 10", "b.bas is quicker than a.bas: 4.0 times the speed."),
        ("10 WAIT 90:GOTO 10", "b.bas is slower than a.bas: 50.0% more time."),
        ("10 WAIT 60:GOTO 10", "b.bas takes the same time as a.bas."),
        ("10 WAIT 60", "b.bas and a.bas are not compared"),
    ],
)
def test_programs_side_by_side(cli, listing, text, verdict):
    paths = listing("10 WAIT 60:GOTO 10", "a.bas"), listing(text, "b.bas")
    status, out, _ = cli("timing", *paths)
    assert (status, verdict in out) == (0, True)
    assert out.splitlines()[0].split() == ["a.bas", "b.bas"]
    assert out.splitlines()[3].split()[:4] == ["firmware", "1.4.3", "1.00", "s"]


def test_several_programs_for_a_script(timing, listing):
    found = timing(listing("10 WAIT 60", "a.bas"), listing("10 WAIT 30", "b.bas"))["programs"]
    assert [round(it["seconds"]["1.5"], 2) for it in found] == [1, 0.5]


@pytest.mark.parametrize(
    ("text", "options", "status", "reason"),
    [
        ("10 INPUT A", (), 3, "b.bas: gave up"),
        ("no program", (), 2, "b.bas"),
        ("20 GOTO 20", ("--lap", 10), 2, "b.bas: --lap"),
        ("10 END", ("--hardware", 1), 2, "one FILE"),
        ("10 END", ("--plot", "out.jpg"), 2, ".png"),
    ],
)
def test_the_program_at_fault_is_named(cli, listing, text, options, status, reason):
    paths = listing("10 WAIT 60:GOTO 10", "a.bas"), listing(text, "b.bas")
    found, out, err = cli("timing", *paths, *options)
    assert (found, out, reason in err) == (status, "", True)


def bar_lengths(path):
    """Of each run of rows in a strong colour, from the top."""
    image = Image.open(path).convert("HSV").getchannel("S").point(lambda it: it > 180)
    rows = [sum(image.crop((0, y, image.width, y + 1)).tobytes()) for y in range(image.height)]
    return [rows[y] for y in range(1, len(rows)) if rows[y] > 30 and rows[y - 1] <= 30]


def test_the_plot_has_the_comparison_and_the_shares(cli, listing):
    path = listing("10 WAIT 45\n20 WAIT 15:GOTO 10", "ゲーム.bas")
    assert cli("timing", path, "--hardware", 2, "--plot", "out.png")[0] == 0
    lengths = bar_lengths("out.png")
    assert [it / max(lengths) for it in lengths] == pytest.approx(
        [0.5, 1, 0.5, 0.5, 0.5, 1, 1 / 3], abs=0.01
    )
    assert cli("timing", "--plot", "out.png")[0] == 0
    assert len(bar_lengths("out.png")) == 8


def test_the_plot_never_replaces_the_program(cli, listing):
    path = listing("10 END", "a.png")
    assert (cli("timing", path, "--plot", path)[0], path.read_text()) == (2, "10 END")


@pytest.mark.parametrize(
    ("is_terminal", "tick", "shown"), [(True, 1, True), (False, 1, False), (True, 1e-6, False)]
)
def test_progress_needs_a_terminal_and_a_long_run(
    cli, listing, monkeypatch, is_terminal, tick, shown
):
    monkeypatch.setattr("ichigo.host.environment.seconds", count(0, tick).__next__)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert ("so far" in cli("timing", listing("10 WAIT 6000"))[2]) == shown


def test_your_stopwatch_stands_beside_its_own_firmware(cli, listing):
    out = cli("timing", listing("10 WAIT 60"), "--hardware", 2, "--firmware", "1.5")[1]
    (line,) = (it for it in out.splitlines() if "your stopwatch" in it)
    assert (line.split()[1], line.endswith("(-50%)")) == ("1.5", True)


def test_lines_past_the_slowest_15_are_summed(cli, listing):
    path = listing("".join(f"{n} WAIT 60\n" for n in range(1, 21)))
    assert "25.0%  in 5 more lines" in cli("timing", path, "--plot", "out.png")[1]
    *_, one, rest = bar_lengths("out.png")
    assert rest / one == pytest.approx(5, rel=0.02)


@pytest.mark.parametrize("firmware", ["1.4.3", "1.5"])
def test_a_firmware_that_cannot_run_the_code_is_left_out(cli, timing, listing, firmware):
    path = listing("10 POKE #700,16,181,1,48,16,189\n20 A=USR(#700,A):GOTO 20")
    found = timing(path, "--firmware", firmware)
    assert (list(found["seconds"]), list(found["not_timed"])) == (
        ["1.2.3", "1.4.3", "1.6"],
        ["1.5"],
    )
    for more in ([], [path]):
        options = "--firmware", firmware, "--hardware", 1
        status, out, _ = cli("timing", path, *more, "--plot", "a.png", *options[: 2 if more else 4])
        assert (status, "RISC-V" in out) == (0, True)


def test_1_2_3_is_left_out_for_its_lack_of_a_table(timing, listing):
    found = timing(listing("10 LET[0],#B510,#24C6,#8824,#47A0,#BD10:A=USR(#800,1)"))
    assert "no table of routines" in found["not_timed"]["1.2.3"]


def test_code_that_no_firmware_runs_is_given_up(cli, listing):
    status, _, err = cli("timing", listing("10 LET[0],#B100,0:A=USR(#800,1):GOTO 10"))
    assert (status, "has no CBZ" in err) == (1, True)


def test_waiting_is_shown_apart_from_work(cli, timing, listing):
    work = timing(listing("10 FOR I=1 TO 50:NEXT:WAIT 0:GOTO 10"))
    path = listing("10 FOR I=1 TO 50:NEXT:WAIT 9:GOTO 10")
    found = timing(path)
    assert max(work["waiting_seconds"].values()) < 1e-9
    for name, seconds in found["seconds"].items():
        assert seconds - found["waiting_seconds"][name] == pytest.approx(work["seconds"][name])
    assert ", waiting " in cli("timing", path)[1]
    assert "waiting, on 1.4.3" in cli("timing", path, path)[1]


def test_the_wait_for_the_serial_line_is_shown_apart(cli, timing, listing):
    path = listing(f'10 BPS 1000\n20 ?"{"A" * 50}";:GOTO 20')
    found = timing(path)
    assert found["seconds"]["1.4.3"] == pytest.approx(0.5, rel=0.001)
    assert found["serial_seconds"]["1.4.3"] == pytest.approx(0.5, abs=0.005)
    assert found["waiting_seconds"]["1.4.3"] == 0
    assert ", serial line 49" in cli("timing", path)[1]
    assert "serial line, on 1.4.3" in cli("timing", path, path)[1]


@pytest.mark.parametrize(
    ("first", "then", "saves"),
    [
        ("", "", True),
        ("UART 1", "", True),
        ("UART 0", "", False),
        ("", "WAIT 1:", False),
        ("", "FOR I=1 TO 60:NEXT:", False),
    ],
)
def test_it_says_when_uart_0_would_save_a_tenth(cli, listing, first, then, saves):
    path = listing(f'10 CLS:{first}\n20 ?"{"A" * 60}":{then}GOTO 20')
    assert ("UART 0 would save" in cli("timing", path, "--seconds", 5)[1]) == saves


def test_uart_0_changes_the_pace_and_not_the_program(cli, listing):
    text = "10 BPS 300:UART {}:CLS\n20 LC I%9,0:?I:I=I+1:BEEP 9,4:WAIT 1:GOTO 20"
    out = cli("timing", listing(text.format(2), "a.bas"), listing(text.format(0), "b.bas"))[1]
    assert "b.bas is quicker than a.bas" in out


def test_the_slowest_line_is_split_by_statement(cli, timing, listing):
    path = listing("10 WAIT 12\n20 WAIT 30 :IF 0 WAIT 9 ELSE WAIT 18\n30 GOTO 10")
    shares = [(it["text"], round(it["share"], 1)) for it in timing(path)["statements"]]
    assert shares == [("WAIT 30", 0.5), ("IF 0", 0), ("WAIT 18", 0.3)]
    assert "the slowest line, by statement" in cli("timing", path)[1]
