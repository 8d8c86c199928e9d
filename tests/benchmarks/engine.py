"""The machine alone."""

import sys
import time
from contextlib import suppress
from statistics import median
from unittest.mock import patch

from helpers import ICHIGO, ROOT

from ichigo import Debugger, ListingError, Machine
from ichigo.basic.compiler.optimiser import Optimiser

from .hard import HARD_TO_COMPILE, HARD_TO_LOAD, REWRITERS
from .measuring import ROUNDS, child, peak_megabytes, started, timed, timed_run


def rewriting(_):
    print("A program that POKEs, in a loop (one run of 120 emulated seconds)")
    for name, listing in REWRITERS.items():
        host, emulated = timed_run(listing, 120)
        print(f"  {name:<28} {emulated / host:>5.0f}")


def processes(options):
    program = options.folder / "program.bas"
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
        peaks = [peak_megabytes([*commands[0], "--seconds", it]) for it in ("600", "6000")]
        print(f"Peak memory, {name}, after 600 and 6000 s: {peaks[0]:.0f} and {peaks[1]:.0f} MB")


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


def debugging(options):
    life = (options.life or ROOT / "programs" / "life.bas").read_bytes()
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
