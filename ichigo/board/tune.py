"""PLAY's music language, read from memory a note at a time as it plays."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from .clock import LINES_A_SECOND, SECOND

PERIOD_1_HZ = LINES_A_SECOND // 2  # the pin flips once every `period` scan lines
_LONGEST_PERIOD = 255
_UNITS_A_BAR = 32
_SEMITONES_FROM_A = {b"C": -9, b"D": -7, b"E": -5, b"F": -4, b"G": -2, b"A": 0, b"B": 2}
_ACCIDENTALS = {b"": 0, b"+": 1, b"#": 1, b"-": -1}
# Where the board's table is not the nearest period, by octave and semitones from A.
_LONGER = {1: (-9, -8, -7, -6, -5, -4, -3, 0, 1), 2: (-1, 2), 3: (-8, -3), 4: (-4,)}
_SHORTER = {6: (-7, -4, -1)}
_PERIODS = {
    (octave, semitones): round(PERIOD_1_HZ / (440 * 2 ** (octave - 4 + semitones / 12)))
    + (semitones in _LONGER.get(octave, ()))
    - (semitones in _SHORTER.get(octave, ()))
    for octave in range(1, 7)
    for semitones in range(-9, 3)
}

# Spaces are skipped, but end a number.
_WORD = re.compile(
    rb" *(?:(?:(?P<note>[A-G]) *(?P<sign>[-+#]?)|N *(?P<period>\d*)|R|(?P<default>L))"
    rb" *(?P<length>\d*) *(?P<dot>\.?)|T *(?P<tempo>\d*)|O *(?P<octave>\d?)|(?P<mark>[<>$]))",
    re.IGNORECASE,
)


class TuneNote(NamedTuple):
    period: int  # 0 is a rest
    duration: int


def _number(digits: bytes, largest: int = 32767) -> int:
    return min(int(digits.lstrip(b"0")[:6] or 0), largest)


@dataclass
class Tune:
    address: int
    repeat_from: int | None = None
    octave: int = 3
    units: int = _UNITS_A_BAR // 4
    tempo: int = 120

    def next_note(self, memory: bytearray) -> TuneNote | None:
        note = self._read_note(memory)
        if note is None and self.repeat_from is not None:
            self.address = self.repeat_from
            note = self._read_note(memory)
        return note

    def _read_note(self, memory: bytearray) -> TuneNote | None:
        while self.address > 0 and (word := _WORD.match(memory, self.address)):
            self.address = word.end()
            if word["length"] is None:
                self._set(word)
                continue
            length = _number(word["length"])
            units = _UNITS_A_BAR // length if length else self.units
            units += units // 2 if word["dot"] else 0
            if word["default"]:
                self.units = units if length else self.units
            elif units:
                return TuneNote(self._period(word), units * SECOND * 15 // (2 * max(self.tempo, 1)))
        return None

    def _set(self, word: re.Match[bytes]) -> None:
        if word["tempo"]:
            self.tempo = _number(word["tempo"])
        elif word["octave"]:
            self.octave = int(word["octave"])
        elif word["mark"] == b"$":
            self.repeat_from = self.address
        elif word["mark"]:
            self.octave += 1 if word["mark"] == b"<" else -1

    def _period(self, word: re.Match[bytes]) -> int:
        if not word["note"]:
            return _number(word["period"] or b"", _LONGEST_PERIOD)
        semitones = _SEMITONES_FROM_A[bytes(word["note"]).upper()]
        semitones += _ACCIDENTALS[bytes(word["sign"])]
        return _PERIODS.get((self.octave, max(-9, min(semitones, 2))), 0)  # B+ is B, and C- is C
