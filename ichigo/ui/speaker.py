"""Plays the machine's sound through pygame's mixer."""

from array import array

import pygame

from ..board.sound import Tone
from .quiet import no_stderr
from .synth import SAMPLES_A_SECOND, Synth

_CHUNK = SAMPLES_A_SECOND // 10  # the mixer stutters on queued sounds under 0.1 s
_HEAD_START = SAMPLES_A_SECOND // 20  # silence before the first, so that the next is never late
_LONGEST_BACKLOG = 4 * _CHUNK


class Speaker:
    """Without an audio device it is silent, which is no error."""

    def __init__(self) -> None:
        self.muted = False
        self._synth = Synth()
        self._waiting = array("h")
        self._channel: pygame.mixer.Channel | None = None
        try:
            with no_stderr():
                pygame.mixer.init(SAMPLES_A_SECOND, -16, 1, 512, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)
        except pygame.error:
            pass

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        if self._channel:
            self._channel.stop()

    def play(self, tones: list[Tone], until: float, speed: float) -> None:
        if not self._channel:
            return
        samples = self._synth.render(tones, until, speed)
        if self.muted:
            del self._waiting[:]
            return
        if self._waiting or self._channel.get_busy() or any(samples):
            self._waiting += samples
        del self._waiting[:-_LONGEST_BACKLOG]
        if len(self._waiting) < _CHUNK or self._channel.get_queue():
            return
        chunk, self._waiting = self._waiting, array("h")
        if self._channel.get_busy():
            self._channel.queue(pygame.mixer.Sound(buffer=chunk))
        else:
            self._channel.play(pygame.mixer.Sound(buffer=bytes(2 * _HEAD_START) + chunk.tobytes()))
