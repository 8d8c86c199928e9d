"""Report a listing's faults without running it."""

from argparse import ArgumentParser, Namespace

from wcwidth import wcswidth

from ..files.characters import printable
from ..files.listing import Listing, TooLarge
from ..files.reading import ListingError
from ..files.remarks import Gravity
from ..files.tidying import data_in
from ..host.system import System
from ..tools.check import faults_of
from ..wording import tr
from .options import add_large_option, add_reading_options, expanded, program_file
from .report import BAD_INPUT, FAULT, SUCCESS, note, say
from .setting_up import reader_for, shrunk


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=program_file, metavar="FILE")
    add_large_option(parser)
    add_reading_options(parser)


def main(options: Namespace) -> int:
    return max([_check(path, options) for path in expanded(options.files)])


def _check(path: str, options: Namespace) -> int:
    machine = reader_for(options)
    try:
        source = System().read(path)
        listing = machine.read(source, options.encoding, options.part)
    except TooLarge as error:
        note(str(error))
        listing = error.listing
    except ListingError as error:
        note(str(error))
        return BAD_INPUT
    name, remarks = printable(source.name), listing.remarks
    note(*(f"{name}: {it.text}" for it in remarks if it.gravity is not Gravity.BAD_BASIC))
    faults = list(faults_of(listing, machine.look.firmware))
    for fault in faults:
        say(f"{name}:{fault.file_line}:{fault.column + 1}: {fault.message}")
        say(_excerpt(fault.text, fault.column))
        if fault.meant:
            say(tr("did you mean: {line}", line=fault.meant))
    if not _fits(name, listing, options):
        return BAD_INPUT
    return FAULT if faults or any(it.gravity is Gravity.DAMAGE for it in remarks) else SUCCESS


def _fits(name: str, listing: Listing, options: Namespace) -> bool:
    """Report the program's size, and say whether a board can take it or its copy."""
    if listing.size > 1024:
        copy = shrunk(listing, options)
        say(*(f"{name}: {it}" for it in (copy.gauge, *(() if copy.fits else copy.obstacles()))))
        return copy.fits
    say(tr("{name}: {size} of 1024 bytes used", name=name, size=listing.size))
    if data := len(data_in(listing.image)):
        say(tr("{name}: {count} more hold data or machine code", name=name, count=data))
    return True


def _excerpt(text: str, column: int) -> str:
    """The line and a caret; of a run-on line, only the part around the fault."""
    if len(text) > 220:
        start = max(column - 40, 0)
        text, column = (
            "..." * bool(start) + text[start : column + 30] + "...",
            column - start + 3 * bool(start),
        )
    return f"{text}\n{' ' * max(wcswidth(text[:column]), 0)}^"
