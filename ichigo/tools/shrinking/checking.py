"""Checks a shrunk program against its source, and says what the check has seen."""

from collections.abc import Generator, Iterator
from itertools import pairwise

from ...basic.keywords import LOOP_CLOSERS, Does
from ...board import Board
from ...files.characters import shown
from ...files.listing import Listing
from ...wording import tr
from ..comparing.trial import Verdict, Version, comparing
from .flow import Flow, Lines, Position

_MOST_NAMED, _LONGEST_NAMED = 6, 24


def checking(
    flow: Flow,
    source: tuple[Listing, Lines],
    copy: tuple[Listing, Lines],
    board: Board,
) -> Generator[None, None, tuple[Verdict, list[str]]]:
    """Compare the two, each a listing with its lines. Return the verdict and its report."""
    yield
    places = [flow.places(lines) for _, lines in (source, copy)]
    yield
    shared = [step for step in places[0] if step in places[1]]
    stations = [it for it in shared if places[0][it].statement.name in LOOP_CLOSERS]
    starts = shared[:1] + [
        step
        for before, step in pairwise(places[0])
        if step in places[1] and _may_be_entered(places[0][before], places[0][step])
    ]
    one, other = (
        Version(listing, [own[it].address for it in stations], [own[it].address for it in starts])
        for (listing, _), own in zip((source, copy), places, strict=True)
    )
    verdict = yield from comparing(one, other, board)
    if verdict.difference:
        return verdict, [*verdict.report()]
    unreached = [it for it in places[0].values() if it.address not in verdict.reached]
    return verdict, [*_on_time(verdict), *verdict.report(), *_on_unreached(unreached, source[1])]


def _may_be_entered(before: Position, place: Position) -> bool:
    """Say whether a plain run may get to the one statement, and yet never to the next."""
    return before.number != place.number or before.statement.does(Does.BRANCH | Does.JUMP)


def _on_time(verdict: Verdict) -> Iterator[str]:
    before, after = verdict.times
    if before:
        yield tr("time on the board for the same work: {change:+z.1%}", change=after / before - 1)


def _on_unreached(places: list[Position], lines: Lines) -> Iterator[str]:
    named = []
    for number, offset, _, statement in places:
        if statement.name != "ELSE":
            text = lines[number][offset : offset + min(statement.length, _LONGEST_NAMED)]
            named.append(f"{number} {shown(text).rstrip()}")
    if named:
        some = "; ".join(named[:_MOST_NAMED]) + ("; …" if len(named) > _MOST_NAMED else "")
        yield tr(
            "statements that never ran in the check ({count}): {some}", count=len(named), some=some
        )
