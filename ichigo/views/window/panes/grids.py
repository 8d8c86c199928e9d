"""The panes with a grid to draw on: a Life listing's first pattern, and a glyph."""

import pygame

from ....files.glyphs import CODES
from ....files.life_listing import Cells
from ....session.panels.glyphs import Glyphs
from ....session.panels.grid import Grid
from ....wording import tr
from .. import theme
from ..pen import glyph
from .pane import Pane, Point, State


class GridPane(Pane[State]):
    action: str

    def place_grid(self, grid: Grid, *buttons: str) -> pygame.Rect:
        """Put the buttons at the top, and the grid as large as it goes below them."""
        row, top = self.pen.px(26), self.pen.px(30)
        self.widgets.row(
            self.widgets.buttons(*buttons), pygame.Rect(self.inner.topleft, (self.inner.width, row))
        )
        width = self.inner.width * (1 if grid.columns > grid.rows else 0.45)
        self._side = max(int(min(width / grid.columns, (self.inner.height - top) / grid.rows)), 1)
        self._grid = pygame.Rect(
            self.inner.left, self.inner.top + top, self._side * grid.columns, self._side * grid.rows
        )
        self._is_drawing = False
        return self._grid

    def draw_cells(self, surface: pygame.Surface, cells: Cells, colour: str) -> None:
        side, (left, top) = self._side, self._grid.topleft
        for y in range(self._grid.height // side):
            for x in range(self._grid.width // side):
                square = left + x * side, top + y * side, side - 1, side - 1
                surface.fill(colour if (x, y) in cells else theme.RAISED, square)

    def press(self, at: Point, button: int) -> None:
        self._is_drawing = self._grid.collidepoint(at)
        self._draw_to(at, is_new_stroke=True)

    def drag(self, at: Point) -> None:
        self._draw_to(at, is_new_stroke=False)

    def _draw_to(self, at: Point, is_new_stroke: bool) -> None:
        if self._is_drawing:
            x, y = (at[0] - self._grid.left) // self._side, (at[1] - self._grid.top) // self._side
            self.perform(self.action, x, y, is_new_stroke)


class LifePane(GridPane[Cells]):
    action = "draw_life"

    def set_up(self) -> None:
        grid = self.place_grid(self.session.life, "life_patterns", "clear_life", "run")
        grid.centerx = self.inner.centerx

    def state(self) -> Cells:
        return self.session.life.cells()

    def draw(self, surface: pygame.Surface, state: Cells) -> None:
        self.draw_cells(surface, state, theme.GREEN)

    def hint(self, at: Point) -> str:
        return tr("Click or drag to draw cells, and then Run")


class GlyphPane(GridPane[Glyphs]):
    action = "draw_glyph"

    def set_up(self) -> None:
        grid = self.place_grid(self.session.glyph, "type_glyph", "glyph_picture", "clear_glyph")
        left = grid.right + self.pen.px(10)
        side = min((self.inner.right - left) // 8, (grid.height - 2 * self.pen.line) // 4)
        self._keys = {
            code: pygame.Rect(left + at % 8 * side, grid.top + at // 8 * side, side - 2, side - 2)
            for at, code in enumerate(CODES)
        }
        self._words_at = left, grid.top + 4 * side

    def state(self) -> Glyphs:
        return self.session.glyph.show()

    def draw(self, surface: pygame.Surface, state: Glyphs) -> None:
        pen, (left, top) = self.pen, self._words_at
        self.draw_cells(surface, state.cells, theme.TEXT)
        for at, (code, rect) in enumerate(self._keys.items()):
            pen.box(surface, theme.BRIGHT_BLUE if code == state.chosen else theme.RAISED, rect)
            side = max((rect.width - 4) // 8, 1) * 8
            image = glyph(state.shapes[8 * at : 8 * at + 8], (side, side), theme.TEXT)
            surface.blit(image, image.get_rect(center=rect.center))
        for index, text in enumerate(state.words):
            text = pen.fitted(text, self.inner.right - left, pen.small)
            pen.write(surface, text, theme.DIM, pen.small, topleft=(left, top + index * pen.line))

    def press(self, at: Point, button: int) -> None:
        super().press(at, button)
        for code in (code for code, rect in self._keys.items() if rect.collidepoint(at)):
            self.perform("choose_glyph", code)

    def hint(self, at: Point) -> str:
        return tr("Choose a glyph, and click or drag to draw it")
