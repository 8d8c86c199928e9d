"""Fetch the program from a real IchigoJam over a serial port."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from ..host.serial_ports import Port, only_usb_port
from ..tools.transfer import RealBoard
from .convert import add_target, write_program
from .options import add_port_option
from .report import SUCCESS, UsageError


def add_arguments(parser: ArgumentParser) -> None:
    add_target(parser)
    add_port_option(parser, "the board's port, if there are several")


def main(options: Namespace) -> int:
    with closing(Port(options.port or only_usb_port())) as port:
        board = RealBoard(port)
        board.interrupt()
        image = board.fetch()
    if not any(image):
        raise UsageError("the board has no program, so nothing was written; LOAD one there first")
    write_program(image, options)
    return SUCCESS
