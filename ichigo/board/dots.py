"""DRAW's picture: 2x2 dots a cell, in the codes #80-#8F."""

from collections.abc import Iterator

from .screen import Screen

CLEAR, SET, FLIP, LEAVE = range(4)
_NO_DOTS = 0x80


def _bit(x: int, y: int) -> int:
    return 1 << (x & 1) + 2 * (y & 1)


def point(screen: Screen, x: int, y: int) -> int:
    code = screen.at(x >> 1, y >> 1)
    return int(bool(code & _bit(x, y) if code & 0xF0 == _NO_DOTS else code))


def draw_dot(screen: Screen, x: int, y: int, mode: int) -> None:
    if mode == LEAVE or not (0 <= x < 2 * screen.width and 0 <= y < 2 * screen.height):
        return
    cell = (y >> 1) * screen.width + (x >> 1)
    code = screen.cells[cell]
    if code & 0xF0 != _NO_DOTS:
        code = _NO_DOTS
    if mode == SET:
        code |= _bit(x, y)
    elif mode == CLEAR:
        code &= ~_bit(x, y)
    elif mode == FLIP:
        code ^= _bit(x, y)
    screen.cells[cell] = code


def line_between(x: int, y: int, x2: int, y2: int, side: int) -> Iterator[tuple[int, int]]:
    """Yield a line's dots along its longer axis, from the lower end, for a picture that large."""
    steep = abs(y2 - y) > abs(x2 - x)
    (first, start), (last, end) = sorted([(y, x), (y2, x2)] if steep else [(x, y), (x2, y2)])
    for along in range(max(first, 0), min(last + 1, side)):
        across = start + int((along - first) * (end - start) / max(last - first, 1))
        yield (across, along) if steep else (along, across)
