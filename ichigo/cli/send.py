"""Type a program into a real IchigoJam over a serial port, and check that it arrived."""

from argparse import ArgumentParser, Namespace

from ..host.system import System
from ..wording import tr
from .options import add_port_option, add_reading_options, add_shrink_option, program_file
from .real_board import board_at, with_progress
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
    host, listing = System(), read_alone(options.file, options)

    def keep(text: bytes) -> None:
        name = host.join(host.kept.storage.place, host.kept.keep_unsaved(text).name)
        note(tr("the board's old program is kept as {name}", name=name))

    with_progress(board_at(options.port, host).sending(listing, options.save, options.run, keep))
    note(tr("the program has arrived, and reads back the same"))
    return SUCCESS
