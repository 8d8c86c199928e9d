"""The speaker: one square wave, playing in the background on the machine's clock."""

from collections import deque
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from .clock import FRAME, NEVER, SECOND, Clock
from .component import Component
from .memory import Memory
from .tune import PERIOD_1_HZ, Tune, TuneNote

_UNREAD_LIMIT = 20_000


class Tone(NamedTuple):
    """From this time on the speaker sounds this pitch; 0 Hz is silence."""

    seconds: float
    hertz: float
    channel: int = 0  # the board's own; a device's are from 1
    wave: int = 0  # as PanCake numbers them


class Sound(Component):
    STATE = ("_tune", "_period", "_hertz", "_due", "next_change", "playing", "_others")
    is_busy = False

    def __init__(self, memory: Memory, clock: Clock) -> None:
        self._memory = memory
        self._clock = clock
        self._tune: Tune | None = None
        self._period = 0
        self._hertz = 0.0
        self._due: int | None = None  # the next change, in the board's own time
        self.next_change = NEVER
        self.playing = False
        self.latest_tempo = 0  # what TEMPO was given: for a comparison, and no part of the state
        self._others: dict[int, Tone] = {}  # the latest of each device's channel
        self._tones: deque[Tone] = deque(maxlen=_UNREAD_LIMIT)

    def beep(self, period: int = 10, frames: int = 3) -> None:
        """With 0 frames it sounds until something else does."""
        now, sounds = self._clock.now, period > 0 and frames >= 0
        goes_on = sounds and period == self._period and now < self.next_change and not self._tune
        if not goes_on:
            self.stop()
            self._set(now, period if sounds else 0)
        if sounds:
            self._plan(self._clock.own_time(now) + frames * FRAME if frames else None)
            self.playing = True

    def play(self, address: int) -> None:
        self.stop()
        self._tune = Tune(address)
        self.playing = True
        self._plan(self._clock.own_time(self._clock.now))

    def set_tempo(self, tempo: int) -> None:
        self.latest_tempo = tempo
        if self._tune:
            self._tune.tempo = tempo

    def stop(self) -> None:
        self._set(min(self._clock.now, self.next_change), 0)
        self._plan(None)
        self._tune, self.playing = None, False

    def score(self, most: int) -> list[TuneNote]:
        """Return the first notes of what has just been started. A beep's length is in frames."""
        if self._tune:
            read = partial(replace(self._tune).next_note, self._memory.data)
            return [*islice(iter(read, None), most)]
        left = self._due - self._clock.own_time(self._clock.now) if self._due else 0
        return [TuneNote(self._period, round(left / FRAME))]

    def follow_clock(self) -> None:
        """The clock's divider has changed, and with it the pitch and the length."""
        self._set(min(self._clock.now, self.next_change), self._period)
        self._plan(self._due)

    def catch_up(self, time: int) -> None:
        """Called between statements, so a tune sees the same memory however a run is sliced."""
        while self._due is not None and self.next_change <= time:
            if self._tune and (note := self._tune.next_note(self._memory.data)):
                self._set(self.next_change, note.period)
                self._plan(self._due + note.duration)
            else:
                self.stop()

    def read_tones(self, until: float) -> list[Tone]:
        """The changes up to that time, each once. The processor may be ahead of it."""
        tones = []
        while self._tones and self._tones[0].seconds <= until:
            tones.append(self._tones.popleft())
        return tones

    def start_over(self, time: int) -> None:
        """After a jump in time, what was played on the way is not heard."""
        self._tones.clear()
        self._tones.append(Tone(time / SECOND, self._hertz))
        self._tones.extend(it._replace(seconds=time / SECOND) for it in self._others.values())

    def mix_in(self, time: int, channel: int, hertz: float, wave: int) -> None:
        self._others[channel] = tone = Tone(time / SECOND, hertz, channel, wave)
        self._tones.append(tone)

    def _plan(self, due: int | None) -> None:
        self._due = due
        self.next_change = NEVER if due is None else self._clock.real_time(due)
        self._clock.pause_by(self.next_change)

    def _set(self, time: int, period: int) -> None:
        self._period = period
        hertz = PERIOD_1_HZ / period / self._clock.divider if period else 0
        if hertz != self._hertz:
            self._hertz = hertz
            self._tones.append(Tone(time / SECOND, hertz))
