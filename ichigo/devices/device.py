"""What the devices have in common."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..board import Board
from ..board.component import Component

Colour = tuple[int, int, int]


class Bitmap(NamedTuple):
    size: tuple[int, int]
    dots: bytes  # row by row, each a place in the palette
    palette: tuple[Colour, ...]

    def at(self, x: int, y: int) -> int:
        if not (0 <= x < self.size[0] and 0 <= y < self.size[1]):
            raise ValueError(f"({x}, {y}) is outside the {self.size[0]}x{self.size[1]} picture")
        return self.dots[y * self.size[0] + x]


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
        pass

    def apply(self, attribute: str, value: object) -> None:
        setattr(self, attribute, value)

    def silence(self, time: int) -> None:
        """End any sound that it is making."""

    def card(self) -> Card:
        raise NotImplementedError

    def sense(self, values: Sequence[float]) -> None:
        """Take a value for each of the card's sliders."""


class RegisterDevice(Device):
    """A write's first byte sets a pointer, which each byte written or read then advances."""

    _pointer = 0

    def register(self, number: int) -> int:
        raise NotImplementedError

    def store(self, number: int, value: int) -> None:
        raise NotImplementedError

    def write(self, data: bytes) -> None:
        self._pointer = data[0]
        for value in data[1:]:
            self.store(self._advance(), value)

    def read(self, count: int) -> bytes:
        return bytes(self.register(self._advance()) for _ in range(count))

    def _advance(self) -> int:
        number, self._pointer = self._pointer & 0x3F, self._pointer + 1 & 0x3F
        return number


def commands_and_data(message: bytes) -> Iterator[tuple[bool, int]]:
    """For the displays: each byte, and whether its control byte made it data."""
    at = 0
    while at < len(message):
        control, end = message[at], at + 2 if message[at] & 0x80 else len(message)
        yield from ((bool(control & 0x40), byte) for byte in message[at + 1 : end])
        at = end
