"""What `shrink` and `compile` share: each reads a source of any size, and writes a board's copy."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ..files.listing import Listing
from ..files.remarks import Gravity
from ..host.writing import STANDARD_STREAM
from ..machine import Machine
from ..tools.shrinking import Shrunk
from ..wording import tr
from .convert import add_target, write_program
from .options import add_reading_options, program_file
from .report import FAULT, SUCCESS, note
from .setting_up import read_alone, refuse_clashes


def add_source_and_target(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=program_file, metavar="IN", help="it may be over 1024 bytes")
    add_target(parser, default=STANDARD_STREAM)
    add_reading_options(parser)


def rewrite(options: Namespace, rewriter: Callable[[Listing, Machine], Shrunk]) -> int:
    """Read IN, report on its copy, and write that to OUT. Return the exit status."""
    refuse_clashes([options.source], [options.target])
    listing = read_alone(options.source, options, is_for_a_board=False)
    if any(it.gravity is Gravity.DAMAGE for it in listing.remarks):
        note(tr("nothing was written, since a part of the program could not be read"))
        return FAULT
    result = rewriter(listing, Machine(options.firmware))
    note(*result.report())
    if not result.fits:
        return FAULT
    write_program(result.listing, options, keeps_set_up=True)
    return SUCCESS
