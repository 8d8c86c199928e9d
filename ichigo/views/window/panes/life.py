"""A Life listing's first pattern, to draw on."""

import pygame

from ....wording import tr
from .. import theme
from ..widgets import Button
from .pane import Pane, Point

_COLUMNS, _ROWS = 32, 24


class LifePane(Pane[frozenset[Point]]):
    def set_up(self) -> None:
        pen, life = self.pen, self.session.life
        room = pygame.Rect(self.inner.topleft, (self.inner.width, pen.px(26)))
        buttons = [
            Button(tr("Patterns"), life.choose, tr("Choose a well-known pattern")),
            Button(tr("Clear"), lambda: life.set(set())),
            Button(tr("▶ Run"), self.session.run, style="@go"),
        ]
        self.widgets.row(buttons, room)
        self._size = max(
            min(self.inner.width // _COLUMNS, (self.inner.height - pen.px(30)) // _ROWS), 1
        )
        self._grid = pygame.Rect(0, 0, self._size * _COLUMNS, self._size * _ROWS)
        self._grid.midtop = (self.inner.centerx, room.bottom + pen.px(4))
        self._stroke: tuple[bool, Point] | None = None  # what it paints, and where it has got to

    def state(self) -> frozenset[Point]:
        return frozenset(self.session.life.cells or ())

    def draw(self, surface: pygame.Surface, state: frozenset[Point]) -> None:
        size, (left, top) = self._size, self._grid.topleft
        for y in range(_ROWS):
            for x in range(_COLUMNS):
                colour = theme.GREEN if (x, y) in state else theme.RAISED
                surface.fill(colour, (left + x * size, top + y * size, size - 1, size - 1))

    def press(self, at: Point, button: int) -> None:
        cell = self._cell_at(at)
        self._stroke = (cell not in self.state(), cell) if self._grid.collidepoint(at) else None

    def drag(self, at: Point) -> None:
        """A quick mouse leaves no gaps."""
        if self._stroke:
            (alive, start), end = self._stroke, self._cell_at(at)
            steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
            points = (pygame.Vector2(start).lerp(end, step / steps) for step in range(steps + 1))
            self.session.life.paint({(round(it.x), round(it.y)) for it in points}, alive)
            self._stroke = alive, end

    def hint(self, at: Point) -> str:
        return (
            tr("Click or drag to draw cells, and then Run") if self._grid.collidepoint(at) else ""
        )

    def _cell_at(self, at: Point) -> Point:
        x, y = (at[0] - self._grid.left) // self._size, (at[1] - self._grid.top) // self._size
        return min(max(x, 0), _COLUMNS - 1), min(max(y, 0), _ROWS - 1)
