"""PanCake's palette, and its built-in pictures, which are drawn as text art beside this file."""

from functools import cache
from importlib.resources import files

from ...board.font import built_in_font

WIDTH, HEIGHT = 80, 45
CLEAR = 16  # in a pattern
_COLOURS = "000000 FFFFFF E31B29 FF688B F27E30 FFCB3D FFDEA9 6B4A2B"
_COLOURS += " 91CA18 1C4B37 43AFD7 264AD0 1A2466 6337BB B23FAB CCCCCC"
PALETTE = tuple((red, green, blue) for red, green, blue in map(bytes.fromhex, _COLOURS.split()))
_LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ+-=.,:#*%/!?0123456789"
_DIGITS = bytes.maketrans(b"0123456789ABCDEF.", bytes(range(17)))


def _rows(name: str) -> list[list[bytes]]:
    lines = files(__package__).joinpath(name).read_bytes().splitlines()
    return [
        [it.translate(_DIGITS) for it in line.split()] for line in lines if line[:1] not in b"#"
    ]


@cache
def images() -> list[bytes]:
    dots = b"".join(row for (row,) in _rows("images.txt"))
    return [dots[at : at + WIDTH * HEIGHT] for at in range(0, len(dots), WIDTH * HEIGHT)]


@cache
def patterns() -> list[bytes]:
    rows = _rows("patterns.txt")
    bands = (rows[top : top + 8] for top in range(0, len(rows), 8))
    drawn = [b"".join(pattern) for band in bands for pattern in zip(*band, strict=True)]
    return drawn + [_edged(code) for code in _LETTERS]


def _edged(code: int) -> bytes:
    """The board's letter, a row shorter if one repeats, in white with a black edge."""
    rows = list(built_in_font()[8 * code : 8 * code + 7])
    if repeat := next((y for y in range(1, 7) if rows[y] == rows[y - 1]), 0):
        rows = [0, *rows[:repeat], *rows[repeat + 1 :]]
    lit = {(x, y) for y, row in enumerate(rows) for x in range(8) if row >> 7 - x & 1}
    near = {(x + across, y + down) for x, y in lit for across in (-1, 0, 1) for down in (-1, 0, 1)}
    return bytes(
        1 if (x, y) in lit else 0 if (x, y) in near else CLEAR for y in range(8) for x in range(8)
    )
