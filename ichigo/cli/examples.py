"""List the programs that come with ichigo."""

from argparse import ArgumentParser, Namespace

from ..files.examples import examples
from .report import SUCCESS


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "`ichigo run NAME` runs one, and `ichigo NAME` opens it at the prompt."


def main(_: Namespace) -> int:
    for name, path in examples().items():
        title = path.read_text(encoding="utf-8").partition("\n")[0].partition("'")[2]
        print(f"{name:<10} {title}")
    return SUCCESS
