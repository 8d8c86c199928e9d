"""The LED, the button and the pins: what the program drives, and what the outside world sets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from .component import Component
from .firmware import Firmware

FULL_SCALE = 1023

# The order of OUT n, and of IN(n) and ANA(n), counted from 1.
OUT_ORDER = ("OUT1", "OUT2", "OUT3", "OUT4", "OUT5", "OUT6", "LED", "IN1", "IN2", "IN3", "IN4")
IN_ORDER = ("IN1", "IN2", "IN3", "IN4", "OUT1", "OUT2", "OUT3", "OUT4", "BTN", "OUT5", "OUT6")
_LED = OUT_ORDER.index("LED") + 1
_MOST_COLOURS = 1024
_ANALOGUE_THRESHOLD = 256

Port = Mapping[int, str]  # the pin on each bit of one of the chip's ports


class Pulse(NamedTuple):
    width_ms: float
    period_ms: float


@dataclass
class Pin:
    threshold: int = FULL_SCALE // 2  # it is high above this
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
        return self.level > self.threshold

    def drive(self, high: bool) -> None:
        self.is_output, self.latch, self.pwm, self.dac = True, high, None, None


class Pins(Component):
    """`pins["OUT1"]` is one pin, by the name on the board."""

    def __init__(self, firmware: Firmware) -> None:
        self._pins = {name: Pin() for name in (*OUT_ORDER, "BTN")}
        self._outputs = dict(enumerate((self._pins[name] for name in OUT_ORDER), 1))
        self._inputs = dict(enumerate((self._pins[name] for name in IN_ORDER), 1))
        self._firmware = firmware
        for number in firmware.analogue_pins:
            self._inputs[number].threshold = _ANALOGUE_THRESHOLD
        self.colours: list[tuple[int, int, int]] = []  # WS.LED's last: red, green, blue
        self.on_pulse: Callable[[str, Pulse | None], None] = lambda name, pulse: None
        self.uses = 0  # for a view, and no part of the state
        self.reset()

    def __getitem__(self, name: str) -> Pin:
        if name.upper() not in self._pins:
            raise KeyError(f"no pin is named {name!r}; there are {', '.join(self._pins)}")
        return self._pins[name.upper()]

    @property
    def button(self) -> bool:
        """Whether the board's button is held down, which pulls its pin low."""
        return self._pins["BTN"].level < _ANALOGUE_THRESHOLD

    @property
    def driven(self) -> object:
        """All that the program has set, without what is wired from outside."""
        pins = self._pins.values()
        return [(it.is_output, it.pulled_up, it.latch, it.pwm, it.dac) for it in pins], self.colours

    def save(self) -> Any:
        return [vars(pin).copy() for pin in self._pins.values()], self.colours

    def load(self, state: Any) -> None:
        pins, self.colours = state
        for pin, saved in zip(self._pins.values(), pins, strict=True):
            vars(pin).update(saved)

    def reset(self) -> None:
        """CLO. What is wired from outside stays."""
        for name, pin in self._pins.items():
            pin.drive(False)
            pin.is_output = name.startswith(("OUT", "LED"))
            pin.pulled_up = name in self._firmware.pulled_up

    def out(self, number: int, value: int) -> None:
        """Set one pin, or for 0 every latch, which leaves inputs and PWM as they are."""
        self.uses += number != _LED
        if number == 0:
            for place, it in self._outputs.items():
                it.latch, it.dac = bool(value >> place - 1 & 1), None
        elif (pin := self._outputs.get(number)) and (value >= 0 or number != _LED):
            pin.drive(value > 0)
            pin.is_output, pin.pulled_up = value >= 0, value == -2

    def read(self, number: int = 0) -> int:
        """Return IN(n), or for 0 all the pins as bits."""
        self.uses += 1
        if number == 0:
            return sum(self.read(it) << it - 1 for it in self._inputs)
        return int(self._can_read(number) and self._inputs[number].high)

    def _can_read(self, number: int) -> bool:
        pin = self._inputs.get(number)
        return bool(pin and not (pin.is_output and number in self._firmware.blind_outputs))

    def read_port(self, port: Port, mask: int) -> int:
        return mask & sum(self._pins[name].high << bit for bit, name in port.items())

    def write_port(self, port: Port, mask: int, bits: int) -> None:
        self.uses += 1
        for bit, name in port.items():
            if mask >> bit & 1:
                self._pins[name].latch = bool(bits >> bit & 1)

    def send_colours(self, levels: bytes, repeat: int = 1) -> None:
        """Green, red and blue for each LED."""
        self.uses += 1
        colours = list(zip(levels[1::3], levels[0::3], levels[2::3], strict=False))
        self.colours = (colours * min(repeat, _MOST_COLOURS))[:_MOST_COLOURS]

    def read_analogue(self, number: int = 0) -> int:
        self.uses += 1
        number = number or IN_ORDER.index("BTN") + 1
        is_analogue = number in self._firmware.analogue_pins and self._can_read(number)
        return self._inputs[number].level if is_analogue else 0

    def pulse(self, number: int, width: int, period: int = 0) -> None:
        """PWM, in 0.01 ms; a negative period makes the units 480 times finer."""
        if number in self._firmware.pulsed_pins:
            self.out(number, 0)
            period = self._firmware.pulse_period or period
            units_a_ms = 48_000 if period < 0 else 100
            period = abs(period) or 2000
            if width > 0:
                pulse = Pulse(min(width, period) / units_a_ms, period / units_a_ms)
                self._outputs[number].pwm = pulse
            self.on_pulse(OUT_ORDER[number - 1], self._outputs[number].pwm)

    def drive_analogue(self, number: int, level: int) -> None:
        if number in self._outputs and self._firmware.has_dac:
            self.out(number, 0)
            self._outputs[number].dac = max(0, min(level, FULL_SCALE))
