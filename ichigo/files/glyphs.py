"""The glyphs #E0-#FF: the POKE that sets one in a program, and cutting a picture into them."""

from collections.abc import Iterator
from typing import NamedTuple

from ..basic import reader
from ..basic.lint import statements_of
from ..basic.program import skip_gap
from ..basic.syntax import Binary, Node, Number
from ..board.firmware import DEFAULT_FIRMWARE, FIRMWARES
from ..board.image import LARGEST_LINE_NUMBER, Line
from ..wording import tr
from .reading import ListingError

CODES = range(0xE0, 0x100)
SIDE = 8
_NOISE = 8  # of 255, as in a JPEG's plain parts
_TABLE = reader.table_of(FIRMWARES[DEFAULT_FIRMWARE])


class Dots(NamedTuple):
    width: int
    height: int
    levels: bytes  # red, green, blue and opacity for each


class GlyphPoke(NamedTuple):
    line: Line
    rows: bytes
    places: list[slice]  # of their numbers in the line's text


def poke_of(code: int, lines: list[Line]) -> GlyphPoke | None:
    """Find the first POKE that sets all of that glyph to plain numbers."""
    return next((poke for line in lines for it, poke in _pokes_in(line) if it == code), None)


def line_for(code: int, rows: bytes, lines: list[Line]) -> tuple[int, bytes]:
    """Return the number and the text of a line that makes the program set that glyph."""
    if not (poke := poke_of(code, lines)):
        values = b"".join(b",#%02X" % row for row in rows)
        return _free_number(lines), b"POKE #%X" % (SIDE * code) + values
    text = bytearray(poke.line.text)
    for place, row in reversed([*zip(poke.places, rows, strict=True)]):
        form = {b"#": "#{:02X}", b"`": "`{:08b}"}.get(poke.line.text[place][:1], "{}")
        text[place] = form.format(row).encode()
    return poke.line.number, bytes(text)


def check_picture_size(width: int, height: int) -> None:
    if -(-width // SIDE) * -(-height // SIDE) > len(CODES):
        raise ListingError(
            tr(
                "the picture is {width}x{height} dots, and there are only 32 glyphs of 8x8",
                width=width,
                height=height,
            )
        )


def cut_into_glyphs(picture: Dots) -> list[bytes]:
    """Return the picture's glyphs, across and then down."""
    width, height, levels = picture
    check_picture_size(width, height)
    ink = _ink_in(levels)
    if not any(ink):
        raise ListingError(tr("the picture is all one colour, so there is nothing to draw"))

    def row(left: int, y: int) -> int:
        dots = ink[y * width : (y + 1) * width][left : left + SIDE]
        return sum(dot << 7 - x for x, dot in enumerate(dots))

    return [
        bytes(row(left, y) for y in range(top, top + SIDE))
        for top in range(0, height, SIDE)
        for left in range(0, width, SIDE)
    ]


def _ink_in(levels: bytes) -> list[bool]:
    """Return whether each dot is ink.

    Transparent parts are the background. In a picture without any, the middle colour is, and the
    ink is what differs from that by more than half as much as any dot does.
    """
    opaque = [opacity > 127 for opacity in levels[3::4]]
    if not opaque or not all(opaque):
        return opaque
    channels = [levels[at::4] for at in range(3)]
    middles = [sorted(channel)[(len(channel) - 1) // 2] for channel in channels]
    contrasts = [
        max(abs(level - middle) for level, middle in zip(dot, middles, strict=True))
        for dot in zip(*channels, strict=True)
    ]
    threshold = max(max(contrasts) // 2, _NOISE)
    return [contrast > threshold for contrast in contrasts]


def _pokes_in(line: Line) -> Iterator[tuple[int, GlyphPoke]]:
    for at, statement in statements_of(line.text, _TABLE):
        if statement.name == "IF":  # what follows may be one frame of an animation
            return
        if statement.name != "POKE" or statement.is_bad:
            continue
        target, *nodes = statement.arguments
        values = [it.value & 0xFF for it in nodes if isinstance(it, Number)]
        tokens = statement.tokens[1 - 2 * len(nodes) :: 2]
        is_plain = len(values) == len(nodes) and all(it.kind == reader.NUMBER for it in tokens)
        if is_plain and (address := _constant(target)) is not None:
            places = [slice(at + it.start, at + it.end) for it in tokens]
            for first in range(-address % SIDE, len(values) - SIDE + 1, SIDE):
                rows = slice(first, first + SIDE)
                yield (address + first) // SIDE, GlyphPoke(line, bytes(values[rows]), places[rows])


def _constant(node: Node) -> int | None:
    """Work out such an address as #700+8*3."""
    if isinstance(node, Binary) and node.operator in "+*":
        left, right = _constant(node.left), _constant(node.right)
        if left is not None and right is not None:
            return left + right if node.operator == "+" else left * right
    return node.value if isinstance(node, Number) else None


def _free_number(lines: list[Line]) -> int:
    """Choose one that runs first, but comes after the title and the other glyphs if it can."""
    taken = {0, *(line.number for line in lines)}
    opening = 0
    for line in lines:
        is_remark = skip_gap(line.text) == len(line.text) or line.text.startswith(
            (b"REM", b"@ARUN")
        )
        if not is_remark and not (line.text.startswith(b"POKE #7") and b":" not in line.text):
            free: list[int] = [*range(opening + 1, line.number), *range(opening, 0, -1)]
            for number in free:
                if number not in taken:
                    return number
            raise ListingError(
                tr("no line number is free before line {number}; try RENUM", number=line.number)
            )
        opening = line.number
    return min(opening + 1, LARGEST_LINE_NUMBER)
