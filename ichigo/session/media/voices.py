"""PanCake's four tones, and its noise."""

import math
from random import Random

_STEPS, _AMPLITUDE = 256, 4000
_NOISE_STEPS_A_CYCLE = 16


def _square(part: float) -> float:
    return 1 if part < 0.5 else -1


def _sine(part: float) -> float:
    return math.sin(math.tau * part)


def _eighties(part: float) -> float:
    """A sine at twice the pitch, with every second cycle driven into clipping."""
    return max(-1, min(_sine(2 * part) * (1 if part < 0.5 else 4), 1))


def _violin(part: float) -> float:
    """A triangle that peaks at 60% of its period."""
    return 2 * min(part / 0.6, (1 - part) / 0.4) - 1


def _waves() -> list[list[int]]:
    shapes = _square, _sine, _eighties, _violin
    tones = [[round(_AMPLITUDE * it(step / _STEPS)) for step in range(_STEPS)] for it in shapes]
    return [*tones, Random(0).choices((_AMPLITUDE, -_AMPLITUDE), k=16 * _STEPS)]


class Voices:
    """Makes the samples of PanCake's channels."""

    def __init__(self, samples_a_second: int) -> None:
        self._rate, self._waves = samples_a_second, _waves()
        self._sounding: dict[int, tuple[list[int], float]] = {}  # its wave, and steps a sample
        self._places: dict[int, float] = {}

    def set(self, channel: int, hertz: float, wave: int) -> None:
        """Give a channel its pitch and its wave. A pitch of 0 silences it."""
        table = self._waves[wave]
        steps = _STEPS if len(table) == _STEPS else _NOISE_STEPS_A_CYCLE
        self._sounding[channel] = table, hertz * steps / self._rate
        if not hertz:
            del self._sounding[channel]

    def render(self, count: int) -> list[list[int]]:
        """Return the next `count` samples of each channel that sounds."""
        parts = []
        for channel, (table, step) in self._sounding.items():
            place, size = self._places.get(channel, 0), len(table)
            parts.append([table[int(place + at * step) % size] for at in range(count)])
            self._places[channel] = (place + count * step) % size
        return parts
