"""Flat out, against the board and against the official firmware compiled natively."""

from helpers import ROOT, answer, fresh, rows

from ichigo.files.life_listing import with_cells
from ichigo.files.patterns import built_in_patterns

from .measuring import ROUNDS, started, timed

_DIGEST = "?HEX$(A^C^H^S^[17]^[30],4)\n"


def yardstick():
    """The firmware's times were recorded as multiples of this loop's."""
    cells, total = bytearray(1024), 0
    for i in range(1_000_000):
        total = (total + cells[i & 1023] + i) & 0xFFFF
        cells[total & 1023] = i & 255


def posted_life(path):
    """As the firmware ran it: the galaxy for 100 generations, without the title line."""
    machine = fresh()
    machine.load(path)
    galaxy = built_in_patterns()["galaxy"].cells
    machine.poke(0xC00, with_cells(machine.peek(0xC00, 1024), {(x + 11, y + 8) for x, y in galaxy}))
    answer(machine, "5\n400 G=G+1:IFG<100GOTO260\n")
    return machine.peek(0xC00, 1024)


def speed(options):
    recorded = {row["file"]: row for row in rows("speed/firmware.jsonl")}
    listings = {it.name: it.read_bytes() for it in sorted((ROOT / "tests/speed").glob("*.bas"))}
    if options.life:
        listings["posted-life.bas"] = posted_life(options.life)
    yardsticks, times, emulated = [], {name: [] for name in listings}, {}
    for _ in range(3 * ROUNDS):  # in turns, so that a slow spell of the host's falls on all alike
        yardsticks.append(timed(yardstick))
        for name, listing in listings.items():
            machine = started(listing)
            times[name].append(timed(machine.run))
            emulated[name] = machine.seconds
            if (
                name in recorded
                and answer(machine, _DIGEST).split()[-2] != recorded[name]["digest"]
            ):
                raise SystemExit(f"{name} computed a wrong result")
    print(f"Flat out: times a 1.4.3 board at the first run, and at the best of {3 * ROUNDS};")
    print("the best in ms; times the native firmware")
    for name, runs in times.items():
        best, yards = min(runs), recorded.get(name, {}).get("firmware_yardsticks")
        native = f"{yards * min(yardsticks) / best:.1f}" if yards else ""
        board = f"{emulated[name] / runs[0]:>8,.0f} {emulated[name] / best:>8,.0f}"
        print(f"  {name:<17}{board} {best * 1e3:>6.0f} {native:>6}")
    waiting = min(times["game-waiting.bas"]) / min(times["game.bas"])
    print(f"A WAIT 1 in each lap of the game: {waiting:.2f} times as long")
