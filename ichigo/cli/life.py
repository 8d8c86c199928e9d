"""Run the Game of Life, in BASIC, on any pattern."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..files.life_listing import with_cells
from ..files.listing import Listing
from ..files.loader.foreign import refuse_foreign_pattern
from ..files.patterns import Pattern, built_in_patterns, parse_pattern
from ..files.reading import ListingError, decode, naming
from ..files.writing import as_machine_bytes
from ..host.examples import examples
from ..host.system import System
from ..host.writing import STANDARD_STREAM, write_file
from ..session.media.outputs import Outputs
from ..tools.life import Generations, NotLife
from .options import output_file, program_file
from .report import BAD_INPUT, FAULT, SIGNALLED, SUCCESS, UsageError, note, say
from .run import add_run_options, ending, launch
from .setting_up import build_machine, for_a_board, read_program, settings_of

_WATCHABLE_SPEED = 100
_GENERATION_SECONDS = 0.2  # in a GIF


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"'{text}' is not a whole number of 0 or more")
    return int(text)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("pattern", nargs="?", default="galaxy", metavar="PATTERN",
        help="a built-in name, or a file: RLE, .cells, .lif, or rows of O and dots")  # fmt: skip
    add("--list", action="store_true", help="show the built-in patterns")
    add("--listing", type=program_file, default=str(examples()["life"]), metavar="FILE",
        help="another Life program, with its pattern in LET[0] to [47]")  # fmt: skip
    add("--export", type=output_file, metavar="FILE", help="write the listing for a real board")
    add("--generations", type=_count, metavar="N", help="headless, and print generation N")
    add_run_options(parser, _WATCHABLE_SPEED)


def main(options: Namespace) -> int:
    if options.list:
        say(*(f"{name:<18} {it.width}x{it.height}" for name, it in built_in_patterns().items()))
        return SUCCESS
    host = System(options.slots)
    settings = settings_of(options, options.pattern, options.listing, export=options.export)
    settings.title = f"Life: {Path(options.pattern).stem}"

    def read(pattern: Pattern | None = None) -> Listing:
        pattern = pattern or _read_pattern(host, options)
        listing = read_program(host, options.listing, options)
        with naming(options.listing):
            listing.image = with_cells(listing.image, pattern.centred())
        return listing

    if not options.export and options.generations is None:
        return launch(options, host, settings, read)
    if options.trace or options.breakpoints:
        raise UsageError("--trace and --break do not go with --export or --generations")
    pattern = _read_pattern(host, options)
    machine = build_machine(options, host, listing := read(pattern))
    note(*listing.notes)
    if options.export:
        copy = for_a_board(listing, options.listing, options)
        write_file(options.export, as_machine_bytes(copy.image))
        note(f"wrote {options.export}: {copy.size} bytes once stored")
    if options.generations is None:
        return SUCCESS
    try:
        generations = Generations(machine, listing, options.seconds)
        is_shown = generations.start(pattern)
    except NotLife as reason:
        note(f"{options.listing}: {reason}")
        return FAULT
    outputs, generation = Outputs(machine, host, settings, note), 0
    with host.signals.caught():
        outputs.capture(0)
        while generation < options.generations and not host.is_leaving() and generations.next():
            generation += 1
            outputs.capture(_GENERATION_SECONDS)
        is_written = outputs.close()
    say(machine.screen_text())
    status = SUCCESS if is_shown and generation == options.generations else ending(machine)
    if host.signals.received:
        return SIGNALLED + host.signals.received
    return status if is_written else BAD_INPUT


def _read_pattern(host: System, options: Namespace) -> Pattern:
    name = options.pattern
    if not os.path.isfile(name) and name in (built_in := built_in_patterns()):  # noqa: PTH113
        return built_in[name]
    if not os.path.lexists(name) and name != STANDARD_STREAM:
        raise UsageError(f"{name} is not a file, nor a built-in pattern (see ichigo life --list)")
    source = host.read(name)
    with naming(source.name):
        if not isinstance(source.content, bytes):
            raise ListingError("it is a folder, not a pattern")
        refuse_foreign_pattern(source.content)
        return parse_pattern(decode(source.content, options.encoding))
