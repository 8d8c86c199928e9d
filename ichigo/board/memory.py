"""The address space that PEEK and POKE see."""

from collections.abc import Callable
from itertools import pairwise

from .component import Component

PCG = 0x700
ARRAY = 0x800
VARIABLES = 0x8CC
SCREEN = 0x900
PROGRAM = 0xC00
PROGRAM_LIMIT = 0x1000  # the end mark of a full program lies just past this
KEYS_HELD = 0x1002
KEY_COUNT = 0x1003
KEY_BUFFER = 0x1004
DIRECT_LINE = 0x1082
I2C_SCRATCH = 0x114A
END = 0x1180
# A program that has outgrown the board lies here instead, where a board has no memory. It ends
# below #8000, since a string's address is a positive number.
LARGE_PROGRAM = 0x2000
LARGE_PROGRAM_SIZE = 0x4000

ARRAY_LENGTH = 102
VARIABLE_COUNT = 26
PROGRAM_SIZE = PROGRAM_LIMIT - PROGRAM
_ADDRESSES = 0x10000


def wrap(number: int) -> int:
    """Return the signed 16-bit value with the same low bits."""
    return (number + 0x8000 & 0xFFFF) - 0x8000


def shift_left(number: int, count: int) -> int:
    """Shift as the board does: the other way if the count is negative, and by its low 8 bits."""
    if count < 0:
        return (number & 0xFFFF) >> (-count & 255)
    return number << (count & 255) & 0xFFFF


def is_direct(address: int) -> bool:
    """Say whether a statement's address is in the line typed at the prompt."""
    return DIRECT_LINE <= address < LARGE_PROGRAM


class Memory(Component):
    """`data` spans every 16-bit address, negative ones too, so a PEEK needs no bounds check."""

    def __init__(self, font: bytes) -> None:
        self.font = font
        self.data = bytearray(_ADDRESSES)
        self.data[:ARRAY] = font
        self.words = memoryview(self.data)[ARRAY:SCREEN].cast("h")
        # 1 where compiled code may store a byte and tell nobody: not a variable, and not watched.
        self.plain = bytearray(_ADDRESSES)
        self.on_watched_change: Callable[[int, int], None] = lambda start, end: None
        self.large_end = LARGE_PROGRAM  # of the large program, which has no bytes if there is none
        self.unwatch()

    @property
    def large_program(self) -> bytes:
        return bytes(self.data[LARGE_PROGRAM : self.large_end])

    def hold_large_program(self, image: bytes) -> None:
        if image != (old := self.large_program):
            size = max(len(old), len(image))
            self.data[LARGE_PROGRAM : LARGE_PROGRAM + size] = image.ljust(size, b"\0")
            self.large_end = LARGE_PROGRAM + len(image)
            self.on_watched_change(PROGRAM, LARGE_PROGRAM + size)

    def save(self) -> bytes:
        return bytes(self.data[PCG:END]) + self.large_program

    def load(self, state: bytes) -> None:
        """A region at a time, so that code compiled from an unchanged program survives."""
        self.data[PCG:PROGRAM] = state[: PROGRAM - PCG]
        for start, end in pairwise((PROGRAM, KEYS_HELD, DIRECT_LINE, END)):
            self.write(start, state[start - PCG : end - PCG])
        self.hold_large_program(state[END - PCG :])

    def watch(self, start: int, end: int) -> None:
        self.plain[start:end] = bytes(end - start)

    def unwatch(self) -> None:
        self.plain[PCG:VARIABLES] = b"\1" * (VARIABLES - PCG)
        self.plain[SCREEN:END] = b"\1" * (END - SCREEN)

    def poke(self, address: int, value: int) -> None:
        address &= 0xFFFF
        value &= 0xFF
        is_writable = PCG <= address < END or LARGE_PROGRAM <= address < self.large_end
        if is_writable and self.data[address] != value:
            self.data[address] = value
            if address >= PROGRAM and not self.plain[address]:
                self.on_watched_change(address, address + 1)

    def read(self, address: int, count: int) -> bytes:
        address &= 0xFFFF
        found = bytes(self.data[address : address + count])
        return found + self.data[: count - len(found)]

    def write(self, address: int, content: bytes) -> None:
        """POKE each byte in turn."""
        address = wrap(address)
        first, limit = (PCG, END) if address < END else (LARGE_PROGRAM, self.large_end)
        start, end = max(address, first), min(address + len(content), limit)
        if start >= end:
            return
        content = content[start - address : end - address]
        old = self.data[start:end]
        self.data[start:end] = content
        if end > PROGRAM and self.plain.find(0, max(start, PROGRAM), end) >= 0 and old != content:
            self.on_watched_change(start, end)

    def copy(self, to: int, source: int, count: int) -> None:
        """Byte by byte, so an overlap repeats; a negative count walks downward."""
        step, size = (1, count) if count >= 0 else (-1, -count)
        lowest, distance = min(count + 1, 0), (to - source) * step & 0xFFFF
        if distance >= size and wrap(to + lowest) == to + lowest:
            self.write(to + lowest, self.read(source + lowest, size))
        elif count > 0 and distance and to >= PCG and to + count <= END:
            self.write(to, (self.read(source, distance) * (size // distance + 1))[:size])
        else:
            for offset in range(0, count, step):
                self.poke(to + offset, self.data[source + offset & 0xFFFF])

    def string(self, address: int) -> bytes:
        """The bytes up to the next quote or 0."""
        if address < PCG:
            return b""
        return bytes(self.data[address : self.data.index(0, address)]).partition(b'"')[0]

    def restore_pcg(self) -> None:
        self.data[PCG:ARRAY] = self.font[PCG:]

    def clear_variables(self) -> None:
        self.data[ARRAY:SCREEN] = bytes(SCREEN - ARRAY)

    def power_on(self) -> None:
        self.restore_pcg()
        self.write(ARRAY, bytes(END - ARRAY))
        self.hold_large_program(b"")
