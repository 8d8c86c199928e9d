"""Cuts a run into pieces that each take the host a few milliseconds, whatever the program."""

import math
from collections.abc import Callable

from ...board.clock import instants

Timer = Callable[[], float]  # the host's seconds

_TOO_LONG_SECONDS, _TOO_SHORT_SECONDS = 0.006, 0.002
_SHORTEST, _FIRST = instants(0.005), instants(0.1)


class Strides:
    """Chooses how much emulated time to run at once, from how long the last piece took."""

    def __init__(self, timer: Timer, longest_seconds: float) -> None:
        self._timer = timer
        self._longest = instants(longest_seconds)
        self._stride = _FIRST
        self.begin(0)

    @property
    def has_time(self) -> bool:
        """Whether the run had some of the host's time left when its last piece ended."""
        return self.host_time <= self._deadline

    def begin(self, now: int, host_seconds: float = math.inf) -> None:
        """Start a run that may take that long. The time since the last one was not its work."""
        self._now = now
        self.host_time = self._timer()
        self._deadline = self.host_time + host_seconds

    def next(self, now: int) -> int:
        """Return the emulated time to give the next piece, or 0 if the run's time is up."""
        host_time = self._timer()
        took = host_time - self.host_time
        covered = now - self._now
        self._now = now
        self.host_time = host_time
        if took > _TOO_LONG_SECONDS:
            divisor = 2 if took < 4 * _TOO_LONG_SECONDS else 16
            self._stride = max(self._stride // divisor, _SHORTEST)
        elif took < _TOO_SHORT_SECONDS and 2 * covered > self._stride:
            self._stride = min(2 * self._stride, self._longest)
        return self._stride if self.has_time else 0
