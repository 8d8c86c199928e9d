"""The pins: what the program drives, and what a person wires to those that it reads."""

from typing import NamedTuple

from ...machine.pins import PinView
from ..runner import Runner

PIN_NAMES = ("OUT1", "OUT2", "OUT3", "OUT4", "OUT5", "OUT6", "IN1", "IN2", "IN3", "IN4", "BTN")
_MOST_LEDS = 60


class PinRow(NamedTuple):
    name: str
    is_output: bool
    is_lit: bool  # BTN is lit while it is pressed, though its pin is then low
    level: int
    reading: str


class PinRows(NamedTuple):
    """What the Pins tab shows."""

    rows: list[PinRow]
    colours: list[tuple[int, int, int]]  # of WS.LED


class PinsPanel:
    """The Pins tab, which shows each pin and lets a person drive the inputs."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    def show(self) -> PinRows:
        pins, rows = self._runner.machine.pins, []
        for name in PIN_NAMES:
            pin = pins[name]
            is_lit = pins.button if name == "BTN" else pin.high or bool(pin.pwm)
            rows.append(PinRow(name, pin.is_output, is_lit, pin.level, _reading(pin)))
        return PinRows(rows, pins.colours[:_MOST_LEDS])

    def press(self, name: str, is_down: bool) -> None:
        """Take a press on a lamp. BTN is down while that lasts, and any other input flips."""
        pins = self._runner.machine.pins
        if name == "BTN":
            pins.button = is_down
        elif is_down:
            pins.set_input(name, not pins[name].high)

    def set_level(self, name: str, level: int | None) -> None:
        """Wire an input to that level. None disconnects it."""
        if level is None:
            self._runner.machine.pins.set_input(name, None)
        else:
            self._runner.machine.pins.set_analogue(name, level)


def _reading(pin: PinView) -> str:
    if not pin.is_output:
        return str(pin.level)
    if pin.pwm:
        return f"PWM {pin.pwm.width_ms:.3g} / {pin.pwm.period_ms:.3g} ms"
    return str(int(pin.high)) if pin.dac is None else f"DAC {pin.dac}"
