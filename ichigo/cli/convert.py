"""Write a program as UTF-8 text, the machine's own bytes or a slot image."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress

from ..files.listing import Listing
from ..files.writing import as_machine_bytes, as_set_up_lines, as_text
from ..host.writing import write_file
from ..wording import tr
from .options import add_reading_options, output_file, program_file
from .report import SUCCESS, note
from .setting_up import read_alone, refuse_clashes

_WRITERS: dict[str, Callable[[bytes], bytes]] = {
    "text": lambda image: as_text(image).encode(),
    "bytes": as_machine_bytes,
    "image": lambda image: image,
}


def add_target(parser: ArgumentParser, default: str | None = None) -> None:
    parser.add_argument(
        "target", nargs="?" if default else None, default=default, type=output_file, metavar="OUT"
    )
    parser.add_argument("--to", choices=_WRITERS, help="default: image for OUT.bin, otherwise text")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=program_file, metavar="IN")
    add_target(parser)
    add_reading_options(parser)


def main(options: Namespace) -> int:
    refuse_clashes([options.source], [options.target])
    write_program(read_alone(options.source, options, form_of(options) != "text"), options)
    return SUCCESS


def form_of(options: Namespace) -> str:
    kind: str = options.to or ("image" if options.target.lower().endswith(".bin") else "text")
    return kind


def write_program(listing: Listing, options: Namespace, keeps_set_up: bool = False) -> None:
    """Write the program to OUT, after POKEs for what its set-up lines do if those are kept."""
    pokes = listing.pokes if keeps_set_up and form_of(options) != "image" else {}
    if pokes != listing.pokes:
        note(tr("only the program is written, and not what its set-up lines put in memory"))
    content = as_set_up_lines(pokes) + _WRITERS[form_of(options)](listing.image)
    with suppress(BrokenPipeError):  # the reader has had enough
        write_file(options.target, content)
