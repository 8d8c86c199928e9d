"""The pictures, blocks and kana, to type with the mouse."""

import pygame

from ....session.input.graphics import how_to_type
from .. import theme
from ..pen import glyph
from .pane import Pane, Point

_CODES = (*range(0xE0, 0x100), *range(0x80, 0xE0))
_COLUMNS = 16


class PalettePane(Pane[bytes]):
    edits_line = True

    def set_up(self) -> None:
        width, height = self.inner.width // _COLUMNS, self.inner.height * _COLUMNS // len(_CODES)
        left = self.inner.centerx - width * _COLUMNS // 2
        self._keys = {
            code: pygame.Rect(
                left + at % _COLUMNS * width,
                self.inner.top + at // _COLUMNS * height,
                width,
                height,
            )
            for at, code in enumerate(_CODES)
        }
        self._size = max(min(width, height) - 6, 8) // 8 * 8

    def state(self) -> bytes:
        return self.session.machine.peek(0, 8 * 256)

    def draw(self, surface: pygame.Surface, state: bytes) -> None:
        for code, rect in self._keys.items():
            self.pen.box(surface, theme.RAISED, rect.inflate(-2, -2))
            image = glyph(state[8 * code : 8 * code + 8], (self._size, self._size), theme.TEXT)
            surface.blit(image, image.get_rect(center=rect.center))

    def press(self, at: Point, button: int) -> None:
        if code := self._code_at(at):
            self.perform("type_code", code)

    def hint(self, at: Point) -> str:
        return how_to_type(code) if (code := self._code_at(at)) else ""

    def _code_at(self, at: Point) -> int | None:
        return next((code for code, rect in self._keys.items() if rect.collidepoint(at)), None)
