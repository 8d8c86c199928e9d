"""The prompt, line by line, on standard input and output."""

import sys
from argparse import ArgumentParser, Namespace

from ..host.system import System
from ..session.settings import FLAT_OUT, Settings
from .options import add_large_option, add_machine_options, positive, program_file, speed
from .setting_up import build_machine, read_program
from .views import converse


def default_speed() -> float:
    return 1 if sys.stdin.isatty() else FLAT_OUT


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=program_file, metavar="FILE", help="a program to load first")
    add("--speed", type=speed, metavar="N|max", help="default: 1 at a terminal, otherwise max")
    add("--seconds", type=positive, metavar="S", help="stop after this much emulated time")
    add_large_option(parser)
    add_machine_options(parser)


def main(options: Namespace) -> int:
    host = System(options.slots)
    listing = read_program(host, options.file, options) if options.file else None
    machine = build_machine(options, host, listing, interactive=True)
    settings = Settings(speed=options.speed or default_speed(), seconds=options.seconds)
    return converse(machine, host, settings, listing)
