"""Turn a program's slow loops into machine code, for a board with firmware 1.2.3, 1.4 or 1.6."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from ..files.listing import Listing
from ..host.system import System
from ..machine import Machine
from ..tools.compiling import compiling
from ..tools.debug.rewind import finished
from ..tools.shrinking import Shrunk
from .options import add_keys_option, add_slot_option
from .rewriting import add_source_and_target, rewrite
from .setting_up import refuse_clashes, slots_of


def add_arguments(parser: ArgumentParser) -> None:
    add_source_and_target(parser)
    add_keys_option(parser)
    add_slot_option(parser)
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="start RND as SRND N does")


def main(options: Namespace) -> int:
    refuse_clashes([path for _, path in options.slot], [options.target])
    slots = slots_of(System(), options)

    def compile_loops(listing: Listing, machine: Machine) -> Shrunk:
        listing, board = replace(listing, slots=listing.slots | slots), machine.spare_board()
        return finished(compiling(listing, board, keys=options.keys, seed=options.seed))

    return rewrite(options, compile_loops)
