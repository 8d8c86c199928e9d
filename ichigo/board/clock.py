"""The machine's own clock. Time is a whole number of instants, so sums never drift."""

from fractions import Fraction
from math import lcm

from .component import Component
from .firmware import FIRMWARES, Firmware, Rate

FRAMES_A_SECOND = 60
LINES_A_FRAME = 261
LINES_A_SECOND = FRAMES_A_SECOND * LINES_A_FRAME

SECOND = lcm(
    LINES_A_SECOND, *(rate for it in FIRMWARES.values() for rate in (*it.basic_rate, *it.chip_rate))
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


class Clock(Component):
    """Work is paid for by taking cycles from `left`; the processor pauses when none are left.

    Frames, scan lines and sound follow `own_time`, which VIDEO 0's divider slows down.
    """

    STATE = (
        *("left", "_runs_out", "_cycle", "_picture", "waiting_since"),
        *("divider", "_origin", "_tick_zero"),
    )
    __slots__ = ("_firmware", "held_ticks", *STATE)

    def __init__(self, firmware: Firmware) -> None:
        self._firmware = firmware
        self._runs_out = self.left = self._cycle = 0
        self._origin = self._tick_zero = 0
        self.divider = 1
        self.held_ticks: int | None = None  # what TICK gives, in a trial that must ignore the time
        self.waiting_since = NEVER
        self.set_speed(picture=True)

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

    def pause_by(self, time: int) -> None:
        """Make sure that no statement starts at or after that time without a pause first."""
        if time < self._runs_out:
            self.interrupt()

    def move_to(self, time: int) -> None:
        self._runs_out, self.left = time, 0

    def own_time(self, time: int) -> int:
        return (time - self._origin) // self.divider

    def real_time(self, own_time: int) -> int:
        return self._origin + own_time * self.divider

    def wait(self, count: int, period: int) -> None:
        """Do nothing until `count` more frames or scan lines have begun."""
        if count <= 0:
            return
        left, cycle, period = self.left, self._cycle, period * self.divider
        now = self._runs_out - left * cycle
        length = count * period - (now - self._origin) % period
        cycles, odd = divmod(-length, cycle)
        if (left := left + cycles) > 0:  # nothing from outside can come first, so the grant goes on
            self.left = left
            self._runs_out -= odd
        else:
            self.move_to(now + length)
            self.waiting_since = now

    def run_machine_code(self, cycles: int) -> None:
        """It runs at the chip's speed, whatever the interpreter's."""
        self.move_to(self.now + cycles * self._length_of_cycle(self._firmware.chip_rate))

    def cut_wait_short(self, time: int) -> None:
        if self.waiting_since < self.now:
            self.move_to(min(self.now, max(time, self.waiting_since)))

    def set_speed(self, picture: bool, divider: int = 1) -> None:
        self.interrupt()
        self._origin = self.now - self.own_time(self.now) * divider
        self._picture, self.divider = picture, divider
        self._cycle = self._length_of_cycle(self._firmware.basic_rate)

    def zero_ticks(self) -> None:
        self._tick_zero = self.own_time(self.now) // FRAME * FRAME

    def ticks(self, period: int) -> int:
        if self.held_ticks is not None:
            return self.held_ticks
        return (self.own_time(self.now) - self._tick_zero) // period % 32768

    def _length_of_cycle(self, rate: Rate) -> int:
        return SECOND // (rate.lit if self._picture else rate.dark) * self.divider
