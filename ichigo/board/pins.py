"""The LED, the button and the pins: what the program drives, and what the outside world sets."""

from dataclasses import dataclass
from typing import NamedTuple

from .firmware import Firmware

FULL_SCALE = 1023

# The order of OUT n, and of IN(n) and ANA(n), counted from 1.
OUT_ORDER = ("OUT1", "OUT2", "OUT3", "OUT4", "OUT5", "OUT6", "LED", "IN1", "IN2", "IN3", "IN4")
IN_ORDER = ("IN1", "IN2", "IN3", "IN4", "OUT1", "OUT2", "OUT3", "OUT4", "BTN", "OUT5", "OUT6")
_PULLED_UP = ("IN1", "IN2", "IN4", "BTN")


class Pulse(NamedTuple):
    width_ms: float
    period_ms: float


@dataclass
class Pin:
    is_output: bool = False
    pulled_up: bool = False
    latch: bool = False  # what it drives while it is an output
    pwm: Pulse | None = None
    dac: int | None = None
    wired: int | None = None  # 0-1023 from outside; None with nothing connected

    @property
    def level(self) -> int:
        """The pin's voltage, from 0 to 1023."""
        if self.dac is not None:
            return self.dac
        if self.is_output:
            return FULL_SCALE * self.latch
        return FULL_SCALE * self.pulled_up if self.wired is None else self.wired

    @property
    def high(self) -> bool:
        return self.level > FULL_SCALE // 2

    def drive(self, high: bool) -> None:
        self.is_output, self.latch, self.pwm, self.dac = True, high, None, None


class Pins:
    """`pins["OUT1"]` is one pin, by the name on the board."""

    def __init__(self, firmware: Firmware) -> None:
        self._pins = {name: Pin() for name in (*OUT_ORDER, "BTN")}
        self._outputs = dict(enumerate((self._pins[name] for name in OUT_ORDER), 1))
        self._inputs = dict(enumerate((self._pins[name] for name in IN_ORDER), 1))
        self._analogue = range(1, 12) if firmware.risc_v else (2, 5, 6, 7, 8, 9)
        self._pulsed = range(1, 7) if firmware.risc_v else range(2, 6)
        self.colours: list[tuple[int, int, int]] = []  # WS.LED's last: red, green, blue
        self.reset()

    def __getitem__(self, name: str) -> Pin:
        if name.upper() not in self._pins:
            raise KeyError(f"no pin is named {name!r}; there are {', '.join(self._pins)}")
        return self._pins[name.upper()]

    @property
    def led(self) -> bool:
        return self._pins["LED"].high

    @property
    def button(self) -> bool:
        """Whether the board's button is held down, which pulls its pin low."""
        return not self._pins["BTN"].high

    @button.setter
    def button(self, down: bool) -> None:
        self._pins["BTN"].wired = 0 if down else None

    def set_input(self, name: str, high: bool | None) -> None:
        """Wire a pin high or low from outside; None disconnects it."""
        self[name].wired = None if high is None else FULL_SCALE * bool(high)

    def set_analogue(self, name: str, level: int) -> None:
        if not 0 <= level <= FULL_SCALE:
            raise ValueError(f"an analogue level is 0 to {FULL_SCALE}, not {level}")
        self[name].wired = level

    def reset(self) -> None:
        """CLO. What is wired from outside stays."""
        for name, pin in self._pins.items():
            pin.is_output, pin.pulled_up = name.startswith(("OUT", "LED")), name in _PULLED_UP
            pin.latch, pin.pwm, pin.dac = False, None, None

    def out(self, number: int, value: int) -> None:
        if pin := self._outputs.get(number):
            pin.drive(value not in (0, -1, -2))
            pin.is_output, pin.pulled_up = value not in (-1, -2), value == -2

    def out_bits(self, bits: int) -> None:
        """Pins that are inputs stay inputs."""
        for number, pin in self._outputs.items():
            pin.latch, pin.pwm, pin.dac = bool(bits >> number - 1 & 1), None, None

    def read(self, number: int = 0) -> int:
        """IN(n); 0 gives all the pins as bits."""
        if number == 0:
            return sum(pin.high << number - 1 for number, pin in self._inputs.items())
        return int(number in self._inputs and self._inputs[number].high)

    def read_analogue(self, number: int = 0) -> int:
        number = number or IN_ORDER.index("BTN") + 1
        return self._inputs[number].level if number in self._analogue else 0

    def pulse(self, number: int, width: int, period: int = 0) -> None:
        """PWM, in 0.01 ms; a negative period makes the units 480 times finer."""
        if number in self._pulsed:
            self.out(number, 0)
            units_a_ms = 48_000 if period < 0 else 100
            period = abs(period) or 2000
            if width > 0:
                pulse = Pulse(min(width, period) / units_a_ms, period / units_a_ms)
                self._outputs[number].pwm = pulse

    def drive_analogue(self, number: int, level: int) -> None:
        if number in self._outputs:
            self.out(number, 0)
            self._outputs[number].dac = max(0, min(level, FULL_SCALE))
