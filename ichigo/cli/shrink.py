"""Write the smallest listing that can be found with the same behaviour."""

from argparse import ArgumentParser, Namespace

from ..tools.debug.rewind import finished
from ..tools.shrinking import shrinking
from .rewriting import add_source_and_target, rewrite


def add_arguments(parser: ArgumentParser) -> None:
    add_source_and_target(parser)


def main(options: Namespace) -> int:
    return rewrite(options, lambda it, machine: finished(shrinking(it, machine.spare_board())))
