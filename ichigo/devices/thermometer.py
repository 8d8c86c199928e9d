"""An ADT7410 thermometer."""

from collections.abc import Sequence

from .device import Card, RegisterDevice, Slider

COLDEST, HOTTEST = -55, 150
_SETTINGS, _IDENTITY, _RESET = 3, 0x0B, 0x2F


class Thermometer(RegisterDevice):
    STATE = (*RegisterDevice.STATE, "_celsius")
    _WRITABLE = range(3, 11)
    _celsius = 20.0

    def switch_on(self) -> None:
        self._registers = bytearray(64)
        self._registers[_IDENTITY] = 0xCB

    @property
    def celsius(self) -> float:
        return self._celsius

    @celsius.setter
    def celsius(self, degrees: float) -> None:
        if not COLDEST <= degrees <= HOTTEST:
            raise ValueError(f"it measures {COLDEST} to {HOTTEST} °C, not {degrees}")
        self.set("_celsius", float(degrees))

    def card(self) -> Card:
        return Card(f"{self.celsius:.1f} °C", sliders=(Slider("°C", -20, 60, 0.5, self.celsius),))

    def sense(self, values: Sequence[float]) -> None:
        (self.celsius,) = values

    def write(self, data: bytes) -> None:
        if data[0] == _RESET:
            self.switch_on()
        super().write(data)

    def register(self, number: int) -> int:
        if number > 1:
            return self._registers[number]
        step = 1 if self._registers[_SETTINGS] & 0x80 else 8
        return (round(self._celsius * 128 / step) * step).to_bytes(2, "big", signed=True)[number]
