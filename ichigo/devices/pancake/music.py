"""PanCake's four channels of sound, and their scores."""

import re
from dataclasses import dataclass

from ...board.clock import NEVER, SECOND
from ...board.component import Component
from ...board.sound import Sound

LONGEST_SCORE = 64
NOISE = 4  # the wave after the four tones
_CHANNELS = 4
_NOISE, _REST, _HOLD, _REPEAT, _END = 0x0E, 0x0F, 0xFD, 0xFE, 0xFF
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_STEP = SECOND * 32 // 1000

# Our own two seconds, in four parts: a tempo and tone, and a score.
_JINGLE = (
    (0x30, b">CEGE~FAF~G>C~~~R"),
    (0x31, b"G~>C<G~A>C<A~B>E~~~R"),
    (0x33, b"<C~~~~F~~~GC~~~R"),
    (0x30, b">>NRRNRRNRRNNRRRR"),
)


def score_of(mml: bytes) -> bytes:
    score, octave = bytearray(), 4
    for word in re.findall(r"[A-G][-+]?|.", mml.decode("latin-1"), re.DOTALL):
        if word in "<>":
            octave = max(0, min(octave + (1 if word == ">" else -1), 7))
        elif word[0] in _SEMITONES:
            pitch = 12 * octave + _SEMITONES[word[0]] + word.count("+") - word.count("-")
            own_octave, semitone = divmod(max(0, min(pitch, 95)), 12)
            score.append(own_octave << 4 | semitone)
        else:
            sound = octave << 4 | (_NOISE if word == "N" else _REST)
            score.append({"~": _HOLD, "$": _REPEAT}.get(word, sound))
    return bytes(score)


@dataclass
class _Channel:
    score: bytes = b""
    tempo_and_tone: int = 0
    at: int = 0
    due: int = NEVER


class Music(Component):
    STATE = ("_channels", "next_change")
    is_busy = False

    def __init__(self, sound: Sound) -> None:
        self._sound = sound
        self._channels = [_Channel(score_of(mml), how) for how, mml in _JINGLE]
        self.next_change = NEVER
        self.now = 0  # of the command being obeyed

    @property
    def is_playing(self) -> bool:
        return self.next_change != NEVER

    def reset(self) -> None:
        self.do_music_play(0)
        self._channels = [_Channel() for _ in range(_CHANNELS)]

    def catch_up(self, time: int) -> None:
        while self.next_change <= time:
            for number, channel in enumerate(self._channels):
                if channel.due == self.next_change:
                    self._step(number, channel)
            self._plan()

    def do_sound(self, *notes: int) -> None:
        for number in range(_CHANNELS):
            self.do_sound1(number, *notes[2 * number : 2 * number + 2])

    def do_sound1(self, number: int, octave: int, note: int) -> None:
        if number < _CHANNELS:
            self._play(self.now, number, octave, note & 15, note >> 4)

    def do_music_score(self, number: int, starts: int, tempo_and_tone: int, *score: int) -> None:
        if number < _CHANNELS:
            notes = bytes(score).partition(bytes([_END]))[0]
            self._channels[number] = _Channel(notes, tempo_and_tone)
            self.do_music_play(starts, number)

    def do_music_load(self, number: int, which: int) -> None:
        if which < len(_JINGLE) or which == _END:
            how, mml = (0, b"") if which == _END else _JINGLE[which]
            self.do_music_score(number, 0, how, *score_of(mml))

    def do_music_play(self, plays: int, only: int | None = None) -> None:
        for number, channel in enumerate(self._channels):
            if only in (None, number):
                self._play(self.now, number, 0, _REST, 0)
                channel.at, channel.due = 0, self.now if plays else NEVER
        self._plan()
        self.catch_up(self.now)

    def _plan(self) -> None:
        self.next_change = min(channel.due for channel in self._channels)

    def _step(self, number: int, channel: _Channel) -> None:
        score = channel.score
        if channel.at >= len(score) and _REPEAT in score:
            channel.at = score.rindex(_REPEAT)
        while score[channel.at : channel.at + 1] == bytes([_REPEAT]):
            channel.at += 1
        if channel.at >= len(score):
            self._play(channel.due, number, 0, _REST, 0)
            channel.due = NEVER
            return
        if (note := score[channel.at]) != _HOLD:
            self._play(channel.due, number, note >> 4, note & 15, channel.tempo_and_tone)
        channel.at += 1
        channel.due += _STEP * ((channel.tempo_and_tone >> 4) + 1)

    def _play(self, time: int, number: int, octave: int, semitone: int, tone: int) -> None:
        pitch = 440 * 2 ** ((octave & 7) - 4 + (min(semitone, 11) - 9) / 12)
        hertz = pitch if semitone < 12 or semitone == _NOISE else 0
        self._sound.mix_in(time, number + 1, hertz, NOISE if semitone == _NOISE else tone & 3)
