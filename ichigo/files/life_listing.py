"""Puts a pattern into a Life program's `LET[0]`..`[47]`, changing nothing but hex digits."""

import re
from collections.abc import Iterator

from ..basic.lint import statements_of
from ..basic.reader import DEFAULT_TABLE, NUMBER
from ..basic.syntax import Element, Number
from ..board.image import address_of, lines_of
from ..wording import tr
from .reading import ListingError

_WORDS = 48
_FOUR_DIGITS = re.compile(rb"#[0-9A-Fa-f]{4}")


Cells = set[tuple[int, int]]


def cells_in(image: bytes) -> Cells | None:
    """The live cells that it starts with; None if it is no Life listing."""
    words = {cell: int(image[at : at + 4], 16) for cell, at in _hex_words(image)}
    if len(words) < _WORDS:
        return None
    return {
        (x, y) for x in range(32) for y in range(24) if words[2 * y + x // 16] << x % 16 & 0x8000
    }


def with_cells(image: bytes, cells: Cells) -> bytes:
    words = [0] * _WORDS
    for x, y in cells:
        words[2 * y + x // 16] |= 0x8000 >> x % 16
    places = list(_hex_words(image))
    if missing := set(range(_WORDS)) - {cell for cell, _ in places}:
        raise ListingError(
            tr(
                "it does not set [{cell}] to a four-digit hex number; "
                "a Life listing keeps its pattern in LET[0] to [47], as in LET[0],#0000,#0000",
                cell=min(missing),
            )
        )
    changed = bytearray(image)
    for cell, at in places:
        changed[at : at + 4] = b"%04X" % words[cell]
    return bytes(changed)


def _hex_words(image: bytes) -> Iterator[tuple[int, int]]:
    """Yield each array cell that is given a hex number, and where in the image its digits stand."""
    for line in lines_of(image):
        for offset, statement in statements_of(line.text, DEFAULT_TABLE):
            match statement.name, *statement.arguments:
                case "LET", Element(Number(first)), *rest if {*map(type, rest)} == {Number}:
                    numbers = [token for token in statement.tokens if token.kind == NUMBER][1:]
                    for cell, token in enumerate(numbers, first):
                        written = line.text[offset + token.start : offset + token.end]
                        if 0 <= cell < _WORDS and _FOUR_DIGITS.fullmatch(written):
                            yield cell, line.start - address_of(image) + offset + token.start + 1
