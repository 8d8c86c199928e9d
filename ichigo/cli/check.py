"""Report a listing's faults without running it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from wcwidth import wcswidth

from ..basic.lint import Finding, check_program
from ..board.firmware import FIRMWARES
from ..board.image import lines_of, used_size
from ..board.memory import PROGRAM_SIZE
from ..files.characters import printable, shown
from ..files.listing import Listing, read_listing_file
from ..files.reading import ListingError
from ..files.typist import BAD_BASIC, text_offset
from .options import add_reading_options, program_file
from .report import BAD_INPUT, FAULT, SUCCESS, note


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=program_file, metavar="FILE")
    add_reading_options(parser)


def main(options: Namespace) -> int:
    return max([_check(path, options) for path in options.files])


def _check(path: Path, options: Namespace) -> int:
    firmware, name = FIRMWARES[options.firmware], printable(str(path))
    try:
        listing = read_listing_file(path, firmware, options.encoding)
    except ListingError as error:
        note(str(error))
        return BAD_INPUT
    note(*(f"{path}: {it}" for it in listing.notes if not it.endswith(BAD_BASIC)))
    lines = lines_of(listing.image)
    findings = list(check_program(lines, firmware))
    for finding in findings:
        file_line, text, column = _place(listing, finding)
        print(f"{name}:{file_line}:{column + 1}: {finding.message}")
        print(_excerpt(text, column))
    print(f"{name}: {used_size(lines)} of {PROGRAM_SIZE} bytes used")
    return FAULT if findings else SUCCESS


def _place(listing: Listing, finding: Finding) -> tuple[int, str, int]:
    """The file's line, its text and the column from 0. An image has only the lines of its LIST."""
    if row := listing.rows.get(finding.line.number):
        return row.file_line, row.display(), row.column(text_offset(row) + finding.offset)
    number = f"{finding.line.number} "
    place = lines_of(listing.image).index(finding.line) + 1
    return place, number + shown(finding.line.text), len(number) + finding.offset


def _excerpt(text: str, column: int) -> str:
    """The line and a caret; of a run-on line, only the part around the fault."""
    if len(text) > 220:
        start = max(column - 40, 0)
        text, column = (
            "..." * bool(start) + text[start : column + 30] + "...",
            column - start + 3 * bool(start),
        )
    return f"{text}\n{' ' * max(wcswidth(text[:column]), 0)}^"
