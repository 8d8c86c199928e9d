"""The speaker: one square wave, playing in the background on the machine's clock."""

from collections import deque
from typing import NamedTuple

from .clock import FRAME, NEVER, SECOND, Clock
from .memory import Memory
from .tune import PERIOD_1_HZ, Tune

_UNREAD_LIMIT = 20_000


class Tone(NamedTuple):
    """From this time on the speaker sounds this pitch; 0 Hz is silence."""

    seconds: float
    hertz: float


class Sound:
    def __init__(self, memory: Memory, clock: Clock) -> None:
        self._memory = memory
        self._clock = clock
        self._tune: Tune | None = None
        self._period = 0
        self.next_change = NEVER
        self.playing = False
        self._tones: deque[Tone] = deque(maxlen=_UNREAD_LIMIT)

    def beep(self, period: int = 10, frames: int = 3) -> None:
        self.stop()
        if period > 0 and frames > 0:
            self._set(self._clock.now, period)
            self.next_change = self._clock.now + frames * FRAME
            self.playing = True

    def play(self, address: int) -> None:
        self.stop()
        self._tune = Tune(self._memory, address)
        self.playing = True
        self.next_change = self._clock.now

    def set_tempo(self, tempo: int) -> None:
        if self._tune:
            self._tune.tempo = tempo

    def stop(self) -> None:
        self._clock.interrupt()  # the next pause is due at another time now
        self._end(min(self._clock.now, self.next_change))

    def catch_up(self, time: int) -> None:
        """Called between statements, so a tune sees the same memory however a run is sliced."""
        while self.next_change <= time:
            if self._tune and (note := self._tune.next_note()):
                self._set(self.next_change, note.period)
                self.next_change += note.duration
            else:
                self._end(self.next_change)

    def read_tones(self, until: float) -> list[Tone]:
        """The changes up to that time, each once. The processor may be ahead of it."""
        tones = []
        while self._tones and self._tones[0].seconds <= until:
            tones.append(self._tones.popleft())
        return tones

    def _end(self, time: int) -> None:
        self._set(time, 0)
        self._tune, self.next_change, self.playing = None, NEVER, False

    def _set(self, time: int, period: int) -> None:
        if period != self._period:
            self._period = period
            self._tones.append(Tone(time / SECOND, PERIOD_1_HZ / period if period else 0))
