"""Decides what a machine remembers: keyframes close enough to go back quickly, in bounded memory.

The host's time decides only where keyframes fall, which changes no result.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from ...basic.scheduler import Governor
from ...board.clock import instants
from ...machine import Machine
from .strides import Strides, Timer

LIMIT_BYTES = 48_000_000
PROMISED_SECONDS = 600
_WORK_A_KEYFRAME_SECONDS = 0.004  # the host's: about what a replay then has to repeat
_LONGEST_STRIDE_SECONDS = 40


class Timeline:
    """Adds keyframes to a machine's history as it runs, and drops some when memory is short."""

    def __init__(self, machine: Machine, timer: Timer) -> None:
        self._history, self._look, self._timer = machine.history, machine.look, timer
        self._strides = Strides(timer, _LONGEST_STRIDE_SECONDS)
        self._work = self._counted_until = 0.0
        self._history.begin(self)

    @contextmanager
    def running(self) -> Iterator[Governor]:
        """Give the governor for one run, which adds keyframes as the run goes on."""
        self._strides.begin(self._look.now)
        self._counted_until = self._strides.host_time
        yield self._govern
        self.consider_keyframe()

    def consider_keyframe(self) -> None:
        """Add a keyframe if the host has done enough work since the last one."""
        host_time = self._timer()
        self._work += host_time - self._counted_until
        self._counted_until = host_time
        if self._work > _WORK_A_KEYFRAME_SECONDS and self._history.add_keyframe():
            self._work = 0
            if self._history.size > LIMIT_BYTES:
                self._make_room()

    def _govern(self, now: int) -> int:
        self.consider_keyframe()
        return self._strides.next(now)

    def _make_room(self) -> None:
        """Drop keyframes, the oldest first.

        Those of the promised time are thinned out instead, if that is enough.
        """
        history = self._history
        if history.moment < history.end:  # we may be on our way to the oldest, so it has to stay
            history.keep_only(history.keyframes[::2])
            return
        promised, target = instants(PROMISED_SECONDS), 0.9 * LIMIT_BYTES
        horizon = history.moment.time - promised
        while history.size > target and len(keyframes := history.keyframes) > 1:
            tenth = max(len(keyframes) // 10, 1)
            if old := sum(it.moment.time <= horizon for it in keyframes[1 : tenth + 1]):
                history.keep_only(keyframes[old:])
                continue
            # The first in each equal stretch of time, so that no gap grows long.
            stretch = promised // max(len(keyframes) // 2, 1)
            even = {it.moment.time // stretch: it for it in reversed(keyframes)}
            is_enough = len(even) < len(keyframes)
            history.keep_only([*even.values()][::-1] if is_enough else keyframes[tenth:])
