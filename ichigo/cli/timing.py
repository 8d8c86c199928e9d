"""Time a program on the emulated board, and compare with real ones."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from ..files.characters import printable
from ..host.system import System
from ..machine import Machine
from ..tools.published import Comparison, compare_loops, duration, published_lap
from ..tools.stopwatch import GaveUp, NoSuchLap, Stopwatch, Timing
from ..views.headless import DEFAULT_SECONDS
from .options import add_reading_options, positive, program_file
from .report import FAULT, SUCCESS, WAITING_FOR_INPUT, UsageError, note, say
from .setting_up import read_program, title_of

_LINES_SHOWN = 15
_TEXT_SHOWN = 48


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=program_file, metavar="FILE",
        help="without one, two loops that were timed on real boards")  # fmt: skip
    add("--lap", type=int, metavar="LINE", help="a lap starts at this line")
    add("--hardware", type=positive, metavar="SECONDS",
        help="your stopwatch's time for a lap, on a board with --firmware")  # fmt: skip
    add("--seconds", type=positive, default=DEFAULT_SECONDS, metavar="S",
        help="give up after this much emulated time; default: %(default)s")  # fmt: skip
    add("--json", action="store_true", help="the same, for scripts")
    add_reading_options(parser)


def main(options: Namespace) -> int:
    if options.file is None:
        if options.lap is not None or options.hardware:
            raise UsageError("--lap and --hardware need a FILE to time")
        _report_loops(options.json)
        return SUCCESS
    host = System()
    listing = read_program(Machine(options.firmware), host, options.file, options)
    note(*listing.notes)
    stopwatch = Stopwatch(listing, options.firmware, options.seconds, host.seconds, note)
    try:
        timing = stopwatch.measure(options.lap)
    except NoSuchLap as error:
        raise UsageError(f"--lap: {error}") from error
    except GaveUp as reason:
        note(str(reason))
        return WAITING_FOR_INPUT if reason.at_input else FAULT
    boards = [("published", *it) for it in published_lap(listing.image, timing.lap_line)]
    if options.hardware:
        boards.append(("your stopwatch", options.firmware, options.hardware))
    comparisons = [
        Comparison(source, firmware, "s", seconds, timing.seconds[firmware])
        for source, firmware, seconds in boards
    ]
    if options.json:
        report = {"file": options.file, **asdict(timing)}
        say(json.dumps(report | {"comparisons": [it.as_json() for it in comparisons]}, indent=2))
    else:
        _report(printable(title_of(options.file) or "the program"), timing, comparisons)
    return SUCCESS


def _report(name: str, timing: Timing, comparisons: list[Comparison]) -> None:
    if timing.lap_line is None:
        say(f"{name}: the whole run, from RUN to its end\n")
    else:
        say(f"{name}: a lap of the loop at line {timing.lap_line} (mean of {timing.laps})\n")
    for firmware, seconds in timing.seconds.items():
        beside = (
            f"   {it.source}: {'about ' * (it.source == 'published')}{it.board:g} s, "
            f"difference {it.ours - it.board:+.3g} s ({it.difference:+.0%})"
            for it in comparisons
            if it.firmware == firmware
        )
        say(f"  firmware {firmware:<6}{duration(seconds):>10}{''.join(beside)}")
    factor = timing.seconds[timing.firmware] / timing.host_seconds
    say(
        f"  this computer  {duration(timing.host_seconds):>10}"
        f"   flat out, {factor:,.0f} times the speed of {timing.firmware}\n"
    )
    say(f"   line  share  {'on ' + timing.firmware:>9}")
    for line in timing.lines[:_LINES_SHOWN]:
        text = line.text if len(line.text) <= _TEXT_SHOWN else line.text[: _TEXT_SHOWN - 3] + "..."
        say(f"  {line.line:>5} {line.share:>6.1%}  {duration(line.seconds):>9}  {text}")
    if rest := timing.lines[_LINES_SHOWN:]:
        say(f"        {sum(line.share for line in rest):>6.1%}  in {len(rest)} more lines")


def _report_loops(as_json: bool) -> None:
    loops = compare_loops()
    if as_json:
        rows = [{"program": text, **it.as_json()} for text, found in loops.items() for it in found]
        say(json.dumps({"comparisons": rows}, indent=2))
        return
    for text, comparisons in loops.items():
        say(f"{text}\n  {'board':<16}{'published':>15}{'ours':>7}  difference")
        for it in comparisons:
            published = f"{it.board:g} {it.unit}"
            say(
                f"  {it.source:<16}{published:>15}{it.ours:>7.0f}"
                f"  {it.difference:>+6.1%} as {it.firmware}"
            )
        say("")
    say("The 1.2 betas were faster than 1.2.3, by about 13% as its release notes give it.")
    say("To add the posted Game of Life's row (about 40 s a generation on 1.2.3), save the")
    say("post's text as post.txt and run: ichigo timing post.txt")
