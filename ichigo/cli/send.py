"""Type a program into a real IchigoJam over a serial port, and check that it arrived."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from tqdm import tqdm

from ..host.serial_ports import Port, only_usb_port
from ..tools.transfer import RealBoard
from ..wording import tr
from .options import add_port_option, add_reading_options, add_shrink_option, program_file
from .report import SUCCESS, UsageError, note
from .setting_up import read_alone

_LAST_SLOT = 227


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=program_file, metavar="FILE", help="or an example's name")
    add_port_option(parser, "the board's port, if there are several")
    add("--run", action="store_true", help="then RUN it")
    add("--save", type=int, metavar="N", help="then SAVE it in that slot of the board")
    add_shrink_option(parser)
    add_reading_options(parser)


def main(options: Namespace) -> int:
    if not 0 <= (options.save or 0) <= _LAST_SLOT:
        raise UsageError(f"--save: there is no slot {options.save}")
    image = read_alone(options.file, options)
    with closing(Port(options.port or only_usb_port())) as port:
        board = RealBoard(port)
        board.interrupt()
        # It shows only on a terminal.
        board.send(
            image, lambda keys: tqdm(keys, unit="B", leave=False, disable=None, file=sys.stderr)
        )
        note(tr("the program has arrived, and reads back the same"))
        if options.save is not None:
            board.save(options.save)
        if options.run:
            board.run()
    return SUCCESS
