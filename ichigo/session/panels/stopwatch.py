"""The laps of the running program, in words and bars, beside any published time."""

import re
from collections.abc import Generator
from typing import NamedTuple

from ...tools.debug.strides import Timer
from ...tools.timing.meter import Reading
from ...tools.timing.published import (
    POSTED_LIFE_LAP,
    caveats,
    duration,
    estimating_lap,
    is_posted_life,
)
from ...wording import tr
from ..debugging import Debugging
from ..runner import Runner

WATCHABLE_SPEED = 100
_SHORTEST_SECONDS = 0.1  # of a run that is worth timing
_SMALLEST_SIZE = 128
_WAITS = re.compile(rb"WAIT|INPUT|GOTO", re.IGNORECASE)


class LapBar(NamedTuple):
    """One labelled bar of the stopwatch."""

    label: str
    filled: float  # shares of the longest bar
    length: float
    is_published: bool = False


class Times(NamedTuple):
    """What the stopwatch shows."""

    headline: str
    bars: list[LapBar]
    caveat: str
    has_published_time: bool


class StopwatchPanel:
    """The stopwatch, which times the program's laps and compares the Life post's with its own."""

    def __init__(self, runner: Runner, debugging: Debugging, timer: Timer) -> None:
        self._debugging = debugging
        self._runner = runner
        self._timer = timer
        self._estimating: Generator[None, None, None] | None = None
        self._estimate: float | None = None

    def tick(self) -> None:
        """Work a little more on the estimate of a generation's time, if one is under way."""
        if self._estimating:
            next(self._estimating, None)

    def show(self) -> Times | None:
        """Return the times to show, or None while there is nothing to say."""
        look, reading = self._runner.machine.look, self._runner.meter.reading()
        is_the_post = is_posted_life(look.program.image)
        if is_the_post:
            self._estimating = self._estimating or self._estimating_generation()
        elif not reading or not self._is_worth_timing(reading):
            return None
        return Times(
            _headline(reading, is_the_post, look.firmware.name),
            _bars(reading, is_the_post, self._estimate, look.firmware.name),
            caveats().get(look.firmware.name, ""),
            is_the_post,
        )

    def _is_worth_timing(self, reading: Reading) -> bool:
        """Say whether to show this run's time.

        A first lesson's few lines that loop or wait get none, unless Debug is on.
        """
        program = self._runner.machine.look.program
        if program.size < _SMALLEST_SIZE and not self._debugging.is_on:
            waits = _WAITS.search(program.image[: program.size])
            return reading.line is None and not waits and reading.run_seconds >= 1
        return reading.line is not None or reading.run_seconds >= _SHORTEST_SECONDS

    def _estimating_generation(self) -> Generator[None, None, None]:
        self._estimate = yield from estimating_lap(self._runner.machine, self._timer)

    def run_as_published(self) -> None:
        """Run the program on the Life post's firmware, at the board's own speed."""
        if self._runner.machine.look.firmware.name != POSTED_LIFE_LAP[0]:
            self._runner.restart(POSTED_LIFE_LAP[0])
        self._runner.pacer.real_speed()
        self._runner.run()

    def speed_up(self) -> None:
        """Run at WATCHABLE_SPEED, and start the program if it is not running."""
        runner = self._runner
        runner.pacer.speed = WATCHABLE_SPEED
        runner.resume()
        if not runner.machine.look.is_running:
            runner.run()


def _headline(reading: Reading | None, is_the_post: bool, own_firmware: str) -> str:
    if not reading or (is_the_post and reading.line is None):
        return tr("The time of one generation")
    if reading.line is None:
        return tr("Run time: {time}", time=duration(reading.run_seconds))
    time = duration(reading.last_seconds) if reading.last_seconds else "…"
    laps, last = tr("Laps: {count}", count=reading.laps), tr("Last lap: {time}", time=time)
    if is_the_post:
        laps = tr("Generation {count}", count=reading.laps)
        last = tr("{time} on firmware {name}", time=time, name=own_firmware)
    return last if reading.laps is None else f"{laps}     {last}"


def _bars(
    reading: Reading | None, is_the_post: bool, estimate: float | None, own_firmware: str
) -> list[LapBar]:
    """Put this lap, and for the post its published time and our estimate, on the same scale."""
    firmware, published = POSTED_LIFE_LAP if is_the_post else ("", 0)
    expected = (reading and reading.expected_seconds) or 0
    scale, bars = max(expected, published), []
    if reading and expected:
        time = duration(reading.this_seconds)
        label = tr("this lap, from line {line}: {time}", line=reading.line, time=time)
        if is_the_post:
            label = tr("this generation, on firmware {name}: {time}", name=own_firmware, time=time)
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
