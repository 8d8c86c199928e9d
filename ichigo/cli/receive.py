"""Fetch the program from a real IchigoJam over a serial port."""

from argparse import ArgumentParser, Namespace

from ..files.listing import Listing
from ..host.system import System
from .convert import add_target, write_program
from .options import add_port_option
from .real_board import board_at, with_progress
from .report import SUCCESS, UsageError


def add_arguments(parser: ArgumentParser) -> None:
    add_target(parser)
    add_port_option(parser, "the board's port, if there are several")


def main(options: Namespace) -> int:
    image = with_progress(board_at(options.port, System()).fetching())
    if not any(image):
        raise UsageError("the board has no program, so nothing was written; LOAD one there first")
    write_program(Listing(image), options)
    return SUCCESS
