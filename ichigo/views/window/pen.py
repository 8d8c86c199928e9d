"""Draws text and glyphs at the window's scale. A user's text is drawn, and never marked up."""

import re
from collections.abc import Iterator
from functools import lru_cache

import pygame

from ...machine import Bitmap
from . import theme

# Lines break between words, and anywhere in Japanese but before its punctuation.
_UNBROKEN = re.compile(r"[!-~]{1,24} *|.[、。）」ー]*", re.DOTALL)


class Pen:
    def __init__(self, scale: float) -> None:
        self.scale = scale
        size = self.px(theme.TEXT_SIZE)
        self.sans, self.bold = pygame.Font(theme.SANS, size), pygame.Font(theme.BOLD, size)
        self.small = pygame.Font(theme.SANS, self.px(theme.TEXT_SIZE - 1))
        self.large = pygame.Font(theme.BOLD, self.px(theme.TEXT_SIZE + 3))
        self.mono = pygame.Font(theme.MONO, self.px(theme.TEXT_SIZE - 1))
        self.line = self.px(20)
        self._rendered = lru_cache(maxsize=1024)(_render)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def write(
        self,
        surface: pygame.Surface,
        text: str,
        colour: str = theme.TEXT,
        font: pygame.Font | None = None,
        **place: object,
    ) -> pygame.Rect:
        """`place` is one of a Rect's attributes, such as `midleft=(0, 0)`."""
        image = self._rendered(font or self.sans, text, colour)
        surface.blit(image, rect := image.get_rect(**place))
        return rect

    def wrapped(self, text: str, width: int, font: pygame.Font | None = None) -> list[str]:
        return list(_lines(font or self.sans, text[:600], width))

    def fitted(self, text: str, width: int, font: pygame.Font | None = None) -> str:
        """On one line, cut short if need be."""
        first, *rest = self.wrapped(text, width - self.px(14), font)
        return text if len(rest) < 2 and (font or self.sans).size(text)[0] <= width else first + "…"

    def box(self, surface: pygame.Surface, colour: str, rect: pygame.Rect, width: int = 0) -> None:
        pygame.draw.rect(surface, colour, rect, width, border_radius=self.px(5))


def draw_bitmap(surface: pygame.Surface, bitmap: Bitmap, room: pygame.Rect) -> None:
    """Draw it as large as fits, and a whole number of times if there is room for two."""
    image = pygame.image.frombytes(bitmap.dots, bitmap.size, "P")
    image.set_palette(bitmap.palette)
    times = max(min(room.width / image.width, room.height / image.height), 0)
    image = pygame.transform.scale_by(image, int(times) if times >= 2 else times)
    surface.blit(image, image.get_rect(center=room.center))


def _render(font: pygame.Font, text: str, colour: str) -> pygame.Surface:
    return font.render(text, True, colour)


def _lines(font: pygame.Font, text: str, width: int) -> Iterator[str]:
    line = ""
    for piece in _UNBROKEN.findall(text):
        if line and font.size((line + piece).rstrip())[0] > width:
            yield line
            line = ""
        line += piece
    yield line


@lru_cache(maxsize=1024)
def cell_image(rows: bytes, side: int) -> pygame.Surface:
    """Draw one cell of the screen. A dot's edge that falls inside a pixel is blended."""
    whole = -(-side // 8) * 8
    image = pygame.Surface((whole, whole))
    image.blit(glyph(rows, image.size, "white"))
    return image if whole == side else pygame.transform.smoothscale(image, (side, side))


@lru_cache(maxsize=512)
def glyph(rows: bytes, size: tuple[int, int], colour: str) -> pygame.Surface:
    """One of the board's characters, from its eight bytes."""
    image = pygame.image.frombytes(
        bytes(row >> 7 - x & 1 for row in rows for x in range(8)), (8, 8), "P"
    )
    image.set_palette([(0, 0, 0), pygame.Color(colour)])
    image.set_colorkey(0)
    return pygame.transform.scale(image, size)
