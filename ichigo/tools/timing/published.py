"""Holds times measured on real boards. docs/timing-model.md gives the sources."""

from collections.abc import Generator
from dataclasses import asdict, dataclass
from hashlib import sha256

from ...board.clock import SECOND
from ...machine import Machine
from ...wording import tr
from ..debug.strides import Timer
from .laps import time_laps
from .look_ahead import LookAhead

_POSTED_LIFE_SHA256 = "808c4ac3720a7811db84728b8f80312f06ca5ce9faff024194d10230a24a2521"
_POSTED_LIFE_LOOP = 260
POSTED_LIFE_LAP = ("1.2.3", 40)

_PIN_LOOP = "10 OUT1,1:OUT1,0:GOTO10"
_COUNT_LOOP = "10 CLT:FOR I=1 TO 10000:A=A+1:NEXT:?TICK()"


@dataclass
class Comparison:
    """Pairs a figure published for a real board with the emulator's figure."""

    source: str
    firmware: str  # the one that we emulate for it
    unit: str
    board: float
    ours: float

    @property
    def difference(self) -> float:
        """Return how far our figure is above the board's, as a fraction of the board's."""
        return self.ours / self.board - 1

    def as_json(self) -> dict[str, object]:
        return {**asdict(self), "difference": self.difference}


def caveats() -> dict[str, str]:
    """Return a warning for each firmware whose times are estimates."""
    return {
        "1.2.3": tr("The time for 1.2.3 is an estimate, since its source is not published."),
        "1.6": tr("The time for 1.6 is an estimate, since no board's time is published."),
    }


def is_posted_life(image: bytes) -> bool:
    """Say whether the image is exactly the Life program whose lap time was published."""
    return sha256(image).hexdigest() == _POSTED_LIFE_SHA256


def published_lap(image: bytes, lap_line: int | None) -> list[tuple[str, float]]:
    """Return the firmware and seconds of each published time for that program's lap."""
    return [POSTED_LIFE_LAP] if is_posted_life(image) and lap_line == _POSTED_LIFE_LOOP else []


def estimating_lap(machine: Machine, timer: Timer) -> Generator[None, None, float | None]:
    """Time the program's first lap on firmware 1.2.3, yielding every few milliseconds.

    That is the firmware of the published Life time. Return the seconds, or None if there is no lap.
    """
    spare = machine.twin(POSTED_LIFE_LAP[0], is_spare=True)
    spare.charge({})  # the published time is BASIC's
    spare.type("RUN\n")
    yield
    report = yield from LookAhead(spare, timer).look_ahead()
    return (report.times[1] - report.times[0]) / SECOND if report and report.times[1:] else None


def _pin_loops_a_second(firmware: str) -> float:
    machine = Machine(firmware)
    machine.type(f"{_PIN_LOOP}\nRUN\n")
    machine.step(1)
    laps = time_laps(machine, machine.look.program.lines[0].start, 1, lambda _: None)
    return 1 / laps.mean_seconds


def _count_loop_ticks(firmware: str) -> int:
    machine = Machine(firmware)
    machine.type(f"{_COUNT_LOOP}\nRUN\n")
    machine.run()
    return int(machine.read_serial().split()[-2])


def compare_loops() -> dict[str, list[Comparison]]:
    """Run the two published benchmark loops, and return the comparisons by each one's listing."""
    ticks = _count_loop_ticks("1.2.3")
    return {
        _PIN_LOOP: [
            Comparison(board, firmware, "loops/s", published, _pin_loops_a_second(firmware))
            for board, firmware, published in (("1.4.1", "1.4.3", 495), ("1.5b", "1.5", 4153))
        ],
        _COUNT_LOOP: [
            Comparison(board, "1.2.3", "ticks", published, ticks)
            for board, published in (("1.2b61", 1650), ("1.2b64", 1793))
        ],
    }


def duration(seconds: float) -> str:
    """Format a time in s, ms or µs, to three figures, or to a tenth of a second from 10 s up."""
    if seconds >= 0.9995:  # or it would round to 1e+03 ms
        return tr("{seconds} s", seconds=f"{seconds:.1f}" if seconds >= 10 else f"{seconds:.2f}")
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-4 else f"{seconds * 1e6:.3g} µs"
