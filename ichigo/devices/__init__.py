"""What plugs into the board. Each is a component of the machine, and goes back in time with it."""

from importlib import import_module

from ..board import Board
from ..wording import tr
from .device import Device

# Each class is imported when it is first attached.
DEVICES = {
    "pancake": "pancake.PanCake",
    "mixjuice": "mixjuice.MixJuice",
    "lcd": "lcd.Lcd",
    "oled": "oled.Oled",
    "matrix": "matrix.Matrix",
    "thermometer": "thermometer.Thermometer",
    "accelerometer": "accelerometer.Accelerometer",
    "clock": "rtc.RealTimeClock",
    "servo": "servo.Servos",
}
I2C_ADDRESSES = {
    "lcd": 0x3E,
    "oled": 0x3C,
    "matrix": 0x70,
    "thermometer": 0x48,
    "accelerometer": 0x53,
    "clock": 0x68,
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
    module, kind = DEVICES[name].split(".")
    device = getattr(import_module(f".{module}", __name__), kind)(board)
    if name in I2C_ADDRESSES:
        device.address = I2C_ADDRESSES[name]
        board.i2c.built_in[device.address] = device
    board.devices[name] = device
    board.components.append(device)
    assert isinstance(device, Device)
    return device
