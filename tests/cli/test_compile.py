"""`ichigo compile`, and what the other commands make of its output."""

import json
import re
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest
from helpers import ICHIGO, POST, ROOT, answer, fresh, needs_post, some_of, started

from ichigo.tools.compiling import routines

pytest.importorskip("unicorn")

SUM = "10 FOR I=1 TO 200:S=S+I:NEXT\n20 ?S"


@pytest.fixture
def compiling(cli, listing):
    """Gives the status, the output if there is one, and the report."""

    def run(text, *options):
        Path("out.bas").unlink(missing_ok=True)
        status, _, report = cli("compile", listing(text), "out.bas", *options)
        assert Path("out.bas").exists() == (status == 0)
        return status, status == 0 and Path("out.bas").read_text("utf-8"), report

    return run


def printed(text, firmware="1.4.3"):
    return answer(started(text, firmware), "")


def test_the_report_is_in_the_sources_lines(compiling):
    _, output, report = compiling(
        "100 FOR R=1 TO 9\n110 FOR I=1 TO 200\n120 S=S+I\n130 NEXT\n140 ?S:NEXT"
    )
    assert printed(output).split() == [
        *(str((20100 * n + 32768) % 65536 - 32768) for n in range(1, 10)),
        "OK",
    ]
    for words in (
        r"compiled the loop in lines 110-130: \d+ bytes",
        r"left the loop in lines 100-140 because of \?S in line 140: PRINT needs the firmware",
        r"takes 3\.\d+ s before and \d+\.?\d* ms after",
        r"\Aichigo: \d+ of 1024 bytes used",
        "a check, not a proof",
    ):
        assert re.search(words, report)


@pytest.mark.parametrize(
    ("ending", "warns"), [("", False), ("+BTN(UP)", True), ("+BTN(UP):WAIT 1", False)]
)
def test_only_a_game_with_no_wait_is_told_that_it_needs_one(compiling, ending, warns):
    assert ("needs a WAIT" in compiling(SUM + ending)[2]) == warns


def test_a_slot_that_sets_the_program_up_is_followed(compiling, listing):
    text = "10 IF N=0 LRUN 1\n20 FOR I=1 TO N:S=S+I:NEXT\n30 ?S"
    Path("first.bas").write_text("10 N=200:LRUN 0\n")
    assert compiling(text)[0] == 1
    _, output, _ = compiling(text, "--slot", "1=first.bas", "--slot", f"0={listing(text)}")
    assert printed("N=200\n" + output) == "20100\nOK\n"


def test_without_out_it_prints_the_listing_with_its_set_up_lines(listing):
    path = listing("POKE #8F0,5\n" + SUM)  # which is S
    output = subprocess.check_output([*ICHIGO, "compile", path])
    assert printed(output, "1.2.3") == "20105\nOK\n"


def test_the_output_runs_on_ichigojam_p(compiling):
    text = "10 FOR I=1 TO 200:S=S+I/7+I%3+PEEK(I+520)*0:[I&7]=I:NEXT\n20 ?S,[3]"
    expected = f"{sum(n // 7 + n % 3 for n in range(1, 201))} 195\nOK\n"
    for options in ([], ["--firmware", "1.6"]):
        assert printed(compiling(text, *options)[1], "1.6") == expected


@pytest.mark.parametrize("slowing", ["BPS 30", "VIDEO 0,255", "VIDEO 5"])
def test_a_changed_pace_is_no_changed_program(compiling, cli, listing, slowing):
    """The copy's laps are shorter than a frame, and it finds the serial port still full."""
    text = f"10 {slowing}:FOR R=1 TO 4\n20 FOR I=1 TO 40:S=S+I:NEXT\n30 PRINT S:WAIT 1:CLT:NEXT"
    assert compiling(text)[0] == 0
    assert "a check, not a proof" in cli("shrink", listing(text))[2]


@pytest.mark.full_budgets
@pytest.mark.parametrize("name", some_of(["fractal", "count", "sieve", "sort"], 4))
def test_the_benchmarks_are_twenty_times_quicker(compiling, name):
    source = (ROOT / f"tests/speed/{name}.bas").read_text()
    slow, fast = started(source), started(compiling(source)[1])
    assert answer(slow, "", 3000) == answer(fast, "")
    assert fast.seconds * 20 < slow.seconds


@pytest.mark.parametrize(
    ("text", "options", "why"),
    [
        (SUM, ["--firmware", "1.5"], "RISC-V"),
        ("10 ?1", [], "no loop both gains and fits"),
        ("10 GOTO 10", [], "no loop both gains and fits"),
        ("10 FOR I=0 TO 9:FOR J=0 TO 9:NEXT:GOTO 10", [], "Stack overflow"),
        ("10 FOR I=0 TO 9:FOR J=0 TO 1 STEP 0:A=0:NEXT:NEXT", [], "no point to compare"),
        ("10 FOR I=1 TO 9:?I:NEXT", [], "?I in line 10: PRINT needs the firmware"),
        ("10 FOR I=1 TO 99+RND(2):NEXT", [], "RND needs the firmware"),
        ("10 FOR I=1 TO 99:A=SCR():NEXT", [], "SCR needs the firmware"),
        ("10 VIDEO A:FOR I=1 TO 99:A=SCR(I,1):NEXT", [], "the screen's size"),
        ('10 FOR I=1 TO 99:A="X":NEXT', [], "a string's address"),
        ("10 FOR I=1 TO 99:GOSUB 20+A:NEXT:END\n20 RETURN", [], "a computed line"),
        (
            "10 FOR I=1 TO 99:N=3:GOSUB 20:NEXT:END\n20 IF N N=N-1:GOSUB 20\n30 RETURN",
            [],
            "calls itself",
        ),
        ("10 FOR I=1 TO 99:NEXT:?1+", [], "it has a fault"),
        ("10 FOR I=1 TO 99:NEXT:?LINE()", [], "LINE()"),
        ("10 FOR I=1 TO 99:A=" + "A/(" * 24 + "I" + "|1)" * 24 + ":NEXT", [], "nest too deeply"),
        ("10 FOR I=1 TO 99:A=PEEK(#C00+I):NEXT", [], "its text cannot move"),
        ("10 FOR I=1 TO 99:A=I:NEXT:POKE #C50,1", [], "data at #C50"),
        ("32767 FOR I=1 TO 99:A=I:NEXT", [], "no room"),
        ("10 FOR I=1 TO 99:A=1/A:NEXT", [], "Divide by 0 in 10"),
        # Only a run shows that it reads its own text.
        ("10 FOR I=700 TO 790:S=S+PEEK(#900+I):NEXT", [], "differed"),
        # And that it keeps data where the code would go.
        ("10 FOR I=0 TO 99:POKE #900+I/99*840,7:NEXT", [], "data at #C48"),
        ("10 FOR I=0 TO 99:POKE #1080+I%3,0:NEXT", [], "no memory above #1081"),
        ('10 FOR I=0 TO 99:A=A+I:NEXT\n20 INPUT N:POKE ""+ABS(N),1', [], "past its end"),
        ("10 LED 1:FOR I=1 TO 1000:NEXT:LED 0", [], "is a delay"),
        ("10 LED 1\n20 I=I+1:IF I<1000 CONT\n30 LED 0", [], "is a delay"),
        ("10 FOR I=0 TO 9:POKE #900+I,1:GOSUB 20:NEXT:END\n20 FOR J=0 TO 99:NEXT:RTN", [], "delay"),
    ],
)
def test_nothing_is_written_and_the_report_says_why(compiling, text, options, why):
    status, _, report = compiling(text, *options)
    assert (status, why in report) == (1, True), report


@pytest.mark.parametrize(
    "text",
    [
        SUM,
        "10 A=A+1:GOTO 10",
        "10 FOR J=0 TO 30000:FOR I=0 TO 30000:A=A+1:NEXT:NEXT",
        "10 FOR I=0 TO 9:A=A+1:NEXT:GOTO 10",
    ],
)
def test_the_check_catches_wrong_code_even_in_a_loop_that_outlasts_it(compiling, monkeypatch, text):
    assert compiling(text)[0] == 0
    wrong = [it.replace("#204", "#206") for it in routines.START]  # each variable is the next
    monkeypatch.setattr("ichigo.tools.compiling.translating.START", wrong)
    status, _, report = compiling(text)
    assert (status, "differed" in report) == (1, True)


def test_without_the_extra_it_says_how_to_install_it(compiling, monkeypatch):
    monkeypatch.setattr("ichigo.host.processors.find_spec", lambda _: None)
    assert "needs the unicorn library" in compiling(SUM)[2]


def test_keys_and_the_seed_steer_the_run(compiling):
    text = "10 INPUT N:IF N=77 FOR I=1 TO 99:A=I:NEXT"
    assert [compiling(text, *it)[0] for it in ([], ["--keys", r"77\n"])] == [1, 0]
    text = "10 IF RND(32767)=4882 FOR I=1 TO 99:A=I:NEXT"  # the firmware's first draw, by SRND 1
    assert [compiling(text, "--seed", it)[0] for it in (2, 1)] == [1, 0]


def test_when_not_all_fits_the_loops_that_save_most_are_taken(compiling):
    body = ":".join(["A=A*3+B*5+C*7+I"] * 11)
    loops = (f"{n} FOR I=1 TO {laps}:{body}:NEXT\n" for n, laps in ((10, 50), (20, 90), (30, 70)))
    comments = "".join(f"{n} '{'x' * 150}\n" for n in range(100, 110))
    _, output, report = compiling("".join(loops) + "40 ?A\n" + comments)
    assert re.findall(r"(compiled|left) the loop in line (\d+)", report) == [
        *(("compiled", "20"), ("compiled", "30"), ("left", "10"))
    ]
    value = 0
    for lap in (*range(1, 51), *range(1, 91), *range(1, 71)):
        for _ in range(11):
            value = (value * 3 + lap + 32768) % 65536 - 32768
    assert printed(output) == f"{value}\nOK\n"


def test_a_loop_that_is_left_out_lacks_just_the_bytes_that_are_named(compiling):
    def report_with(letters):
        return compiling(f'{SUM}\n30 FOR I=1 TO 99:T=T*I+S:NEXT\n' + "".join(
            f'{40 + row} ?"{"x" * len(range(letters)[row * 180 :][:180])}"\n' for row in range(5)
        ))[2]  # fmt: skip

    letters = next(it for it in range(730, 900, 16) if "more bytes" in report_with(it))
    share, lack = re.search(r"save (\d+)% .* needs (\d+) more", report_with(letters)).groups()
    assert 30 <= int(share) <= 45  # 99 laps of 299, each a little longer
    assert "1024 of 1024" in report_with(letters - int(lack))


def test_a_last_goto_to_itself_is_not_work(compiling):
    report = compiling(SUM + "\n30 GOTO 30")[2]
    assert (report.count("compiled the loop"), "times the speed" in report) == (1, True)


def test_a_loop_that_searches_is_no_delay(compiling):
    assert printed(compiling("10 FOR D=2 TO 999:IF 30011%D NEXT\n20 ?D")[1]) == "999\nOK\n"


def test_compiled_code_writes_nothing_above_1081(compiling):
    source = "10 INPUT N:FOR I=0 TO 99:POKE #BC0+N*(I&3),65:NEXT"  # N=609 gives #1082
    machine = started(compiling(source, "--keys", r"1\n")[1])
    machine.run(1)
    before = machine.peek(0x1082, 254)
    answer(machine, "609\n")
    assert (machine.peek(0xE21, 1), machine.peek(0x1082, 254)) == (b"A", before)
    answer(machine, "RUN\n1217\n")
    assert machine.peek(0x1081, 1) == b"A"


def test_data_past_the_end_stays(compiling):
    _, output, _ = compiling("10 FOR I=0 TO 99:S=S+PEEK(#F00+I%2):NEXT:?S\nPOKE #F00,2,3")
    assert printed(output) == "250\nOK\n"


@pytest.mark.parametrize(
    "text",
    [
        "10 A=A+1:GOTO 10",
        "10 FOR I=0 TO 1 STEP 0:GOSUB 20:NEXT\n20 A=1:IF 1 CONT",
        "10 " + "COPY 8192,8192,24575:" * 8 + "A=A+1:GOTO 10",
        "10 A=" + "+".join(["B/7%5"] * 28) + ":B=B+1:GOTO 10",
        "10 A=" + "+".join(["PEEK(B)"] * 22) + ":GOTO 10",
    ],
)
def test_esc_stops_it_within_a_second(compiling, text):
    """A board looks for Esc only between statements, so that is where the time is taken."""
    machine, ends = started(compiling(text)[1], "1.2.3"), []
    for _ in range(5):
        machine.step()
        ends.append(machine.seconds)
    assert max(b - a for a, b in pairwise(ends)) < 1
    machine.press("ESC")
    assert answer(machine, "", 1).startswith("Break in")


def test_after_a_break_it_starts_afresh_and_leaves_its_own_bytes_as_they_were(compiling):
    machine = started(compiling("10 S=0:FOR J=1 TO 9:FOR I=1 TO 3000:S=S+1:NEXT:NEXT:?S")[1])
    image = machine.peek(0xC00, 1024)
    machine.step(3)
    machine.press("ESC")
    assert "Break" in answer(machine, "")
    assert answer(machine, "RUN\n") == "27000\nOK\n"
    assert machine.peek(0xC00, 1024) == image


def test_the_deepest_code_keeps_within_128_bytes_of_stack(compiling):
    _, output, _ = compiling("10 FOR I=1 TO 99:A=" + "I/(" * 22 + "I" + "|1)" * 22 + ":NEXT")
    machine = started(output)
    machine.step(2)
    stack = machine.core.runtime.board.processor(()).read(0x2000_4E00, 512)
    assert 100 < len(stack.lstrip(b"\0")) <= 128


def test_other_commands_take_the_output_as_it_is(cli, compiling):
    compiling(SUM)
    assert cli("check", "out.bas", "--firmware", "1.2.3")[0] == 0
    for command, name in (("shrink", "a.bas"), ("convert", "b.bin")):
        assert cli(command, "out.bas", name)[0] == 0
        assert "20100" in cli("run", "--headless", name)[1]
    machine = fresh()
    machine.load(cli("share", "out.bas")[1].strip())
    assert answer(machine, "RUN\n") == "20100\nOK\n"


@needs_post
def test_the_post_takes_a_twentieth_of_a_second(cli):
    assert cli("compile", POST, "fast.bas")[0] == 0
    _, fast = json.loads(cli("timing", POST, "fast.bas", "--json")[1])["programs"]
    assert (fast["first_difference"], fast["laps_compared"] > 8) == (None, True)
    assert fast["seconds"]["1.2.3"] <= 0.05


@needs_post
def test_other_peoples_listings_compile_or_say_why_not(cli, capsys):
    paths = [it for it in sorted((POST.parents[1] / "listings").iterdir()) if it.suffix != ".tsv"]
    gains = []
    for path in paths:
        status, _, report = cli("compile", path)
        assert status == 0 or re.search("nothing was compiled|could not be read", report), path
        gains += map(float, re.findall(r"([\d.]+) times the speed", report))
    doubled = sum(it >= 2 for it in gains)
    with capsys.disabled():
        print(f"\nof {len(paths)} listings, {len(gains)} compile and {doubled} double their speed")
    assert doubled >= 2  # four more would, if their delays were compiled away


def test_a_computed_jump_that_just_misses_finds_none_of_our_lines(compiling):
    source = "10 FOR I=0 TO 300:S=S+[I%50]/(I+1):NEXT\n20 GOSUB 100+K:END\n100 RETURN"
    output = compiling(source)[1]
    for miss in range(1, 5):
        (machine := fresh()).load_text(output)
        assert answer(machine, f"K={miss}:RUN\n").startswith("Line error")


def test_the_report_says_that_tick_was_made_up_and_check_counts_the_code(compiling, cli):
    report = compiling(SUM + ",TICK()")[2]
    assert "the same TICK" in report
    code = re.search(r"(\d+) of machine code", report)[1]
    assert abs(int(re.search(r"(\d+) more hold", cli("check", "out.bas")[1])[1]) - int(code)) < 4
