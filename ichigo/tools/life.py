"""Runs a Life listing a generation at a time."""

from ..basic.probe import Focus, Probe
from ..basic.site import Site
from ..board.clock import NEVER, instants
from ..board.memory import SCREEN
from ..board.screen import FULL_HEIGHT, FULL_WIDTH
from ..files.listing import Listing
from ..files.patterns import Pattern
from ..machine import Machine
from .timing.laps import find_main_loop

_MOST_LAPS_TO_SHOW = 3
_LOOKING_SECONDS = 600


class NotLife(Exception):
    """The listing does not behave as a Life program does."""


class _Lap(Probe):
    def __init__(self, address: int) -> None:
        self._address = address
        self.focus = Focus(addresses=frozenset((address,)))

    def after(self, site: Site, next_address: int) -> bool:
        return site.address == self._address


class Generations:
    """Runs a Life listing from one generation to the next.

    A generation is a lap of the main loop, counted from the lap that shows the pattern.
    """

    def __init__(self, machine: Machine, listing: Listing, seconds: float | None) -> None:
        spare = Machine(machine.look.firmware.name)
        spare.install(listing)
        spare.type("RUN\n")
        loop = find_main_loop(spare, _LOOKING_SECONDS, lambda _: None)
        if loop is None or spare.waiting_for:
            raise NotLife(spare.error or "it has no loop that repeats for each generation")
        self._machine, self._lap = machine, _Lap(loop)
        self._until = instants(seconds) if seconds else NEVER

    def start(self, pattern: Pattern) -> bool:
        """RUN until the pattern is on the screen. Return False if time ran out first."""
        self._machine.type("RUN\n")
        if any(self.next() and self._shows(pattern) for _ in range(_MOST_LAPS_TO_SHOW)):
            return True
        if self._machine.look.now < self._until:
            raise NotLife("it never shows the pattern at the start of its main loop")
        return False

    def next(self) -> bool:
        """Run one more generation, and return whether it was completed."""
        return self._machine.history.run(self._until, probe=self._lap)

    def _shows(self, pattern: Pattern) -> bool:
        cells = self._machine.peek(SCREEN, FULL_WIDTH * FULL_HEIGHT)
        alive = {
            divmod(at, FULL_WIDTH)[::-1] for at, code in enumerate(cells) if code not in b"\0 "
        }
        return alive == pattern.centred()
