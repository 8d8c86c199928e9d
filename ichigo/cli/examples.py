"""List the programs that come with ichigo."""

from argparse import ArgumentParser, Namespace

from ..host.examples import examples
from ..wording.examples import title_of
from .report import SUCCESS, say


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "`ichigo run NAME` runs one, and `ichigo NAME` opens it at the prompt."


def main(_: Namespace) -> int:
    say(*(f"{name:<12} {title_of(name)}" for name in examples()))
    return SUCCESS
