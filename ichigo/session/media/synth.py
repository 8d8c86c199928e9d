"""Turns the speaker's changes of pitch into samples: a square wave without clicks."""

import wave
import zlib
from array import array
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO

from ...board.sound import Tone
from .voices import Voices

SAMPLES_A_SECOND = 48_000
_AMPLITUDE = 6000
_FADE_SAMPLES = 96  # 2 ms: a wave that starts or stops at once clicks
_LONGEST_WAV_SAMPLES = 1800 * SAMPLES_A_SECOND


class Synth:
    """Makes the samples of the speaker's and PanCake's sound.

    The phase carries over from call to call and from note to note.
    """

    def __init__(self) -> None:
        self._seconds = 0.0  # emulated time, rendered so far
        self._owed = 0.0  # a fraction of a sample
        self._hertz = self._last_hertz = 0.0
        self._phase = 0.0  # through the present half of the wave
        self._level = _AMPLITUDE
        self._fade = 0
        self._voices: Voices | None = None  # a device's

    def render(
        self,
        tones: Iterable[Tone],
        until: float,
        speed: float = 1,
        most: int = SAMPLES_A_SECOND * 10,
    ) -> "array[int]":
        """Return the samples up to that emulated time. Speed shortens notes, at the same pitch."""
        samples = array("h")
        for seconds, hertz, channel, shape in (*tones, (until, None, 0, 0)):
            if seconds > self._seconds:
                count, self._owed = divmod(
                    (seconds - self._seconds) / speed * SAMPLES_A_SECOND + self._owed, 1
                )
                if count := min(count, most - len(samples)):
                    samples += self._mixed(int(count))
                self._seconds = seconds
            if channel:
                self._voices = self._voices or Voices(SAMPLES_A_SECOND)
                self._voices.set(channel, hertz or 0, shape)
            elif hertz is not None:
                self._hertz, self._last_hertz = hertz, hertz or self._last_hertz
        return samples

    def fade_out(self) -> "array[int]":
        """Silence the speaker, and return the few samples that end its note without a click."""
        self._hertz = 0
        return self._stretch(self._fade)

    def _mixed(self, count: int) -> "array[int]":
        own, others = self._stretch(count), self._voices and self._voices.render(count)
        return array("h", map(sum, zip(own, *others, strict=True))) if others else own

    def _stretch(self, count: int) -> "array[int]":
        sounding = self._hertz > 0
        samples = self._wave(count if sounding else min(count, self._fade))
        for index in range(min(len(samples), _FADE_SAMPLES - self._fade if sounding else count)):
            self._fade += 1 if sounding else -1
            samples[index] = samples[index] * self._fade // _FADE_SAMPLES
        samples.frombytes(bytes(2 * (count - len(samples))))
        return samples

    def _wave(self, count: int) -> "array[int]":
        samples = array("h")
        step = 2 * self._last_hertz / SAMPLES_A_SECOND
        while (room := count - len(samples)) > 0:
            flat = min(int((1 - self._phase) / step), room)
            samples += array("h", [self._level]) * flat
            self._phase += flat * step
            if flat < room:  # the edge falls inside this sample, which takes the mean
                before = (1 - self._phase) / step
                samples.append(int(self._level * (2 * before - 1)))
                self._phase, self._level = (1 - before) * step, -self._level
        return samples


class Tape:
    """A recording on the emulated clock, whatever the speed.

    It is written at the end, since a pipe must be told the length first.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self._synth = Synth()
        self._pieces: list[bytes] = []  # square waves pack well
        self._samples = 0

    @property
    def is_full(self) -> bool:
        return self._samples >= _LONGEST_WAV_SAMPLES

    def add(self, tones: list[Tone], until: float) -> None:
        """Record those tones, up to that emulated time."""
        self._keep(self._synth.render(tones, until, most=_LONGEST_WAV_SAMPLES - self._samples))

    def write_wav(self, file: BinaryIO) -> None:
        self._keep(self._synth.fade_out())
        wav = wave.open(file, "wb")  # noqa: SIM115
        wav.setparams((1, 2, SAMPLES_A_SECOND, self._samples, "NONE", ""))
        try:
            for piece in self._pieces:
                wav.writeframesraw(zlib.decompress(piece))
        finally:
            with suppress(OSError):  # after a failure it tries to mend the header
                wav.close()

    def _keep(self, samples: "array[int]") -> None:
        self._samples += len(samples)
        self._pieces.append(zlib.compress(samples, 1))
