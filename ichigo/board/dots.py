"""DRAW's picture: 2x2 dots a cell, in the codes #80-#8F."""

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


def draw_line(screen: Screen, x: int, y: int, x2: int, y2: int, mode: int) -> int:
    """Step along the longer axis from its lower end. Returns the number of dots, seen or not."""
    steep = abs(y2 - y) > abs(x2 - x)
    ends = [(y, x), (y2, x2)] if steep else [(x, y), (x2, y2)]
    (first, side), (last, last_side) = sorted(ends)
    for along in range(max(first, 0), min(last + 1, 2 * screen.width)):
        across = side + int((along - first) * (last_side - side) / max(last - first, 1))
        if steep:
            draw_dot(screen, across, along, mode)
        else:
            draw_dot(screen, along, across, mode)
    return last - first + 1
