"""What the devices have in common."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import ClassVar, NamedTuple

from ..board import Board
from ..board.component import Component

Colour = tuple[int, int, int]


class Bitmap(NamedTuple):
    size: tuple[int, int]
    dots: bytes  # row by row, each a place in the palette
    palette: tuple[Colour, ...]


class Slider(NamedTuple):
    label: str
    lowest: float
    highest: float
    step: float
    value: float


class Card(NamedTuple):
    """All that a view shows of a device."""

    title: str
    bitmap: Bitmap | None = None
    has_round_dots: bool = False
    text: str = ""  # that the bitmap shows
    lines: tuple[str, ...] = ()
    sliders: tuple[Slider, ...] = ()  # what a sensor measures
    arms: tuple[tuple[str, int], ...] = ()  # a pin, and its servo's angle


class Device(Component):
    def __init__(self, board: Board) -> None:
        self._board = board
        # Changes an attribute from outside. Machine makes that an event.
        self.set: Callable[[str, object], None] = self.apply
        self.switch_on()

    def switch_on(self) -> None:
        raise NotImplementedError

    def apply(self, attribute: str, value: object) -> None:
        setattr(self, attribute, value)

    def silence(self, time: int) -> None:
        """End any sound that it is making."""

    def card(self) -> Card:
        raise NotImplementedError

    def sense(self, values: Sequence[float]) -> None:
        """Take a value for each of the card's sliders."""


class Display(Device):
    """Shows a picture, and has nothing to be read."""

    TITLE: ClassVar[str]

    def bitmap(self) -> Bitmap:
        raise NotImplementedError

    def pixel(self, x: int, y: int) -> int:
        """Return that dot's place in the palette."""
        (width, height), dots, _ = self.bitmap()
        if not (0 <= x < width and 0 <= y < height):
            raise ValueError(f"({x}, {y}) is outside the {width}x{height} picture")
        return dots[y * width + x]

    def card(self) -> Card:
        return Card(self.TITLE, self.bitmap())

    def read(self, count: int) -> bytes:
        return b""


class RegisterDevice(Device):
    """A write's first byte sets a pointer, which each byte written or read then advances."""

    STATE: ClassVar[tuple[str, ...]] = ("_pointer", "_registers")
    _WRITABLE: ClassVar[Container[int]] = range(64)
    _pointer = 0
    _registers: bytearray

    def register(self, number: int) -> int:
        return self._registers[number]

    def store(self, number: int, value: int) -> None:
        if number in self._WRITABLE:
            self._registers[number] = value

    def write(self, data: bytes) -> None:
        self._pointer = data[0]
        for value in data[1:]:
            self.store(self._advance(), value)

    def read(self, count: int) -> bytes:
        return bytes(self.register(self._advance()) for _ in range(count))

    def _advance(self) -> int:
        self._pointer += 1
        return (self._pointer - 1) % len(self._registers)


def commands_and_data(message: bytes) -> Iterator[tuple[bool, int]]:
    """For the displays: each byte, and whether its control byte made it data."""
    at = 0
    while at < len(message):
        control, end = message[at], at + 2 if message[at] & 0x80 else len(message)
        yield from ((bool(control & 0x40), byte) for byte in message[at + 1 : end])
        at = end
