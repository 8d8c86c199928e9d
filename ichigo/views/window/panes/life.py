"""A Life listing's first pattern, to draw on."""

import pygame

from ....session.panels.life import COLUMNS, ROWS
from ....wording import tr
from .. import theme
from .pane import Pane, Point


class LifePane(Pane[frozenset[Point]]):
    def set_up(self) -> None:
        pen = self.pen
        room = pygame.Rect(self.inner.topleft, (self.inner.width, pen.px(26)))
        self.widgets.row(self.widgets.buttons("life_patterns", "clear_life", "run"), room)
        self._size = max(
            min(self.inner.width // COLUMNS, (self.inner.height - pen.px(30)) // ROWS), 1
        )
        self._grid = pygame.Rect(0, 0, self._size * COLUMNS, self._size * ROWS)
        self._grid.midtop = (self.inner.centerx, room.bottom + pen.px(4))
        self._is_drawing = False

    def state(self) -> frozenset[Point]:
        return frozenset(self.session.life.show() or ())

    def draw(self, surface: pygame.Surface, state: frozenset[Point]) -> None:
        size, (left, top) = self._size, self._grid.topleft
        for y in range(ROWS):
            for x in range(COLUMNS):
                colour = theme.GREEN if (x, y) in state else theme.RAISED
                surface.fill(colour, (left + x * size, top + y * size, size - 1, size - 1))

    def press(self, at: Point, button: int) -> None:
        self._is_drawing = self._grid.collidepoint(at)
        self._draw_to(at, is_new_stroke=True)

    def drag(self, at: Point) -> None:
        self._draw_to(at, is_new_stroke=False)

    def hint(self, at: Point) -> str:
        return (
            tr("Click or drag to draw cells, and then Run") if self._grid.collidepoint(at) else ""
        )

    def _draw_to(self, at: Point, is_new_stroke: bool) -> None:
        if self._is_drawing:
            x, y = (at[0] - self._grid.left) // self._size, (at[1] - self._grid.top) // self._size
            self.perform("draw_life", x, y, is_new_stroke)
