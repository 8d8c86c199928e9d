"""PanCake's picture: drawing, sprites and the two pages."""

from dataclasses import dataclass
from itertools import product
from math import sqrt

from ...board.dots import line_between
from .art import CLEAR, HEIGHT, WIDTH, images, patterns

_SPRITES, _USER_PATTERNS, _NONE = 32, range(0xF0, 0xFF), 0xFF


def _signed(byte: int) -> int:
    return (byte ^ 0x80) - 0x80


def _unpacked(data: tuple[int, ...], transparent: int) -> bytes:
    digits = (digit for byte in data for digit in divmod(byte, 16))
    return bytes(CLEAR if digit == transparent & 15 else digit for digit in digits)


def _turned(pattern: bytes, is_flipped: int, quarters: int) -> bytes:
    if is_flipped:
        pattern = bytes(pattern[at ^ 7] for at in range(64))
    for _ in range(quarters & 3):
        pattern = bytes(pattern[(7 - at % 8) * 8 + at // 8] for at in range(64))
    return pattern


def _plot(page: bytearray, x: int, y: int, colour: int) -> None:
    if 0 <= x < WIDTH and 0 <= y < HEIGHT:
        page[y * WIDTH + x] = colour & 15


def _stamp(page: bytearray, x: int, y: int, pattern: bytes) -> None:
    for at, colour in enumerate(pattern):
        if colour != CLEAR:
            _plot(page, _signed(x) + at % 8, _signed(y) + at // 8, colour)


@dataclass
class _Sprite:
    pattern: int = _NONE
    x: int = 0
    y: int = 0
    is_flipped: int = 0
    quarters: int = 0


class Painter:
    def __init__(self) -> None:
        self._pages = [bytearray(WIDTH * HEIGHT), bytearray(WIDTH * HEIGHT)]
        self._user_patterns: dict[int, bytes] = {}
        self.reset()

    def reset(self) -> None:
        self._shown = self._drawn = 0
        self._background: int | None = None  # in sprite mode
        self._sprites: dict[int, _Sprite] = {}
        self.do_image(0)

    def shown(self) -> bytes:
        if (background := self._background) is None:
            return bytes(self._pages[self._shown])
        plain = bytes([background & 15]) * (WIDTH * HEIGHT)
        page = bytearray(images()[background] if background < 8 else plain)
        for _, it in sorted(self._sprites.items()):
            if pattern := self._pattern(it.pattern):
                _stamp(page, it.x, it.y, _turned(pattern, it.is_flipped, it.quarters))
        return bytes(page)

    @property
    def _page(self) -> bytearray:
        """In sprite mode, drawing goes nowhere."""
        return self._pages[self._drawn] if self._background is None else bytearray(WIDTH * HEIGHT)

    def _pattern(self, number: int) -> bytes | None:
        return patterns()[number] if number < len(patterns()) else self._user_patterns.get(number)

    def _sprite(self, number: int) -> _Sprite:
        return self._sprites.setdefault(number, _Sprite()) if number < _SPRITES else _Sprite()

    def do_clear(self, colour: int) -> None:
        self._page[:] = bytes([colour & 15]) * (WIDTH * HEIGHT)

    def do_image(self, number: int) -> None:
        if number < len(images()):
            self._page[:] = images()[number]

    def do_line(self, *arguments: int) -> None:
        x, y, x2, y2 = map(_signed, arguments[:4])
        for dot in line_between(x, y, x2, y2, WIDTH):
            _plot(self._page, *dot, arguments[4])

    def do_circle(self, x: int, y: int, radius: int, colour: int) -> None:
        page, above = self._page, radius
        for column in range(radius + 1):
            height = round(sqrt(radius**2 - column**2))
            for row in range(height, max(above, height + 1)):
                for across, down in product((column, -column), (row, -row)):
                    _plot(page, _signed(x) + across, _signed(y) + down, colour)
            above = height

    def do_stamp(self, x: int, y: int, transparent: int, *data: int) -> None:
        _stamp(self._page, x, y, _unpacked(data, transparent))

    def do_stamp1(self, x: int, y: int, colour: int, *rows: int) -> None:
        bits = (row >> 7 - at & 1 for row in rows for at in range(8))
        _stamp(self._page, x, y, bytes(colour & 15 if it else CLEAR for it in bits))

    def do_stamps(
        self, x: int, y: int, number: int, is_flipped: int = 0, quarters: int = 0
    ) -> None:
        if pattern := self._pattern(number):
            _stamp(self._page, x, y, _turned(pattern, is_flipped, quarters))

    def do_wbuf(self, is_on: int) -> None:
        if not is_on:
            self._shown = self._drawn = 0
        elif self._background is None:
            self._shown, self._drawn = self._drawn, 1 - self._drawn

    def do_sprite_start(self, background: int) -> None:
        if background == _NONE and self._background is not None:
            self._pages[0][:] = self.shown()
            self._background, self._shown, self._drawn = None, 0, 0
        elif background < 8 or background >> 4 == 1:
            self._background = background

    def do_sprite_create(self, number: int, pattern: int) -> None:
        self._sprite(number).pattern = pattern

    def do_sprite_move(self, number: int, x: int, y: int) -> None:
        sprite = self._sprite(number)
        sprite.x, sprite.y = x, y

    def do_sprite_flip(self, number: int, is_flipped: int) -> None:
        self._sprite(number).is_flipped = is_flipped

    def do_sprite_rotate(self, number: int, quarters: int) -> None:
        self._sprite(number).quarters = quarters

    def do_sprite_user(self, number: int, transparent: int, *data: int) -> None:
        if number in _USER_PATTERNS:
            self._user_patterns[number] = _unpacked(data, transparent)
