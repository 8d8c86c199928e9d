"""The machine's own clock. Time is a whole number of instants, so sums never drift."""

from fractions import Fraction
from math import lcm

from .component import Component
from .firmware import FIRMWARES, Firmware, Rate

FRAMES_A_SECOND = 60
LINES_A_FRAME = 261
LINES_A_SECOND = FRAMES_A_SECOND * LINES_A_FRAME

SECOND = lcm(
    LINES_A_SECOND, *(rate for it in FIRMWARES.values() for rate in (*it.basic_rate, *it.code_rate))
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
        *("left", "_runs_out", "cycle", "_picture", "_waiting_since"),
        *("divider", "_origin", "_tick_zero", "_line_zero", "_frame_end"),
    )
    __slots__ = ("_firmware", "held_ticks", "waited", *STATE)

    def __init__(self, firmware: Firmware) -> None:
        self._firmware = firmware
        self._runs_out = self.left = self.cycle = 0
        self._origin = self._tick_zero = self._line_zero = 0
        self._frame_end = FRAME  # the first since the last wait. The board sets a flag then
        self.divider = 1
        self.held_ticks: int | None = None  # what TICK gives, in a trial that must ignore the time
        self.waited = 0  # in all: for a stopwatch, and no part of the state
        self._waiting_since = NEVER
        self.set_speed(1)

    @property
    def now(self) -> int:
        return self._runs_out - self.left * self.cycle

    def grant(self, until: int, most_cycles: int) -> None:
        """Let the processor start statements before that time."""
        now = self.now
        self._waiting_since = NEVER
        self.left = min(-((now - until) // self.cycle), most_cycles)
        self._runs_out = now + self.left * self.cycle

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

    def wait(self, frames: int) -> None:
        """Wait for that many frames to end. One that has ended since the last wait is the first."""
        if frames > 0:
            now, frame = self._runs_out - self.left * self.cycle, FRAME * self.divider
            first = self._frame_end if self._firmware.follows_frames else now + frame
            if first < now:
                first = now - (now - first) % frame
            self._frame_end = first + frames * frame
            self._pass(now, self._frame_end - frame)

    def wait_lines(self, count: int) -> None:
        self._line_zero = self._latest(SCAN_LINE)
        self._pass(self.now, self.real_time(self._line_zero + count * SCAN_LINE))

    def forget_frames(self) -> None:
        """Let no frame that has already ended count towards the next wait."""
        self._frame_end = self.real_time(self._latest(FRAME) + FRAME)

    def start_frame(self) -> None:
        """Start the picture afresh, which zeroes TICK()."""
        if self._firmware.follows_frames:
            self._tick_zero = self.own_time(self.now)
            self.forget_frames()

    def run_machine_code(self, count: int) -> None:
        """Pay for that many instructions, at the chip's speed, whatever the interpreter's."""
        self.move_to(self.now + count * self._length_of_cycle(self._firmware.code_rate))

    def cut_wait_short(self, time: int) -> None:
        if self._waiting_since < self.now:
            self.move_to(min(self.now, max(time, self._waiting_since)))
            self._tick_zero = min(self._tick_zero, self._latest(FRAME))  # if its end zeroes TICK

    def set_speed(self, picture: int, divider: int = 1) -> None:
        """Run as the board does with that picture: 0 is none, and 1-4 have ever larger letters."""
        self.interrupt()
        frame_end = self.own_time(self._frame_end)
        self._origin = self.now - self.own_time(self.now) * divider
        self._picture, self.divider = picture, divider
        self._frame_end = self.real_time(frame_end)
        self.cycle = self._length_of_cycle(self._firmware.basic_rate)

    def zero_ticks(self) -> None:
        self._tick_zero, self._line_zero = self._latest(FRAME), self._latest(SCAN_LINE)

    def ticks(self, period: int) -> int:
        if self.held_ticks is not None:
            return self.held_ticks
        zero = self._tick_zero if period == FRAME else self._line_zero
        return (self.own_time(self.now) - zero) // period % 32768

    def _latest(self, period: int) -> int:
        """Return the own time at which this frame or scan line began."""
        now = self.own_time(self.now)
        return now - (now - self._tick_zero) % period

    def _pass(self, now: int, end: int) -> None:
        if (length := end - now) > 0:
            self.waited += length
            cycles, odd = divmod(-length, self.cycle)
            if (left := self.left + cycles) > 0:  # nothing from outside can come first
                self.left = left
                self._runs_out -= odd
            else:
                self.move_to(end)
                self._waiting_since = now

    def _length_of_cycle(self, rate: Rate) -> int:
        if not self._picture:
            return SECOND // rate.dark * self.divider
        return SECOND * 100 // (rate.lit * self._firmware.enlarged_percent[self._picture - 1])
