"""The picture that the board would send to a television."""

from typing import NamedTuple

from ...board.memory import ARRAY
from ...machine import Bitmap, Machine

WIDTH, HEIGHT = 256, 192
_INVERT = bytes(255 - byte for byte in range(256))
_BIT = [bytes(byte >> 7 - bit & 1 for byte in range(256)) for bit in range(8)]


class Picture(NamedTuple):
    """All that the picture depends on, so two can be compared without drawing either."""

    cells: bytes
    columns: int
    glyphs: bytes
    inverted: bool = False
    cursor: int = -1
    cursor_mask: int = 0
    is_on: bool = True
    pancake: Bitmap | None = None

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height, in dots."""
        return 8 * self.columns, 8 * len(self.cells) // self.columns

    @property
    def is_pancakes(self) -> bool:
        """Whether PanCake has the main place, as it does while the board's picture is off."""
        return self.pancake is not None and not self.is_on

    def bitmap(self) -> Bitmap:
        """Return the main picture: PanCake's if that has the place, or else the board's."""
        if self.pancake and self.is_pancakes:
            return self.pancake
        return Bitmap(self.size, bytes(self.dots()), ((0, 0, 0), (255, 255, 255)))

    def shapes(self) -> list[bytes]:
        """Return the eight rows of each cell."""
        glyphs = self.glyphs.translate(_INVERT) if self.inverted else self.glyphs
        by_code = {code: glyphs[8 * code : 8 * code + 8] for code in set(self.cells)}
        shapes = [by_code[code] for code in self.cells]
        if self.cursor >= 0:
            shapes[self.cursor] = bytes(row ^ self.cursor_mask for row in shapes[self.cursor])
        return shapes

    def dots(self) -> bytearray:
        """Return a byte for each dot, row by row: 1 for white."""
        columns = self.columns
        slices = [bytearray(self.cells.translate(self.glyphs[row::8])) for row in range(8)]
        for part in slices if self.cursor >= 0 else ():
            part[self.cursor] ^= self.cursor_mask
        starts = range(0, len(self.cells), columns)
        packed = b"".join(part[at : at + columns] for at in starts for part in slices)
        if self.inverted:
            packed = packed.translate(_INVERT)
        dots = bytearray(8 * len(packed))
        for bit, table in enumerate(_BIT):
            dots[bit::8] = packed.translate(table)
        return dots


def picture_of(machine: Machine, with_cursor: bool = False) -> Picture:
    """Return what the machine shows now."""
    display = machine.look.display
    pancake = machine.devices["pancake"].bitmap() if "pancake" in machine.devices else None
    if not display.on:
        blank = bytes(len(display.cells)), display.width, bytes(ARRAY)
        return Picture(*blank, is_on=False, pancake=pancake)
    cursor, mask = display.cursor if with_cursor else -1, 0xF0 if display.inserting else 0xFF
    glyphs = machine.peek(0, ARRAY)
    return Picture(
        display.cells, display.width, glyphs, display.inverted, cursor, mask, True, pancake
    )
