"""Measures the emulator's speed on this computer: python tests/benchmark.py [--window]"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ichigo import Machine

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


def timed_run(listing, seconds=None):
    """The host's seconds, and the emulated ones."""
    machine = Machine()
    machine.load_text(listing)
    machine.type("RUN\n")
    start = time.perf_counter()
    machine.run(seconds)
    return time.perf_counter() - start, machine.seconds


def child(command):
    """A process's seconds on the wall and on the processor, and its peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def flat_out():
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
    for name, words in (("the idle prompt", []), ("Life at speed 1", ["run", "life"])):
        command = [*ICHIGO, *words, "--slots", folder, "--seconds"]
        short, long = child([*command, "2"]), child([*command, "62"])
        wall, processor = long[0] - short[0], long[1] - short[1]
        print(f"Window, {name}: 60 s took {wall:.2f} s, at {processor / wall:.1%} of a core")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--window", action="store_true", help="measure the window; needs a display")
    with tempfile.TemporaryDirectory() as scratch:
        if parser.parse_args().window:
            window(Path(scratch))
        else:
            processes(Path(scratch))  # first: a child's peak counts this process's size at the fork
            flat_out()
