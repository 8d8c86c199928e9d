"""The window. These need a display."""

import sys
import time
from statistics import median

from helpers import ICHIGO

from .hard import HARD_TO_COMPILE
from .measuring import ROUNDS, child, started, timed


def window(options):
    """A short run is taken from a long one, to leave out starting and closing."""
    command = [*ICHIGO, "life", "--slots", options.folder, "--seconds", "0.01"]
    seconds = median(child(command)[0] for _ in range(ROUNDS))
    print(f"Window, start to exit after its first frames: {seconds:.2f} s")
    for name, words in (
        ("the idle prompt", []),
        ("Life", ["run", "life"]),
        ("a scrolling picture", ["run", "pcg"]),
    ):
        command = [*ICHIGO, *words, "--slots", options.folder, "--seconds"]
        short, long = child([*command, "2"]), child([*command, "62"])
        wall, processor = long[0] - short[0], long[1] - short[1]
        print(f"Window, {name}: 60 s took {wall:.2f} s, at {processor / wall:.1%} of a core")


def frames(options):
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
            session = Session(
                started(listing), System(options.folder), Settings(speed=speed), print
            )
            view, end, times = Window(session, screen), time.perf_counter() + 4, []
            while time.perf_counter() < end:
                times.append(timed(view.frame))
                time.sleep(session.runner.spare_seconds())
            longest.append(max(times[1:]))
        print(f"  {name:<28}", *(f"{it * 1e3:3.0f} ms" for it in longest))
