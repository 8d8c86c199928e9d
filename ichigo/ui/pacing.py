"""Keeps the machine's clock in step with the host's."""

import math
import time

from ..board.clock import NEVER, SECOND, instants
from ..machine import Machine

FLAT_OUT = math.inf
FRAME_SECONDS = 1 / 60

_SPEEDS = (0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 100, 1000, FLAT_OUT)
_STALL_SECONDS = 0.25  # a longer gap, as in a window drag, is not made up
_LONGEST_WORK_SECONDS = 0.03  # before keys are looked at again
_FASTEST_IDLE = 1000


class Pacer:
    def __init__(self, machine: Machine, speed: float, limit_seconds: float | None) -> None:
        self._machine = machine
        self._limit = NEVER if limit_seconds is None else instants(limit_seconds)
        self._last = time.monotonic()
        self.speed = speed
        self.paused = False

    @property
    def time_is_up(self) -> bool:
        return self._machine.scheduler.now >= self._limit

    @property
    def label(self) -> str:
        return "paused" if self.paused else "max" if self.speed == FLAT_OUT else f"x{self.speed:g}"

    def faster(self) -> None:
        self.speed = next((it for it in _SPEEDS if it > self.speed), self.speed)

    def slower(self) -> None:
        self.speed = next((it for it in reversed(_SPEEDS) if it < self.speed), self.speed)

    def real_speed(self) -> None:
        self.speed = 1

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def tick(self, idle: bool = True) -> float:
        """Run the machine for the host's time since the last call, and return that time."""
        now = time.monotonic()
        elapsed, self._last = now - self._last, now
        elapsed = FRAME_SECONDS if elapsed > _STALL_SECONDS else elapsed
        if self.paused:
            return elapsed
        scheduler = self._machine.scheduler
        start, deadline = scheduler.now, now + _LONGEST_WORK_SECONDS
        # Flat out is bounded too, or one WAIT after another would soon take the clock to years.
        due = self._after(start, elapsed * min(self.speed, 1e7))
        scheduler.run(due, must_stop=lambda: time.monotonic() > deadline)
        if idle and self._machine.waiting_for:
            hurry = self.speed != FLAT_OUT or self._limit != NEVER
            due = self._after(start, elapsed * (min(self.speed, _FASTEST_IDLE) if hurry else 1))
            scheduler.run(max(due, scheduler.now), idle=True)
        return elapsed

    def spare_seconds(self) -> float:
        """How long a view may sleep before the next frame."""
        if self.speed == FLAT_OUT and not self.paused and not self._machine.waiting_for:
            return 0
        return max(self._last + FRAME_SECONDS - time.monotonic(), 0)

    def _after(self, start: int, seconds: float) -> int:
        return min(start + int(seconds * SECOND), self._limit)
