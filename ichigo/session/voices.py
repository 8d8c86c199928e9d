"""PanCake's waves. Their shapes are our own guess from their names."""

import math
from random import Random

_STEPS, _AMPLITUDE = 256, 4000
_NOISE_STEPS_A_CYCLE = 16


def _table(*harmonics: float) -> list[int]:
    wave = [
        sum(
            it * math.sin(math.tau * number * step / _STEPS)
            for number, it in enumerate(harmonics, 1)
        )
        for step in range(_STEPS)
    ]
    return [round(it * _AMPLITUDE / max(wave)) for it in wave]


def _waves() -> list[list[int]]:
    square = [_AMPLITUDE] * (_STEPS // 2) + [-_AMPLITUDE] * (_STEPS // 2)
    noise = Random(0).choices((_AMPLITUDE, -_AMPLITUDE), k=16 * _STEPS)
    return [square, _table(1), _table(1, 0, 0.5, 0.4), _table(1, 1 / 2, 1 / 3, 1 / 4, 1 / 5), noise]


class Voices:
    def __init__(self, samples_a_second: int) -> None:
        self._rate, self._waves = samples_a_second, _waves()
        self._sounding: dict[int, tuple[list[int], float]] = {}  # its wave, and steps a sample
        self._places: dict[int, float] = {}

    def set(self, channel: int, hertz: float, wave: int) -> None:
        table = self._waves[wave]
        steps = _STEPS if len(table) == _STEPS else _NOISE_STEPS_A_CYCLE
        self._sounding[channel] = table, hertz * steps / self._rate
        if not hertz:
            del self._sounding[channel]

    def render(self, count: int) -> list[list[int]]:
        """For each channel that sounds."""
        parts = []
        for channel, (table, step) in self._sounding.items():
            place, size = self._places.get(channel, 0), len(table)
            parts.append([table[int(place + at * step) % size] for at in range(count)])
            self._places[channel] = (place + count * step) % size
        return parts
