"""What plugs into the board. Each is a component of the machine, and goes back in time with it."""

from importlib import import_module

from ..board import Board
from ..wording import tr
from .device import Device

# Each class, which is imported when it is first attached, and any address on the I2C bus.
DEVICES = {
    "pancake": ("pancake.PanCake", None),
    "mixjuice": ("mixjuice.MixJuice", None),
    "lcd": ("lcd.Lcd", 0x3E),
    "oled": ("oled.Oled", 0x3C),
    "matrix": ("matrix.Matrix", 0x70),
    "thermometer": ("thermometer.Thermometer", 0x48),
    "accelerometer": ("accelerometer.Accelerometer", 0x53),
    "clock": ("rtc.RealTimeClock", 0x68),
    "servo": ("servo.Servos", None),
}


def about(name: str) -> str:
    """Say what a device is, in words that fit into a sentence."""
    return {
        "pancake": "PanCake",
        "mixjuice": "MixJuice",
        "lcd": tr("a character LCD"),
        "oled": tr("an OLED display"),
        "matrix": tr("an LED matrix"),
        "thermometer": tr("a thermometer"),
        "accelerometer": tr("an accelerometer"),
        "clock": tr("a clock chip"),
        "servo": tr("a servo"),
    }[name]


def plug_in(board: Board, name: str) -> Device:
    if name not in DEVICES:
        raise ValueError(f"no device is named {name!r}; there are {', '.join(DEVICES)}")
    path, address = DEVICES[name]
    module, kind = path.split(".")
    device = getattr(import_module(f".{module}", __name__), kind)(board)
    if address:
        board.i2c.built_in[address] = device
    board.devices[name] = device
    board.components.append(device)
    assert isinstance(device, Device)
    return device
