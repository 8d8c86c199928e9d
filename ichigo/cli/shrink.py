"""Write the smallest listing that can be found with the same behaviour."""

from argparse import ArgumentParser, Namespace

from ..files.listing import Listing
from ..machine import Machine
from ..tools.debug.rewind import finished
from ..tools.shrinking import shrinking
from .rewriting import add_source_and_target, rewrite


def add_arguments(parser: ArgumentParser) -> None:
    add_source_and_target(parser)


def main(options: Namespace) -> int:
    def shrink(listing: Listing, machine: Machine) -> tuple[bytes | None, list[str]]:
        result = finished(shrinking(listing, machine.spare_board()))
        return result.listing.image if result.fits else None, result.report()

    return rewrite(options, shrink)
