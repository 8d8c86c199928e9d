"""Plays the machine's sound through pygame's mixer."""

from array import array

import pygame

from ...host.quiet import no_stderr
from ...machine import Tone
from ...session.media.synth import SAMPLES_A_SECOND, Synth

_CHUNK = SAMPLES_A_SECOND // 10  # the mixer stutters on queued sounds under 0.1 s
_HEAD_START = SAMPLES_A_SECOND // 20  # silence before the first, so that the next is never late
_LONGEST_BACKLOG = 4 * _CHUNK


class Speaker:
    """Without an audio device it is silent, which is no error."""

    def __init__(self) -> None:
        self.muted = False
        self._synth = Synth()
        self._waiting = array("h")
        self._streaming = False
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
            self._channel.stop()  # the first only starts what was queued

    def play(self, tones: list[Tone], until: float, speed: float) -> None:
        if not self._channel:
            return
        samples = self._synth.render(tones, until, speed)
        if self.muted:
            del self._waiting[:]
            return
        busy = self._channel.get_busy()
        if self._waiting or self._streaming or any(samples):
            self._waiting += samples
        del self._waiting[:-_LONGEST_BACKLOG]
        # A sound queued just as the last one ends is never played, so only a busy queue is full.
        if len(self._waiting) < _CHUNK or (busy and self._channel.get_queue()):
            return
        chunk, self._waiting = self._waiting, array("h")
        if not any(chunk):  # a silence lets the channel run dry, and so undoes any drift
            self._streaming = False
        elif busy and self._streaming:
            self._channel.queue(pygame.mixer.Sound(buffer=chunk))
        else:
            start = self._channel.queue if busy else self._channel.play
            start(pygame.mixer.Sound(buffer=bytes(2 * _HEAD_START) + chunk.tobytes()))
            self._streaming = True
