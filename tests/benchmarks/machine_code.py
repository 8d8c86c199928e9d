"""USR flat out, and what `ichigo compile` gains."""

import time

from helpers import ROOT

from ichigo import Machine
from ichigo.files.reading import Source
from ichigo.files.writing import as_text
from ichigo.tools.compiling import compiling
from ichigo.tools.debug.rewind import finished

from .measuring import ROUNDS, started, timed_run

CALLS = {
    # r2 = r1 + #900; then 25,000 times: r3 = r0 >> 6; strb r0,[r2,r3]; r0 -= 1
    "100,000 instructions, storing": "10 POKE #700,9,34,18,2,82,24,131,9,208,84,1,56,251,209,112,71"
    "\n20 CLS:A=USR(#700,25000):GOTO 20",
    "40,000, and a PRINT": "10 POKE #700,1,56,253,209,112,71"
    "\n20 A=USR(#700,20000):N=N+1:LC 0,0:?N\n30 GOTO 20",
    "tiny calls": "10 POKE #700,1,48,112,71\n20 A=USR(#700,A):GOTO 20",
    # The same stores, after a read below #800, which has all reads watched from then on.
    "storing, with reads watched": "10 POKE #700,0,75,9,34,18,2,82,24,131,9,208,84,1,56,251,209"
    ",112,71\n20 CLS:A=USR(#700,25000):GOTO 20",
}


def pace(listing, seconds=3):
    """How many times the board's pace it runs at, by the process's own time, at best."""
    machine, costs = started(listing), []
    for _ in range(ROUNDS):
        start = time.process_time()
        machine.run(seconds)
        costs.append(time.process_time() - start)
    assert machine.error is None
    return seconds / min(costs)


def usr(_):
    print(f"Machine code, times a 1.4.3 board (best of {ROUNDS})")
    for name, listing in CALLS.items():
        print(f"  {name:<32} {pace(listing):>5.1f}")


def compiled_text(text):
    machine = Machine()
    return as_text(
        finished(compiling(machine.read(Source("", text)), machine.spare_board())).listing.image
    )


def compiler(options):
    print("`ichigo compile`: the seconds that it takes, and the result")
    for name in ("count", "fractal", "sieve", "sort"):
        source, start = (ROOT / f"tests/speed/{name}.bas").read_text(), time.process_time()
        output, took = compiled_text(source), time.process_time() - start
        before, after = (timed_run(it)[1] for it in (source, output))
        print(f"  {name:<8} {took:.1f} s; {before:.0f} s on 1.4.3 becomes {after:.2f} s")
    start = time.process_time()
    life = compiled_text((options.life or ROOT / "programs/life.bas").read_bytes())
    took = time.process_time() - start
    print(f"  {'Life':<8} {took:.1f} s; flat out, {pace(life):.1f} times the board")
