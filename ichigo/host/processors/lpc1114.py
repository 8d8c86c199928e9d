"""The LPC1114's Cortex-M0, and its two ports."""

from ...board.pins import Pins
from .core import PAGE, Chip


def _lacked(code: bytes) -> str:
    """Name the instruction if it is one of the three short ones that only later chips have."""
    low, high = code
    if high == 0xBF and low & 15:
        return "IT"
    return {0xB1: "CBZ", 0xB3: "CBZ", 0xB9: "CBNZ", 0xBB: "CBNZ"}.get(high, "")


CHIP = Chip(
    ram=0x1000_0000,
    glyphs=0x7000,
    breakpoint=b"\x00\xbe",
    call_bit=1,
    stack_room=512,  # an estimate: the stack is 1152 bytes, and BASIC uses some
    lacked=_lacked,
)
PORT_SIZE = 4 * PAGE
PORTS = {
    0x5000_0000: {10: "IN1", 11: "IN2", 5: "IN3", 6: "IN4"},
    0x5001_0000: {0: "OUT1", 1: "OUT2", 2: "OUT3", 3: "OUT4", 5: "LED", 9: "OUT5", 8: "OUT6"},
}


def read_port(pins: Pins, port: int, offset: int, size: int) -> int:
    """The address selects the bits, so that a write can leave the others alone."""
    return pins.read_port(PORTS[port], offset >> 2) >> 8 * (offset & 3) & (1 << 8 * size) - 1


def write_port(pins: Pins, port: int, offset: int, size: int, value: int) -> None:
    shift = 8 * (offset & 3)
    pins.write_port(PORTS[port], offset >> 2 & (1 << 8 * size) - 1 << shift, value << shift)
