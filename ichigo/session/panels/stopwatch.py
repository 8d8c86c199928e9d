"""The laps of the running program, in words and bars, beside any published time."""

from typing import NamedTuple

from ...tools.timing.meter import Reading
from ...tools.timing.published import (
    ESTIMATED_FIRMWARE,
    POSTED_LIFE_LAP,
    caveat,
    duration,
    is_posted_life,
)
from ...wording import tr
from ..runner import Runner

WATCHABLE_SPEED = 100


class LapBar(NamedTuple):
    label: str
    filled: float  # shares of the longest bar
    length: float
    is_published: bool = False


class Times(NamedTuple):
    headline: str
    is_timing: bool
    bars: list[LapBar]
    caveat: str
    has_published_time: bool


class StopwatchPanel:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def show(self) -> Times:
        look, reading = self._runner.machine.look, self._runner.meter.reading()
        is_the_post = is_posted_life(look.program.image)
        return Times(
            _headline(reading),
            reading is not None,
            _bars(reading, is_the_post),
            caveat() if look.firmware.name == ESTIMATED_FIRMWARE else "",
            is_the_post,
        )

    def run_as_published(self) -> None:
        if self._runner.machine.look.firmware.name != POSTED_LIFE_LAP[0]:
            self._runner.restart(POSTED_LIFE_LAP[0])
        self._runner.pacer.real_speed()
        self._runner.run()

    def speed_up(self) -> None:
        runner = self._runner
        runner.pacer.speed = max(runner.pacer.speed, WATCHABLE_SPEED)
        runner.resume()
        if not runner.machine.look.is_running:
            runner.run()


def _headline(reading: Reading | None) -> str:
    if not reading:
        return tr("Run a program to time it.")
    if reading.line is None:
        return tr("Run time: {time}", time=duration(reading.run_seconds))
    time = duration(reading.last_seconds) if reading.last_seconds else "…"
    last = tr("Last lap: {time}", time=time)
    return last if reading.laps is None else f"{tr('Laps: {count}', count=reading.laps)}     {last}"


def _bars(reading: Reading | None, is_the_post: bool) -> list[LapBar]:
    """Put this lap and any published one on the same scale."""
    firmware, published = POSTED_LIFE_LAP if is_the_post else ("", 0)
    expected = (reading and reading.expected_seconds) or 0
    scale, bars = max(expected, published), []
    if reading and expected:
        time = duration(reading.this_seconds)
        label = tr("this lap, from line {line}: {time}", line=reading.line, time=time)
        filled = round(min(reading.this_seconds, expected) / scale, 3)
        bars.append(LapBar(label, filled, expected / scale))
    if published:
        label = tr(
            "published for firmware {name}: about {seconds} s", name=firmware, seconds=published
        )
        bars.append(LapBar(label, published / scale, published / scale, is_published=True))
    return bars
