"""An ADXL345 accelerometer."""

import math
from collections.abc import Sequence

from .device import Card, RegisterDevice, Slider

_OFFSETS, _RATE, _POWER, _READY, _FORMAT, _DATA = 0x1E, 0x2C, 0x2D, 0x30, 0x31, 0x32
_MOST_G = 16


class Accelerometer(RegisterDevice):
    STATE = (*RegisterDevice.STATE, "_g")
    _WRITABLE = (*range(0x1D, 0x2B), _RATE, _POWER, 0x2E, 0x2F, _FORMAT, 0x38)
    _g: tuple[float, ...] = (0, 0, 1)

    def switch_on(self) -> None:
        self._registers = bytearray(64)
        self._registers[0], self._registers[_RATE] = 0xE5, 0x0A

    @property
    def g(self) -> tuple[float, ...]:
        return self._g

    @g.setter
    def g(self, axes: tuple[float, ...]) -> None:
        if len(axes) != 3 or not all(-_MOST_G <= it <= _MOST_G for it in axes):
            raise ValueError(f"g is x, y and z, each from -{_MOST_G} to {_MOST_G}")
        self.set("_g", tuple(axes))

    def card(self) -> Card:
        sliders = (Slider(axis, -1, 1, 0.05, g) for axis, g in zip("xy", self.g, strict=False))
        return Card("x {:.1f}  y {:.1f}  z {:.1f} g".format(*self.g), sliders=tuple(sliders))

    def sense(self, values: Sequence[float]) -> None:
        """Tilt the board. At a distance of 1 from level, it is on edge."""
        x, y = (round(it / max(math.hypot(*values), 1) * 20) / 20 for it in values)
        self.g = x, y, math.sqrt(max(1 - x * x - y * y, 0))

    def register(self, number: int) -> int:
        is_measuring = self._registers[_POWER] & 8
        if is_measuring and _DATA <= number < _DATA + 6:
            axis, half = divmod(number - _DATA, 2)
            return self._reading(axis).to_bytes(2, "little", signed=True)[half]
        return 0x80 if is_measuring and number == _READY else self._registers[number]

    def _reading(self, axis: int) -> int:
        form, offset = self._registers[_FORMAT], (self._registers[_OFFSETS + axis] ^ 0x80) - 0x80
        scale, bits = (256, 10 + (form & 3)) if form & 8 else (256 >> (form & 3), 10)
        limit = 1 << bits - 1
        value = max(-limit, min(round((self._g[axis] + offset / 64) * scale), limit - 1))
        return value << 16 - bits if form & 4 else value
