"""The machine's own clock. Time is a whole number of instants, so sums never drift."""

from fractions import Fraction
from math import lcm

from .firmware import FIRMWARES, Firmware

FRAMES_A_SECOND = 60
LINES_A_FRAME = 261
LINES_A_SECOND = FRAMES_A_SECOND * LINES_A_FRAME

SECOND = lcm(
    LINES_A_SECOND,
    *(firmware.cycles_a_second for firmware in FIRMWARES.values()),
    *(firmware.cycles_a_second_dark for firmware in FIRMWARES.values()),
)
FRAME = SECOND // FRAMES_A_SECOND
SCAN_LINE = SECOND // LINES_A_SECOND
NEVER = 1 << 200

# CPython counts fastest below 2**30.
LARGEST_GRANT_CYCLES = 1_000_000_000


def instants(seconds: float) -> int:
    """A length of time, read as the fraction it stands for: sixty times 1/60 make one second."""
    if not 0 <= seconds < float("inf"):
        raise ValueError(f"seconds must be finite and 0 or more, not {seconds}")
    return round(Fraction(seconds).limit_denominator(10**9) * SECOND)


class Clock:
    """Work is paid for by taking cycles from `left`; the processor pauses when none are left."""

    __slots__ = ("_cycle", "_firmware", "_runs_out", "_tick_zero", "left", "waiting_since")

    def __init__(self, firmware: Firmware) -> None:
        self._firmware = firmware
        self._cycle = SECOND // firmware.cycles_a_second
        self._runs_out = 0
        self._tick_zero = 0
        self.left = 0
        self.waiting_since = NEVER

    @property
    def now(self) -> int:
        return self._runs_out - self.left * self._cycle

    def grant(self, until: int, most_cycles: int) -> None:
        """Let the processor start statements before that time."""
        now = self.now
        self.waiting_since = NEVER
        self.left = min(-((now - until) // self._cycle), most_cycles)
        self._runs_out = now + self.left * self._cycle

    def interrupt(self) -> None:
        """Pause the processor after this statement, at no cost in time."""
        self.move_to(self.now)

    def move_to(self, time: int) -> None:
        self._runs_out, self.left = time, 0

    def wait(self, count: int, period: int) -> None:
        """Do nothing until `count` more frames or scan lines have begun."""
        if count > 0:
            now = self.now
            self.move_to((now // period + count) * period)
            self.waiting_since = now

    def cut_wait_short(self, time: int) -> None:
        if self.waiting_since < self.now:
            self.move_to(min(self.now, max(time, self.waiting_since)))

    def set_speed(self, picture: bool, divider: int = 1) -> None:
        """Drawing the picture takes the processor's time, so it runs faster without."""
        self.interrupt()
        rate = self._firmware.cycles_a_second if picture else self._firmware.cycles_a_second_dark
        self._cycle = SECOND // rate * divider

    def zero_ticks(self) -> None:
        self._tick_zero = self.now // FRAME * FRAME

    def ticks(self, period: int) -> int:
        return (self.now - self._tick_zero) // period % 32768
