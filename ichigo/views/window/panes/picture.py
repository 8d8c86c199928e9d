"""The board's picture, in a frame that lights with its LED."""

import pygame

from ....session.media.picture import WIDTH, Picture
from .. import theme
from ..pen import cell_image, draw_bitmap
from .pane import Pane, Point


class PicturePane(Pane[tuple[Picture, bool, int | None]]):
    is_live = True
    frame_width = 7

    def set_up(self) -> None:
        frame = self.pen.px(2 * self.frame_width)
        self.inner = self.rect.inflate(-frame, -frame)
        self._shown = pygame.Surface(self.inner.size)
        self._shapes: list[bytes] = []
        self._was_lit: bool | None = None

    def clear(self, surface: pygame.Surface) -> None:
        """The picture covers all but its frame."""

    def state(self) -> tuple[Picture, bool, int | None]:
        session = self.session
        return (
            session.screen.show(session.editor.row is None),
            session.machine.pins.led,
            session.screen.cell,
        )

    def draw(self, surface: pygame.Surface, state: tuple[Picture, bool, int | None]) -> None:
        picture, is_lit, picked = state
        if is_lit != self._was_lit:
            self._was_lit = is_lit
            self.pen.box(surface, theme.RED if is_lit else theme.OFF, self.rect)
            surface.fill("black", self.inner.inflate(self.pen.px(8), self.pen.px(8)))
        shapes, side = picture.shapes(), self.inner.width // picture.columns
        if len(shapes) != len(self._shapes):
            self._shapes = [b""] * len(shapes)
        self._shown.fblits(
            (cell_image(shape, side), (at % picture.columns * side, at // picture.columns * side))
            for at, shape in enumerate(shapes)
            if shape != self._shapes[at]
        )
        self._shapes = shapes
        surface.blit(self._shown, self.inner)
        if picture.is_pancakes:
            draw_bitmap(surface, picture.bitmap(), self.inner)
        elif picked is not None:
            pygame.draw.rect(
                surface, theme.AMBER, self.rect_of(picked), max(self.inner.width // WIDTH, 1)
            )

    def press(self, at: Point, button: int) -> None:
        self.perform("pick_cell", self._cell_at(at))

    def hint(self, at: Point) -> str:
        return self.session.screen.about(self._cell_at(at))

    def rect_of(self, cell: int) -> pygame.Rect:
        columns = self.session.machine.look.display.width
        size, (y, x) = self.inner.width / columns, divmod(cell, columns)
        return pygame.Rect(self.inner.left + x * size, self.inner.top + y * size, size, size)

    def _cell_at(self, at: Point) -> int | None:
        if not self.inner.collidepoint(at):
            return None
        columns = self.session.machine.look.display.width
        x, y = (
            (it - start) * columns // self.inner.width
            for it, start in zip(at, self.inner.topleft, strict=True)
        )
        return y * columns + x


class BarePicture(PicturePane):
    """The picture of full screen, which has no frame and no cell to pick."""

    frame_width = 0

    def press(self, at: Point, button: int) -> None:
        self.perform("pick_cell", None)
