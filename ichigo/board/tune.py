"""PLAY's music language, read from memory a note at a time as it plays."""

from typing import NamedTuple

from .clock import LINES_A_SECOND, SECOND
from .memory import END, Memory

PERIOD_1_HZ = LINES_A_SECOND // 2  # the pin flips once every `period` scan lines
_SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
_ACCIDENTALS = {"+": 1, "#": 1, "-": -1}


class Note(NamedTuple):
    period: int  # 0 is a rest
    duration: int


def _clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


class Tune:
    def __init__(self, memory: Memory, address: int) -> None:
        self._data = memory.data
        self._at = address
        self._repeat_from: int | None = None
        self._octave = 3
        self._length = 4
        self.tempo = 120

    def next_note(self) -> Note | None:
        note = self._read_note()
        if note is None and self._repeat_from is not None:
            self._at = self._repeat_from
            note = self._read_note()
        return note

    def _read_note(self) -> Note | None:
        while True:
            letter = self._peek()
            self._at += 1
            if letter in _SEMITONES_FROM_A:
                return Note(self._pitch(letter), self._duration())
            if letter in ("R", "N"):
                return Note(self._number(0) if letter == "N" else 0, self._duration())
            if letter == "L":
                self._length = self._number(self._length)
            elif letter == "T":
                self.tempo = self._number(self.tempo)
            elif letter == "O":
                self._octave = _clamp(self._number(self._octave), 1, 6)
            elif letter in ("<", ">"):
                self._octave = _clamp(self._octave + (1 if letter == "<" else -1), 1, 6)
            elif letter == "$":
                self._repeat_from = self._at
            else:
                return None

    def _pitch(self, letter: str) -> int:
        semitones = _SEMITONES_FROM_A[letter]
        if (sign := self._peek()) in _ACCIDENTALS:
            self._at += 1
            semitones = _clamp(semitones + _ACCIDENTALS[sign], -9, 2)  # never into another octave
        return round(PERIOD_1_HZ / (440 * 2 ** (self._octave - 4 + semitones / 12)))

    def _duration(self) -> int:
        thirty_seconds = 32 // _clamp(self._number(self._length), 1, 32)
        duration = thirty_seconds * SECOND * 15 // (2 * max(self.tempo, 1))
        if self._peek() == ".":
            self._at += 1
            duration += duration // 2
        return duration

    def _number(self, default: int) -> int:
        number = None
        while "0" <= (digit := self._peek()) <= "9":
            number = min((number or 0) * 10 + int(digit), 32767)
            self._at += 1
        return default if number is None else number

    def _peek(self) -> str:
        while 0 <= self._at < END and self._data[self._at] == 32:
            self._at += 1
        return self._data[self._at : self._at + 1].upper().decode("latin-1") if self._at > 0 else ""
