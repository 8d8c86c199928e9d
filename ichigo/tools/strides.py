"""Cuts a run into pieces that each take the host a few milliseconds, whatever the program."""

from collections.abc import Callable

from ..board.clock import instants

Timer = Callable[[], float]  # the host's seconds

_TOO_LONG_SECONDS, _TOO_SHORT_SECONDS = 0.006, 0.002
_SHORTEST, _FIRST = instants(0.005), instants(0.1)


class Strides:
    def __init__(self, timer: Timer, longest_seconds: float) -> None:
        self._timer, self._longest = timer, instants(longest_seconds)
        self._stride = _FIRST
        self.begin(0)

    def begin(self, now: int) -> None:
        """A run starts; the time since the last one was not its work."""
        self._now, self.host_time = now, self._timer()

    def next(self, now: int) -> int:
        """The emulated time to give the next piece."""
        host_time = self._timer()
        took, covered = host_time - self.host_time, now - self._now
        self._now, self.host_time = now, host_time
        if took > _TOO_LONG_SECONDS:
            self._stride = max(
                self._stride // (2 if took < 4 * _TOO_LONG_SECONDS else 16), _SHORTEST
            )
        elif took < _TOO_SHORT_SECONDS and 2 * covered > self._stride:
            self._stride = min(2 * self._stride, self._longest)
        return self._stride
