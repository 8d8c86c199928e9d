"""Run the Game of Life, in BASIC, on any pattern."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..board.atomic import write_atomically
from ..board.clock import NEVER, instants
from ..board.firmware import FIRMWARES
from ..board.memory import SCREEN
from ..board.screen import FULL_HEIGHT, FULL_WIDTH
from ..files.examples import examples
from ..files.life_listing import with_pattern
from ..files.listing import Listing, read_listing_file
from ..files.patterns import BUILT_IN, Pattern, read_pattern
from ..files.reading import naming
from ..files.writing import as_machine_bytes
from ..laps import find_main_loop
from ..machine import Machine
from ..ui.headless import DEFAULT_SECONDS
from ..ui.outputs import Outputs
from .options import build_machine, output_file, program_file
from .report import FAULT, SUCCESS, UsageError, note
from .run import add_run_options, ending, launch

_WATCHABLE_SPEED = 100
_MOST_LAPS_TO_SHOW = 3
_GENERATION_SECONDS = 0.2  # in a GIF


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"'{text}' is not a whole number of 0 or more")
    return int(text)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("pattern", nargs="?", default="galaxy", metavar="PATTERN",
        help="a built-in name, or a file: RLE, .cells, or rows of O and dots")  # fmt: skip
    add("--list", action="store_true", help="show the built-in patterns")
    add("--listing", type=program_file, default=examples()["life"], metavar="FILE",
        help="another Life program, with its pattern in LET[0] to [47]")  # fmt: skip
    add("--export", type=output_file, metavar="FILE", help="write the listing for a real board")
    add("--generations", type=_count, metavar="N", help="headless, and print generation N")
    add_run_options(parser, _WATCHABLE_SPEED)


def main(options: Namespace) -> int:
    if options.list:
        for name, path in BUILT_IN.items():
            pattern = read_pattern(path)
            print(f"{name:<18} {pattern.width}x{pattern.height}")
        return SUCCESS
    name = options.pattern
    path = Path(name) if Path(name).is_file() else BUILT_IN.get(name, Path(name))
    if not path.exists():
        raise UsageError(f"{name} is not a file, nor a built-in pattern (see ichigo life --list)")

    if not options.export and options.generations is None:

        def load(machine: Machine) -> list[str]:
            return machine.install(_listing_with(read_pattern(path, options.encoding), options))

        return launch(options, load, f"Life: {path.stem}", path)
    machine = build_machine(options, interactive=False)
    pattern = read_pattern(path, options.encoding)
    listing = _listing_with(pattern, options)
    note(*machine.install(listing))
    if options.export:
        write_atomically(options.export, as_machine_bytes(listing.image))
        note(f"wrote {options.export}: {machine.runtime.program.size} bytes once stored")
    if options.generations is None:
        return SUCCESS
    return _print_generation(machine, listing, pattern, options)


def _listing_with(pattern: Pattern, options: Namespace) -> Listing:
    listing = read_listing_file(options.listing, FIRMWARES[options.firmware], options.encoding)
    with naming(options.listing):
        listing.image = with_pattern(listing.image, pattern)
    return listing


def _shows(machine: Machine, pattern: Pattern) -> bool:
    cells = machine.peek(SCREEN, FULL_WIDTH * FULL_HEIGHT)
    alive = {divmod(at, FULL_WIDTH)[::-1] for at, code in enumerate(cells) if code not in b"\0 "}
    return alive == pattern.centred()


def _print_generation(
    machine: Machine, listing: Listing, pattern: Pattern, options: Namespace
) -> int:
    """A generation is a lap of the main loop, counted from the lap that shows the pattern."""
    scout = Machine(options.firmware)
    scout.install(listing)
    scout.type("RUN\n")
    loop = find_main_loop(scout, DEFAULT_SECONDS, lambda _: None)
    if loop is None:
        note(scout.error or f"{options.listing} has no loop that repeats for each generation")
        return FAULT
    until = instants(options.seconds) if options.seconds else NEVER

    def lap() -> bool:
        return machine.scheduler.step(1, until, only=loop) == 0

    machine.type("RUN\n")
    shown = any(lap() and _shows(machine, pattern) for _ in range(_MOST_LAPS_TO_SHOW))
    if not shown and machine.scheduler.now < until:
        note(f"{options.listing} never shows the pattern at the start of its main loop")
        return FAULT
    outputs = Outputs(machine, note, options.screenshot, options.record, options.wav)
    generation = 0
    outputs.capture(0)
    while generation < options.generations and lap():
        generation += 1
        outputs.capture(_GENERATION_SECONDS)
    outputs.close()
    print(machine.screen_text())
    return SUCCESS if shown and generation == options.generations else ending(machine)
