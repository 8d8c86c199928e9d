"""Turn a program's slow loops into machine code, for a board with firmware 1.2.3 or 1.4."""

from argparse import ArgumentParser, Namespace

from ..files.listing import TooLarge
from ..files.remarks import Gravity
from ..files.writing import as_set_up_lines
from ..host.system import System
from ..host.writing import STANDARD_STREAM
from ..machine import Machine
from ..tools.compiling import compiled
from ..wording import tr
from .convert import add_target, form_of, write_program
from .options import add_keys_option, add_reading_options, program_file
from .report import FAULT, SUCCESS, note
from .setting_up import refuse_clashes


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=program_file, metavar="IN", help="it may be over 1024 bytes")
    add_target(parser, default=STANDARD_STREAM)
    add_reading_options(parser)
    add_keys_option(parser)
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="start RND as SRND N does")


def main(options: Namespace) -> int:
    refuse_clashes([options.source], [options.target])
    machine = Machine(options.firmware, large=True)
    try:
        listing = machine.read(System().read(options.source), options.encoding, options.part)
    except TooLarge as error:
        listing = error.listing
    note(*listing.notes)
    if any(it.gravity is Gravity.DAMAGE for it in listing.remarks):
        note(tr("nothing was written, since a part of the program could not be read"))
        return FAULT
    image, report = compiled(listing, machine.spare_board(), options.keys, options.seed)
    note(*report)
    if image is None:
        return FAULT
    has_room = form_of(options) != "image"
    if listing.slots or (listing.pokes and not has_room):
        note(
            tr("only the program's 1024 bytes are written, not other memory or slots that it fills")
        )
    write_program(image, options, as_set_up_lines(listing.pokes if has_room else {}))
    return SUCCESS
