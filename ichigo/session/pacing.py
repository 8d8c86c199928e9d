"""Keeps the machine's clock in step with the host's."""

from ..board.clock import NEVER, SECOND, instants
from ..machine import Machine
from ..tools.debug.debugger import TIME, Debugger, Stop
from ..tools.debug.stops import BREAKPOINT, WATCH
from ..tools.debug.strides import Strides, Timer
from ..tools.timing.meter import Meter
from ..wording import tr
from .settings import FLAT_OUT

FRAME_SECONDS = 1 / 60

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 100, 1000, FLAT_OUT)
_STALL_SECONDS = 0.25  # a longer gap, as in a window drag, is not made up
_LONGEST_WORK_SECONDS = 0.015  # before keys are looked at again
_LONGEST_STRIDE_SECONDS = 2
_FASTEST_IDLE = 1000
_COUNTING_SPEED = 100


class Pacer:
    """Runs the machine a frame at a time at the chosen speed, unless it is paused."""

    def __init__(self, timer: Timer, speed: float, limit_seconds: float | None) -> None:
        self._timer = timer
        self._strides = Strides(timer, _LONGEST_STRIDE_SECONDS)
        self._limit = NEVER if limit_seconds is None else instants(limit_seconds)
        self._last = timer()
        self.speed = speed
        self.paused = False
        self.elapsed = 0.0  # the host's time that the last tick stood for

    def drive(self, machine: Machine, debugger: Debugger, meter: Meter) -> None:
        """Take the machine to run from now on, with its debugger and its meter."""
        self._machine = machine
        self._debugger = debugger
        self._meter = meter

    @property
    def label(self) -> str:
        """The speed as its button shows it."""
        return tr("max") if self.speed == FLAT_OUT else f"×{self.speed:g}"

    @property
    def time_is_up(self) -> bool:
        """Whether the machine has reached the run's limit of emulated time."""
        return self._machine.look.now >= self._limit

    def faster(self) -> None:
        self.speed = next((it for it in SPEEDS if it > self.speed), self.speed)

    def slower(self) -> None:
        self.speed = next((it for it in reversed(SPEEDS) if it < self.speed), self.speed)

    def real_speed(self) -> None:
        """Go back to the board's own speed."""
        self.speed = 1

    def tick(self, idle: bool = True) -> Stop | None:
        """Run the machine for the host's time since the last call. A stop pauses it."""
        now = self._timer()
        elapsed = now - self._last
        self._last = now
        self.elapsed = elapsed = FRAME_SECONDS if elapsed > _STALL_SECONDS else elapsed
        if self.paused:
            return None
        start = self._machine.look.now
        self._strides.begin(start, _LONGEST_WORK_SECONDS)
        # Flat out is bounded too, or one WAIT after another would soon take the clock to years.
        # At first the look-ahead has to keep up, to count the laps that pass meanwhile.
        fastest = _COUNTING_SPEED if self._meter.is_looking_ahead and self._limit == NEVER else 1e7
        stop = self._run(start + int(elapsed * min(self.speed, fastest) * SECOND), idle=False)
        if idle and not stop and self._machine.waiting_for:
            hurry = self.speed != FLAT_OUT or self._limit != NEVER
            speed = min(self.speed, _FASTEST_IDLE) if hurry else 1
            stop = self._run(start + int(elapsed * speed * SECOND), idle=True)
        self.paused = stop is not None
        return stop

    def spare_seconds(self, frame_seconds: float = FRAME_SECONDS) -> float:
        """Return how long a view may sleep before the next frame."""
        if self.speed == FLAT_OUT and not self.paused and not self._machine.waiting_for:
            return 0
        return max(self._last + frame_seconds - self._timer(), 0)

    def _run(self, until: int, idle: bool) -> Stop | None:
        until, stop = min(until, self._limit), None
        while not stop or (
            stop.reason == TIME and self._machine.look.now < until and self._strides.has_time
        ):
            self._meter.begin_slice(is_flat_out=self.speed > _COUNTING_SPEED)
            stop = self._debugger.run_until(
                until, idle, governor=self._strides.next, errors_stop=False
            )
            self._meter.end_slice()
            if self._meter.is_looking_ahead and self.speed > _COUNTING_SPEED:
                break
        return stop if stop.reason in (BREAKPOINT, WATCH) else None
