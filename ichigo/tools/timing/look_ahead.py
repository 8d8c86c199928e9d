"""Runs ahead on a spare machine to find a program's main loop, a few milliseconds at a time."""

from collections.abc import Generator
from typing import NamedTuple

from ...basic.probe import Focus, Probe
from ...basic.site import Site
from ...board.clock import instants
from ...machine import Machine
from ..debug.strides import Strides, Timer
from .laps import MainLoopFinder

_FURTHEST = instants(600)
_ENOUGH_STATEMENTS = 40_000
_MOST_TURNS = 150  # for each half of the work
_TURN_SECONDS = 0.003


class LoopReport(NamedTuple):
    """Says where a program's main loop starts, and when the spare machine got there."""

    start: int  # the address of the main loop's first statement
    times: list[int]  # when it is reached, from where it set out to at least a lap on
    is_whole: bool  # they reach as far as the real machine has got


class _Laps(Probe):
    def __init__(self, machine: Machine, start: int) -> None:
        self._look, self._start = machine.look, start
        self.focus = Focus(addresses=frozenset((start,)))
        self.times: list[int] = []

    def before(self, site: Site) -> bool:
        if site.address == self._start:
            self.times.append(self._look.processor_time)
        return False


class LookAhead:
    """Finds a machine's main loop by running a spare copy of it."""

    def __init__(self, machine: Machine, timer: Timer) -> None:
        self._real = machine
        self._spare = machine.twin(is_spare=True)
        self._strides = Strides(timer, 2)

    def look_ahead(self) -> Generator[None, None, LoopReport | None]:
        """Find and time the main loop, yielding between turns, and return a report or None.

        The copy starts from where the real machine is at the first turn. No key is pressed.
        """
        spare, snapshot = self._spare, self._real.snapshot()
        spare.restore(snapshot)
        until, finder = spare.look.now + _FURTHEST, MainLoopFinder(spare, _ENOUGH_STATEMENTS)
        for _ in range(_MOST_TURNS):
            if not self._take_turn(until, finder) or finder.is_sure:
                break
            yield
        if (start := finder.start(has_ended=bool(spare.waiting_for))) is None:
            return None
        spare.restore(snapshot)
        laps = _Laps(spare, start)
        for _ in range(_MOST_TURNS):
            goal = self._real.look.processor_time + 1 if len(laps.times) > 1 else until
            if not self._take_turn(goal, laps):
                break
            yield
        is_whole = spare.look.now >= self._real.look.now or bool(spare.waiting_for)
        return LoopReport(start, laps.times, is_whole)

    def _take_turn(self, until: int, probe: Probe) -> bool:
        """Run the spare machine for a moment, and return whether there is more to do."""
        self._strides.begin(self._spare.look.now, _TURN_SECONDS)
        return self._spare.history.run(until, probe=probe, governor=self._strides.next)
