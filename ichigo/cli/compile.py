"""Turn a program's slow loops into machine code, for a board with firmware 1.2.3, 1.4 or 1.6."""

from argparse import ArgumentParser, Namespace

from ..files.listing import Listing
from ..machine import Machine
from ..tools.compiling import compiled
from .options import add_keys_option
from .rewriting import add_source_and_target, rewrite


def add_arguments(parser: ArgumentParser) -> None:
    add_source_and_target(parser)
    add_keys_option(parser)
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="start RND as SRND N does")


def main(options: Namespace) -> int:
    def compile_loops(listing: Listing, machine: Machine) -> tuple[bytes | None, list[str]]:
        return compiled(listing, machine.spare_board(), options.keys, options.seed)

    return rewrite(options, compile_loops)
