"""The meter's reading, in words and bars."""

from typing import TYPE_CHECKING, NamedTuple

from ..tools.published import ESTIMATED_FIRMWARE, POSTED_LIFE_LAP, caveat, duration, is_posted_life
from ..wording import tr

if TYPE_CHECKING:
    from .session import Session

WATCHABLE_SPEED = 100


class Bar(NamedTuple):
    label: str
    filled: float  # shares of the longest bar
    length: float
    is_published: bool = False


class Stopwatch:
    def __init__(self, session: "Session") -> None:
        self._session = session

    @property
    def has_published_time(self) -> bool:
        return is_posted_life(self._session.machine.look.program.image)

    def caveat(self) -> str:
        return caveat() if self._session.machine.look.firmware.name == ESTIMATED_FIRMWARE else ""

    def headline(self) -> str:
        reading = self._session.meter.reading()
        if not reading:
            return tr("Run a program to time it.")
        if reading.line is None:
            return tr("Run time: {time}", time=duration(reading.run_seconds))
        laps = "" if reading.laps is None else tr("Laps: {count}", count=reading.laps)
        last = tr(
            "Last lap: {time}", time=duration(reading.last_seconds) if reading.last_seconds else "…"
        )
        return "     ".join(filter(None, (laps, last)))

    def bars(self) -> list[Bar]:
        """This lap, and any published one, on the same scale."""
        reading, bars = self._session.meter.reading(), []
        firmware, published = POSTED_LIFE_LAP if self.has_published_time else ("", 0)
        expected = (reading and reading.expected_seconds) or 0
        scale = max(expected, published)
        if reading and expected:
            label = tr(
                "this lap, from line {line}: {time}",
                line=reading.line,
                time=duration(reading.this_seconds),
            )
            bars.append(
                Bar(label, round(min(reading.this_seconds, expected) / scale, 3), expected / scale)
            )
        if published:
            label = tr(
                "published for firmware {name}: about {seconds} s", name=firmware, seconds=published
            )
            bars.append(Bar(label, published / scale, published / scale, is_published=True))
        return bars

    def run_as_published(self) -> None:
        self._session.change_firmware(POSTED_LIFE_LAP[0])
        self._session.pacer.real_speed()
        self._session.run()

    def speed_up(self) -> None:
        pacer = self._session.pacer
        pacer.speed = max(pacer.speed, WATCHABLE_SPEED)
        if not self._session.machine.look.is_running:
            self._session.run()
        pacer.paused = False
