"""Write the smallest listing that can be found with the same behaviour."""

from argparse import ArgumentParser, Namespace
from functools import partial

from ..files.remarks import Gravity
from ..files.writing import as_set_up_lines
from ..host.system import System
from ..host.writing import STANDARD_STREAM
from ..machine import Machine
from ..wording import tr
from .convert import add_target, form_of, write_program
from .options import add_reading_options, program_file
from .report import FAULT, SUCCESS, note
from .setting_up import refuse_clashes, shrunk


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=program_file, metavar="IN", help="it may be over 1024 bytes")
    add_target(parser, default=STANDARD_STREAM)
    add_reading_options(parser)


def main(options: Namespace) -> int:
    refuse_clashes([options.source], [options.target])
    machine, source = Machine(options.firmware), System().read(options.source)
    result = shrunk(machine, partial(machine.read, source, options.encoding, options.part))
    listing = result.listing
    note(*listing.notes)
    if any(it.gravity is Gravity.DAMAGE for it in listing.remarks):
        note(tr("nothing was written, since a part of the program could not be read"))
        return FAULT
    note(*result.report())
    if not result.fits:
        return FAULT
    has_room = form_of(options) != "image"
    if listing.slots or (listing.pokes and not has_room):
        note(
            tr("only the program's 1024 bytes are written, not other memory or slots that it fills")
        )
    write_program(listing.image, options, as_set_up_lines(listing.pokes if has_room else {}))
    return SUCCESS
