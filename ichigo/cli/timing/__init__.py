"""Time programs on the emulated board, and compare them with each other or with real boards."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace

from ...files.characters import printable
from ...files.listing import Listing
from ...host.system import System
from ...host.writing import write_file
from ...machine import Machine
from ...tools.timing.published import Comparison, caveats, compare_loops, published_lap
from ...tools.timing.stopwatch import KEY_ADVICE, GaveUp, NoSuchLap, Stopwatch
from ...views.chart import as_png
from ...views.headless import DEFAULT_SECONDS
from ...wording import set_language
from ..options import (
    add_hold_option,
    add_keys_option,
    add_large_option,
    add_shrink_option,
    add_start_options,
    expanded,
    output_file,
    positive,
    program_file,
)
from ..report import FAULT, SUCCESS, WAITING_FOR_INPUT, UsageError, note, say
from ..setting_up import give_inputs, needs_room, read_program, refuse_clashes, slots_of, title_of
from . import charts, tables
from .result import PUBLISHED, Result
from .verdict import likeness_of


def _png_file(text: str) -> str:
    if not text.lower().endswith(".png"):
        raise ArgumentTypeError(f"{text} must end in .png")
    return output_file(text)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", type=program_file, metavar="FILE",
        help="several go side by side; with none, two loops timed on real boards")  # fmt: skip
    add("--lap", type=int, metavar="LINE", help="a lap starts at this line")
    add("--hardware", type=positive, metavar="SECONDS",
        help="your stopwatch's time for a lap, on a board with --firmware")  # fmt: skip
    add("--seconds", type=positive, default=DEFAULT_SECONDS, metavar="S",
        help="give up after this much emulated time; default: %(default)s")  # fmt: skip
    add("--plot", type=_png_file, metavar="FILE.png", help="draw the times and each line's share")
    add("--json", action="store_true", help="the same, for scripts")
    add_large_option(parser)
    for add_more in (add_shrink_option, add_start_options, add_keys_option, add_hold_option):
        add_more(parser)


def main(options: Namespace) -> int:
    set_language("en")  # its tables have no Japanese, and one output keeps to one language
    options.files = expanded(options.files)
    if not options.files:
        return _time_published_loops(options)
    if options.hardware and len(options.files) > 1:
        raise UsageError("--hardware is the time of one FILE, not of several")
    inputs = [*options.files, *(path for _, path in options.slot)]
    refuse_clashes(inputs, [options.plot] if options.plot else [])
    names = _names(options.files)
    blames = [f"{name}: " * (len(names) > 1) for name in names]
    listings = [_read(file, it, options) for file, it in zip(options.files, blames, strict=True)]
    slots = slots_of(System(), options)
    results = []
    for file, name, blame, listing in zip(options.files, names, blames, listings, strict=True):
        try:
            with_slots = replace(listing, slots=listing.slots | slots)
            results.append(_time(file, name, with_slots, options))
        except NoSuchLap as error:
            raise UsageError(f"{blame}--lap: {error}") from error
        except GaveUp as reason:
            note(f"{blame}{reason}")
            return WAITING_FOR_INPUT if reason.at_input else FAULT
    if options.json:
        each = [it.as_json() for it in results]
        for row, result in zip(each[1:], results[1:], strict=True):
            row |= likeness_of(result, results[0])._asdict()
        _say_json({"programs": each} if len(each) > 1 else each[0])
    else:
        say(*tables.side_by_side(results) if len(results) > 1 else tables.one_program(*results))
    if options.plot:
        write_file(options.plot, as_png(charts.of_programs(results)))
    return SUCCESS


def _names(files: list[str]) -> list[str]:
    """With their folders, if that is all that tells them apart."""
    titles = [title_of(file) for file in files]
    are_distinct = len(set(titles)) == len(titles)
    unnamed = "program {}" if len(files) > 1 else "the program"
    return [
        printable((title if are_distinct else file) if title else unnamed.format(number))
        for number, (file, title) in enumerate(zip(files, titles, strict=True), 1)
    ]


def _read(file: str, blame: str, options: Namespace) -> Listing:
    listing = read_program(System(), file, options)
    note(*(f"{blame}{it}" for it in listing.notes))
    return listing


def _time(file: str, name: str, listing: Listing, options: Namespace) -> Result:
    def show_progress(text: str) -> None:
        if sys.stderr.isatty():
            note(f"{name}: {text}")

    def loaded(firmware: str) -> Machine:
        machine = Machine(firmware, devices=options.device, large=needs_room(listing, options))
        machine.install(listing)
        give_inputs(machine, options)
        return machine

    stopwatch = Stopwatch(
        loaded, options.firmware, options.seconds, System().seconds, show_progress
    )
    timing, sights = stopwatch.measure(options.lap)
    if line := stopwatch.waits_at(timing):
        note(f"{name}: this lap only waits for a key at line {line}; {KEY_ADVICE}")
    published = [] if listing.charges else published_lap(listing.image, timing.lap_line)
    boards = [(PUBLISHED, *it) for it in published]
    if options.hardware:
        boards.append(("your stopwatch", options.firmware, options.hardware))
    comparisons = [
        Comparison(source, firmware, "s", seconds, timing.seconds[firmware])
        for source, firmware, seconds in boards
        if firmware in timing.seconds
    ]
    needs_lap = timing.lap_line is None and len(options.files) > 1
    lap = stopwatch.lap_before_the_end() if needs_lap else None
    return Result(file, name, timing, comparisons, sights, lap)


def _time_published_loops(options: Namespace) -> int:
    if options.lap is not None or options.hardware:
        raise UsageError("--lap and --hardware need a FILE to time")
    loops = compare_loops()
    if options.json:
        rows = [{"program": text, **it.as_json()} for text, found in loops.items() for it in found]
        _say_json({"comparisons": rows})
    else:
        say(*tables.published_loops(loops))
    if options.plot:
        write_file(options.plot, as_png(charts.of_published_loops(loops)))
    return SUCCESS


def _say_json(report: dict[str, object]) -> None:
    say(json.dumps(report | {"estimates": caveats()}, indent=2))
