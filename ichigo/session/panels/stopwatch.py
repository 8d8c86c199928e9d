"""The laps of the running program, in words and bars, beside any published time."""

from collections.abc import Generator
from typing import NamedTuple

from ...tools.debug.strides import Timer
from ...tools.timing.meter import Reading
from ...tools.timing.published import (
    ESTIMATED_FIRMWARE,
    POSTED_LIFE_LAP,
    caveat,
    duration,
    estimating_lap,
    is_posted_life,
)
from ...wording import tr
from ..runner import Runner

WATCHABLE_SPEED = 100
_SHORTEST_SECONDS = 0.1  # of a run that is worth timing


class LapBar(NamedTuple):
    label: str
    filled: float  # shares of the longest bar
    length: float
    is_published: bool = False


class Times(NamedTuple):
    headline: str
    bars: list[LapBar]
    caveat: str
    has_published_time: bool


class StopwatchPanel:
    def __init__(self, runner: Runner, timer: Timer) -> None:
        self._runner = runner
        self._timer = timer
        self._estimating: Generator[None, None, None] | None = None
        self._estimate: float | None = None

    def tick(self) -> None:
        if self._estimating:
            next(self._estimating, None)

    def show(self) -> Times | None:
        """Return None while it has nothing to say."""
        look, reading = self._runner.machine.look, self._runner.meter.reading()
        is_the_post = is_posted_life(look.program.image)
        if is_the_post:
            self._estimating = self._estimating or self._estimating_generation()
        elif not reading or (reading.line is None and reading.run_seconds < _SHORTEST_SECONDS):
            return None
        return Times(
            _headline(reading, is_the_post),
            _bars(reading, is_the_post, self._estimate),
            caveat() if look.firmware.name == ESTIMATED_FIRMWARE else "",
            is_the_post,
        )

    def _estimating_generation(self) -> Generator[None, None, None]:
        self._estimate = yield from estimating_lap(self._runner.machine, self._timer)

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


def _headline(reading: Reading | None, is_the_post: bool) -> str:
    if not reading or (is_the_post and reading.line is None):
        return tr("The time of one generation")
    if reading.line is None:
        return tr("Run time: {time}", time=duration(reading.run_seconds))
    time = duration(reading.last_seconds) if reading.last_seconds else "…"
    laps, last = tr("Laps: {count}", count=reading.laps), tr("Last lap: {time}", time=time)
    if is_the_post:
        laps = tr("Generation {count}", count=reading.laps)
        last = tr("The last took {time}", time=time)
    return last if reading.laps is None else f"{laps}     {last}"


def _bars(reading: Reading | None, is_the_post: bool, estimate: float | None) -> list[LapBar]:
    """Put this lap, and for the post its published time and our estimate, on the same scale."""
    firmware, published = POSTED_LIFE_LAP if is_the_post else ("", 0)
    expected = (reading and reading.expected_seconds) or 0
    scale, bars = max(expected, published), []
    if reading and expected:
        time = duration(reading.this_seconds)
        label = tr("this lap, from line {line}: {time}", line=reading.line, time=time)
        if is_the_post:
            label = tr("this generation: {time}", time=time)
        filled = round(min(reading.this_seconds, expected) / scale, 3)
        bars.append(LapBar(label, filled, expected / scale))
    if published:
        time, share = duration(estimate) if estimate else "…", (estimate or 0) / scale
        label = tr("our estimate for firmware {name}: {time}", name=firmware, time=time)
        bars.append(LapBar(label, share, share, is_published=True))
        label = tr(
            "published for firmware {name}: about {seconds} s", name=firmware, seconds=published
        )
        bars.append(LapBar(label, published / scale, published / scale, is_published=True))
    return bars
