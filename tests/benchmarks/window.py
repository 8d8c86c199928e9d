"""The window. These need a display."""

import sys
import time
from functools import partial
from statistics import median

from helpers import FAULTS, ICHIGO, ROOT
from sitting import in_view

from .hard import HARD_TO_COMPILE
from .machine_code import compiled_text
from .measuring import ROUNDS, child, started, timed

ENDLESS_USR = "10 POKE #700,254,231:A=USR(#700,0)"
JOBS = {
    "step, in an endless USR": (ENDLESS_USR, "step"),
    "back, in it": (ENDLESS_USR, "step_back"),
    "the slider, in it": (ENDLESS_USR, "seek", 0.9),
    "over, in it": (ENDLESS_USR, "step_over"),
    "who wrote this?": ("10 LC 0,0:?A;:A=A+1:GOTO 10", "who_wrote"),
    "shrink": (
        "10 FOR I=0 TO 767:POKE #900+I,RND(256):NEXT\n20 IF !INKEY() GOTO 10"
        + "".join(f"\n{n} '{'X' * 99}" for n in range(21, 33)),
        "board",
    ),
}


def window(options):
    """A short run is taken from a long one, to leave out starting and closing."""
    command = [*ICHIGO, "life", "--slots", options.folder, "--seconds", "0.01"]
    seconds = median(child(command)[0] for _ in range(ROUNDS))
    print(f"Window, start to exit after its first frames: {seconds:.2f} s")
    life = (options.life or ROOT / "programs/life.bas").read_bytes()
    (options.folder / "fast.bas").write_text(compiled_text(life), encoding="utf-8")
    for name, words in (
        ("the idle prompt", []),
        ("Life", ["run", "life"]),
        ("Life, compiled", ["run", options.folder / "fast.bas"]),
        ("a scrolling picture", ["run", "pcg"]),
    ):
        command = [*ICHIGO, *words, "--slots", options.folder, "--seconds"]
        short, long = child([*command, "2"]), child([*command, "62"])
        wall, processor = long[0] - short[0], long[1] - short[1]
        print(f"Window, {name}: 60 s took {wall:.2f} s, at {processor / wall:.1%} of a core")


def frames(options):
    from ichigo.files.editing import with_lines
    from ichigo.host.system import System
    from ichigo.session.actions import actions_of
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
    print("Its longest frame in its jobs, each after 3 s flat out")
    for name, (listing, *action) in JOBS.items():
        settings = Settings(speed=float("inf"), has_buttons=True)
        session = Session(started(listing), System(options.folder), settings, print)
        view, end = Window(session, screen), time.perf_counter() + 3
        while time.perf_counter() < end:
            view.frame()
        session.debugging.is_on = True
        session.screen.pick(700)
        begin = partial(actions_of(session)[action[0]].perform, *action[1:])
        times, end = [timed(begin) + timed(view.frame)], time.perf_counter() + 3
        while session.runner.work and time.perf_counter() < end:
            times.append(timed(view.frame))
        print(f"  {name:<28} {max(times) * 1e3:3.0f} ms, of {len(times)}")
    session = Session(in_view(), System(options.folder), Settings(has_buttons=True), print)
    view, times = Window(session, screen), []
    session.opening.open(str(FAULTS / "blocks.bas"))
    for number in range(1000, 1005):
        session.document.revise(with_lines(session.document.image, [(number, b"'A NEW COMMENT")]))
        end, times = time.perf_counter() + 3, times if number > 1001 else []  # the first warms up
        while time.perf_counter() < end:
            times.append(timed(view.frame))
            time.sleep(session.runner.spare_seconds())
    print(f"Its longest frame after edits of a large program: {max(times) * 1e3:.0f} ms")
