"""Devices and pins, in the words that every view uses for them."""

import math

from ..board.pins import Pin
from ..machine import Machine
from ..wording import tr

PIN_NAMES = ("OUT1", "OUT2", "OUT3", "OUT4", "OUT5", "OUT6", "IN1", "IN2", "IN3", "IN4", "BTN")
COLDEST, HOTTEST = -20, 60  # of the thermometer's slider

_PART_NUMBERS = {
    **{"pancake": "PanCake", "mixjuice": "MixJuice", "lcd": "ST7032", "oled": "SSD1306"},
    **{"matrix": "HT16K33", "clock": "DS1307", "servo": "SG90"},
}


def is_lit(machine: Machine, name: str) -> bool:
    """BTN is lit while it is pressed, though its pin is then low."""
    pins = machine.pins
    return pins.button if name == "BTN" else pins[name].high or bool(pins[name].pwm)


def pin_reading(pin: Pin) -> str:
    if not pin.is_output:
        return str(pin.level)
    if pin.pwm:
        return f"PWM {pin.pwm.width_ms:.3g} / {pin.pwm.period_ms:.3g} ms"
    return str(int(pin.high)) if pin.dac is None else f"DAC {pin.dac}"


def devices_in_tab(machine: Machine) -> list[str]:
    """PanCake has the main place while the board's picture is off."""
    return [it for it in machine.devices if it != "pancake" or machine.look.display.on]


def device_title(machine: Machine, name: str) -> str:
    device = machine.devices[name]
    if name == "thermometer":
        return f"{device.celsius:.1f} °C"
    if name == "accelerometer":
        return "x {:.1f}  y {:.1f}  z {:.1f} g".format(*device.g)
    return _PART_NUMBERS[name]


def device_lines(machine: Machine, name: str) -> list[str]:
    """For one that has nothing to draw."""
    device = machine.devices[name]
    if name == "clock":
        return f"{device.time:%Y-%m-%d %H:%M:%S}".split() if device.time else ["--:--"]
    if name != "mixjuice":
        return []
    if count := device.bytes_to_come:
        return [tr("{count} bytes to come", count=count)]
    return [tr("connected") if device.is_connected else tr("not connected")]


def tilted(x: float, y: float) -> tuple[float, float, float]:
    """What an accelerometer feels. At a distance of 1 from level, the board is on edge."""
    x, y = (round(it / max(math.hypot(x, y), 1) * 20) / 20 for it in (x, y))
    return x, y, math.sqrt(max(1 - x * x - y * y, 0))
