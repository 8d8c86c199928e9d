"""The one way from a source to what a slot, a link, a site or a real board is given."""

from collections.abc import Generator

from ..board import Board
from ..board.image import lines_of
from ..files.listing import Listing
from ..wording import option_advice, tr
from .compiling import compiling
from .shrinking import Shrunk, shrinking

__all__ = ["Shrunk", "copying"]


def copying(
    listing: Listing, board: Board, shrinks: bool = False, checks: bool = True
) -> Generator[None, None, Shrunk]:
    """Make the board's copy of a program, yielding often so that a view can draw.

    A program that fits is its own copy, unless `shrinks` asks for the smallest.
    """
    if listing.set_up.asks_to_compile:
        result = yield from compiling(listing, board, checks)
        if not result.fits:
            advice = tr("to use it as BASIC, turn Compile off under Board")
            result.kept.append(advice + option_advice(tr(", or delete its row 'ichigo: compile")))
        return result
    if listing.needs_copy or shrinks:
        return (yield from shrinking(listing, board, checks))
    costs = {line.number: line.end - line.address for line in lines_of(listing.image)}
    return Shrunk(listing, listing.size, costs)
