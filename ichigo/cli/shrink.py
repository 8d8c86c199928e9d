"""Write the smallest listing that can be found with the same behaviour."""

from argparse import ArgumentParser, Namespace

from ..files.listing import Listing
from ..machine import Machine
from .rewriting import add_source_and_target, rewrite
from .setting_up import shrunk


def add_arguments(parser: ArgumentParser) -> None:
    add_source_and_target(parser)


def main(options: Namespace) -> int:
    def shrink(listing: Listing, _machine: Machine) -> tuple[bytes | None, list[str]]:
        result = shrunk(listing, options)
        return result.listing.image if result.fits else None, result.report()

    return rewrite(options, shrink)
