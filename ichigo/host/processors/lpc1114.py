"""The LPC1114's Cortex-M0, and its two ports."""

from ...board.pins import Pins
from .core import PAGE, Chip

CHIP = Chip(ram=0x1000_0000, breakpoint=b"\x00\xbe", call_bit=1)
PORT_SIZE = 4 * PAGE
PORTS = {
    0x5000_0000: {10: "IN1", 11: "IN2", 5: "IN3", 6: "IN4"},
    0x5001_0000: {0: "OUT1", 1: "OUT2", 2: "OUT3", 3: "OUT4", 5: "LED", 8: "OUT5", 9: "OUT6"},
}


def read_port(pins: Pins, port: int, offset: int, size: int) -> int:
    """The address selects the bits, so that a write can leave the others alone."""
    return pins.read_port(PORTS[port], offset >> 2) >> 8 * (offset & 3) & (1 << 8 * size) - 1


def write_port(pins: Pins, port: int, offset: int, size: int, value: int) -> None:
    shift = 8 * (offset & 3)
    pins.write_port(PORTS[port], offset >> 2 & (1 << 8 * size) - 1 << shift, value << shift)
