"""Measures the emulator's speed on this computer: python tests/benchmark.py [SECTION...]"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from unittest.mock import patch

from ichigo import Debugger, ListingError, Machine
from ichigo.basic.compiler.optimiser import Optimiser

HERE = Path(__file__).parent
ICHIGO = [sys.executable, "-m", "ichigo"]
ROUNDS = 5

REWRITERS = {
    "a digit of its own text": "10 A=0:POKE #C05,48+I%10:I=(I+1)%10000:GOTO 10",
    "a comment": "10 'X\n20 POKE #C04,I|64:I=I+1:GOTO 10",
    "its line number": "10 I=I^1\n20 POKE #C0A,20+I:GOTO 10",
    "a number never seen before": "10 A=0000\n"
    "20 POKE #C05,48+I/1000%10,48+I/100%10,48+I/10%10,48+I%10:I=(I+1)%10000:GOTO 10",
}


FAULTS = HERE / "data" / "faults"
NINE = ":".join(["GOSUB{0}"] * 9)
HARD_TO_COMPILE = {
    "stall-small.bas": (FAULTS / "stall-small.bas").read_text(),
    "with 20 variables": f"1 {NINE.format(2)}:GOTO1\n2 {NINE.format(3)}:RETURN\n3 FORI=0TO17:"
    + ":".join(
        f"{a}={b}+I" for a, b in zip("ABCDEGHJKLMNPQRSUVWX", "BCDEGHJKLMNPQRSUVWXA", strict=True)
    )
    + ":NEXT:RETURN",
    "computed jumps": "1 GOSUB 2+RND(15):GOTO 1\n"
    + "".join(f"{n} FOR I=0 TO 17:A=A+{n}:NEXT:RETURN\n" for n in range(2, 17)),
    "fast-tune.bas": (FAULTS / "fast-tune.bas").read_text(),
    "long lines of DRAW": "1 DRAW 0,0,63,RND(48),2:GOTO 1",
}
HARD_TO_LOAD = {
    "combining marks": "10 'a" + "\u0301\u0316" * 250_000,
    "every character": "10 ?1\n"
    + "\n".join("".join(map(chr, range(n, n + 99))) for n in range(0x10000, 0x4E000, 99)),
    "50,000 lines": "10 ?1\n" + "これは説明です\n" * 45_000,
    "tags": "<html>" + "<p class=a>x " * 59_000,
    "unclosed tags": "<html>" + "<a b " * 59_000,
    "links": "".join(f"https://a/#1%20%3F{n}%0A " for n in range(36_000)),
    "sums": "".join(f"1 A={n}{'+A' * 95}\n" for n in range(320)),
    "set-up lines": "".join(f"A={n}{'+A' * 95}\n" for n in range(320)),
    "short set-up lines": "".join(f"POKE {n},A,B,C,D\n" for n in range(2990)),
    "a set-up loop": "1 A\nFOR I=0 TO 1 STEP 0:POKE #1082+RND(2)*150,70+RND(2)*32:NEXT",
    "numbers to cut at": "".join(
        f"1 '{n} " + " ".join(f"{m} A" for m in range(2, 30)) + "\n" for n in range(400)
    ),
    "remarks to cut at": " ".join(f"{n} '" for n in range(1, 1200)),
}


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def started(listing):
    machine = Machine()
    machine.load_text(listing)
    machine.type("RUN\n")
    return machine


def timed_run(listing, seconds=None):
    """The host's seconds, and the emulated ones."""
    machine = started(listing)
    return timed(machine.run, seconds), machine.seconds


def child(command):
    """A process's seconds on the wall and on the processor, and its peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def speed(_):
    print(f"Flat out, in times the speed of a 1.4.3 board (first run, and best of {ROUNDS})")
    for path in [*sorted((HERE / "speed").glob("*.bas")), HERE.parent / "programs" / "life.bas"]:
        runs = [timed_run(path.read_text(), 2000) for _ in range(ROUNDS)]
        speeds = [emulated / host for host, emulated in runs]
        print(f"  {path.name:<12} {speeds[0]:>8,.0f} {max(speeds):>8,.0f}")
    print("A program that POKEs, in a loop (one run of 120 emulated seconds)")
    for name, listing in REWRITERS.items():
        host, emulated = timed_run(listing, 120)
        print(f"  {name:<28} {emulated / host:>5.0f}")


def processes(folder):
    program = folder / "program.bas"
    program.write_text("10 ?1")
    commands = [*ICHIGO, "run", "--headless", program], [sys.executable, "-c", "import lark"]
    ours, lark = (min(child(command)[0] for _ in range(2 * ROUNDS)) for command in commands)
    print(f"A one-line run: {ours * 1e3:.0f} ms, {ours / lark:.1f} times `import lark`")
    busy = {
        "printing": "10 ?I;:I=I+1:GOTO 10",
        "rewriting": REWRITERS["a number never seen before"],
    }
    for name, listing in busy.items():
        program.write_text(listing)
        peaks = [child([*commands[0], "--seconds", seconds])[2] for seconds in ("600", "6000")]
        print(f"Peak memory, {name}, after 600 and 6000 s: {peaks[0]:.0f} and {peaks[1]:.0f} MB")


def window(folder):
    """A short run is taken from a long one, to leave out starting and closing."""
    command = [*ICHIGO, "life", "--slots", folder, "--seconds", "0.01"]
    seconds = median(child(command)[0] for _ in range(ROUNDS))
    print(f"Window, start to exit after its first frames: {seconds:.2f} s")
    for name, words in (
        ("the idle prompt", []),
        ("Life", ["run", "life"]),
        ("a scrolling picture", ["run", "pcg"]),
    ):
        command = [*ICHIGO, *words, "--slots", folder, "--seconds"]
        short, long = child([*command, "2"]), child([*command, "62"])
        wall, processor = long[0] - short[0], long[1] - short[1]
        print(f"Window, {name}: 60 s took {wall:.2f} s, at {processor / wall:.1%} of a core")


def loading(_):
    print("Loading or refusing a hard file")
    for name, text in HARD_TO_LOAD.items():
        start = time.perf_counter()
        with suppress(ListingError):
            Machine().load_text(text.encode())
        print(f"  {name:<28} {time.perf_counter() - start:.2f} s")


def compiling(_):
    print("Time with the optimiser over time without, for 30 and 300 emulated seconds")
    for name, listing in list(HARD_TO_COMPILE.items())[:3]:
        ratios = []
        for seconds in (30, 300):
            with patch.object(Optimiser, "run_loop", lambda _, address, *__: address):
                without = min(timed_run(listing, seconds)[0] for _ in range(3))
            ratios.append(median(timed_run(listing, seconds)[0] for _ in range(3)) / without)
        print(f"  {name:<28} {ratios[0]:.2f} {ratios[1]:.2f}")


def frames(folder):
    from ichigo.host.system import System
    from ichigo.session.session import Session
    from ichigo.session.settings import Settings
    from ichigo.views.window.display import open_window
    from ichigo.views.window.window import Window

    if not (screen := open_window()):
        sys.exit("this needs a display")
    print("The window's longest frame in 4 s, at speeds 1, 100 and max")
    for name, listing in HARD_TO_COMPILE.items():
        longest = []
        for speed in (1, 100, float("inf")):
            session = Session(started(listing), System(folder), Settings(speed=speed), print)
            view, end, times = Window(session, screen), time.perf_counter() + 4, []
            while time.perf_counter() < end:
                times.append(timed(view.frame))
                time.sleep(session.pacer.spare_seconds())
            longest.append(max(times[1:]))
        print(f"  {name:<28}", *(f"{it * 1e3:3.0f} ms" for it in longest))


def debugging(_):
    life = (options.life or HERE.parent / "programs" / "life.bas").read_bytes()
    set_ups = {
        "plain": None,
        "remembering": lambda debugger: None,
        "a breakpoint outside the loop": lambda debugger: debugger.break_at(10, "Q"),
        "a watch on an unused variable": lambda debugger: debugger.watch("Q"),
    }
    best = dict.fromkeys(set_ups, float("inf"))
    for _ in range(3 * ROUNDS):
        for name, set_up in set_ups.items():
            runner = machine = started(life)
            if set_up:
                set_up(runner := Debugger(machine))
            best[name] = min(best[name], timed(runner.run, 3000))
    print(f"The debugger, on 3000 emulated seconds of Life (best of {3 * ROUNDS})")
    for name in list(set_ups)[1:]:
        print(f"  {name:<30} {best[name] / best['plain'] - 1:+.0%}")
    print("The longest of 40 steps back and of 40 seeks, after 600 emulated seconds")
    game = "10 LC RND(32),23:?DEC$(I,3):I=I+1:GOTO 10"
    for name, listing in {
        "Life": life,
        "printing": game,
        "rewriting": REWRITERS["a comment"],
    }.items():
        debugger = Debugger(started(listing))
        debugger.run(600)
        times = [
            (timed(debugger.seek, n * 137 % 599 + 1), timed(debugger.step_back)) for n in range(40)
        ]
        seek, step = map(max, zip(*times, strict=True))
        print(f"  {name:<30} {step * 1e3:.0f} ms, {seek * 1e3:.0f} ms")


if __name__ == "__main__":
    # The processes come first: a child's peak counts this process's size at the fork.
    plain = {it.__name__: it for it in (processes, speed, compiling, loading, debugging)}
    sections = plain | {it.__name__: it for it in (window, frames)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SECTION", help=", ".join(sections))
    parser.add_argument("--life", type=Path, help="the Life to debug, such as the post")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.names or plain:
            sections[name](Path(scratch))
