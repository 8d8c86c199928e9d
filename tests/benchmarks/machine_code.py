"""USR, flat out."""

import time

from .measuring import ROUNDS, started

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
