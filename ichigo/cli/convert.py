"""Write a program as UTF-8 text, the machine's own bytes or a slot image."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ..board.atomic import write_atomically
from ..board.firmware import FIRMWARES
from ..files.listing import read_listing_file
from ..files.writing import as_machine_bytes, as_text
from .options import add_reading_options, output_file, program_file
from .report import SUCCESS, UsageError, note

_WRITERS: dict[str, Callable[[bytes], bytes]] = {
    "text": lambda image: as_text(image).encode(),
    "bytes": as_machine_bytes,
    "image": lambda image: image,
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=program_file, metavar="IN")
    parser.add_argument("target", type=output_file, metavar="OUT")
    parser.add_argument("--to", choices=_WRITERS, help="default: image for OUT.bin, otherwise text")
    add_reading_options(parser)


def main(options: Namespace) -> int:
    if (
        options.target.exists()
        and options.source.exists()
        and options.target.samefile(options.source)
    ):
        raise UsageError(f"{options.target} is the file being read; give OUT another name")
    listing = read_listing_file(options.source, FIRMWARES[options.firmware], options.encoding)
    note(*listing.notes)
    if listing.pokes or listing.slots:
        note("only the program's 1024 bytes are written, not other memory or slots that it fills")
    kind = options.to or ("image" if options.target.suffix.lower() == ".bin" else "text")
    write_atomically(options.target, _WRITERS[kind](listing.image))
    return SUCCESS
