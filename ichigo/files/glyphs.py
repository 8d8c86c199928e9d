"""Cuts a picture into the glyphs #E0-#FF."""

from typing import NamedTuple

from ..wording import tr
from .reading import ListingError

CODES = range(0xE0, 0x100)
SIDE = 8
_NOISE = 8  # of 255, as in a JPEG's plain parts


class Dots(NamedTuple):
    width: int
    height: int
    levels: bytes  # red, green, blue and opacity for each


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
