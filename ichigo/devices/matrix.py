"""An HT16K33 with an 8x8 LED panel, wired with bit 7 leftmost."""

from ..board.clock import SECOND
from .device import Bitmap, Card, Display, RegisterDevice

_OSCILLATOR, _DISPLAY, _BRIGHTNESS = 0x20, 0x80, 0xE0


class Matrix(RegisterDevice, Display):
    STATE = (*RegisterDevice.STATE, "_settings")

    def switch_on(self) -> None:
        self._registers = bytearray(16)
        self._settings = {_OSCILLATOR: 0, _DISPLAY: 0, _BRIGHTNESS: 15}

    def write(self, data: bytes) -> None:
        command, value = data[0] & 0xF0, data[0] & 15
        if command in self._settings:
            self._settings[command] = value
        elif not command:
            super().write(data)

    def card(self) -> Card:
        return Card("HT16K33", self.bitmap(), has_round_dots=True)

    def bitmap(self) -> Bitmap:
        blink = self._settings[_DISPLAY] >> 1 & 3  # 2, 1 or 0.5 Hz
        is_dark = blink and self._board.clock.now * 8 // SECOND >> blink & 1
        is_lit = self._settings[_OSCILLATOR] & self._settings[_DISPLAY] & 1 and not is_dark
        dots = bytes(bool(is_lit) & row >> 7 - x for row in self._registers[::2] for x in range(8))
        return Bitmap((8, 8), dots, ((52, 36, 36), (195 + 4 * self._settings[_BRIGHTNESS], 72, 40)))
