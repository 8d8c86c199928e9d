"""Runs a program to find where its time goes.

Watching each statement is slow. So the run is watched for a moment, then left to go flat out for
a while, and so on. Each moment stands for the while after it too.
"""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from ...basic.keywords import PLAIN_JUMPS, Does
from ...basic.outline import Outline
from ...basic.site import Site
from ...board import Board
from ...board.clock import SECOND
from ...files.listing import Listing
from ..comparing.subject import Subject, Trial, Version
from .loops import Loop

_LONGEST_RUN = 7200 * SECOND
_MOST_STATEMENTS = 100_000
_MOMENT = SECOND // 50
_FINENESS = 100  # a while is at most the time so far, divided by this


class Spot(NamedTuple):
    """Identifies a statement together with the GOSUBs that were open when it ran."""

    address: int
    returns: tuple[int, ...]  # where each open GOSUB goes back to


class Profile(Subject):
    """Holds the board's time at each spot, and how often one spot led to another.

    Waiting is left out: that of a keyword, and a GOTO to itself.
    """

    def __init__(self, listing: Listing, board: Board, keys: bytes, seed: int) -> None:
        super().__init__(Version(listing), board, steps_all=False)
        self.times: dict[Spot, float] = defaultdict(float)
        self.steps: dict[tuple[Spot, Spot], float] = defaultdict(float)
        self._weight, self._spot = 0.0, Spot(0, ())
        self.begin(Trial(seed, keys))
        self._run()

    def _run(self) -> None:
        quick, chance, cost = self.focus, Random(0), 0
        while not self.is_over and self.now < _LONGEST_RUN and cost < _MOST_STATEMENTS:
            unwatched = int(max(self.now / _FINENESS - _MOMENT, 0) * chance.random())
            self.focus, self._weight = None, 1 + unwatched / _MOMENT
            cost += self.run_for(_MOMENT)
            if unwatched and not self.is_over:
                self.focus, self._weight = quick, 0
                cost += self.run_for(unwatched)
            self.witness.sights.clear()

    def before(self, site: Site) -> bool:
        spot = Spot(site.address, tuple(self.calls))
        self.steps[self._spot, spot] += self._weight
        self._spot = spot
        return super().before(site)

    def after(self, site: Site, next_address: int) -> bool:
        name = site.statement.name
        following = self.program.statement_at(next_address) if name in PLAIN_JUMPS else None
        if not site.statement.does(Does.WAIT) and not (following and following[0] == site.address):
            self.times[self._spot] += self._weight * (self.now - self._began) / SECOND
        return super().after(site, next_address)

    def spots_in(self, loop: Loop, outline: Outline) -> set[Spot]:
        """Return the spots that are the loop's own. A subroutine may have other callers."""
        own = {place.address for place in loop.ways if not place.calls}
        returns = {outline.site(place.calls[0]).next for place in loop.ways if place.calls}
        return {
            spot
            for spot in self.times
            if (address := outline.statement_from(spot.address)) in own
            or (address in loop.addresses and not returns.isdisjoint(spot.returns))
        }

    def seconds_in(self, spots: set[Spot]) -> float:
        return sum(self.times[it] for it in spots)

    def entries_to(self, spots: set[Spot]) -> float:
        """Estimate how often the run came into those spots from outside them."""
        return sum(n for (a, b), n in self.steps.items() if b in spots and a not in spots)
