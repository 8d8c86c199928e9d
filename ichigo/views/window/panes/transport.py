"""Stepping, and the slider that rewinds."""

import pygame

from ....wording import tr
from .. import theme
from .pane import Pane, Point


class Transport(Pane[tuple[int, bool]]):
    backdrop = theme.BACKGROUND

    def set_up(self) -> None:
        button = self.widgets.for_key
        buttons = [
            button(tr("◀ Back"), "LEFT"),
            button(tr("Step ▶"), "RIGHT"),
            button(tr("Over"), "DOWN"),
        ]
        self._room = self.widgets.row(buttons, self.rect.inflate(0, -self.pen.px(2)))
        self._track = self._room.inflate(-self.pen.px(28), self.pen.px(6) - self._room.height)
        self._holds_knob = False

    def state(self) -> tuple[int, bool]:
        return round(self.session.debugging.position * self._track.width), self.session.pacer.paused

    def draw(self, surface: pygame.Surface, state: tuple[int, bool]) -> None:
        length, is_paused = state
        colour = theme.AMBER if is_paused else theme.BLUE
        self.pen.box(surface, theme.OFF, self._track)
        self.pen.box(
            surface, colour, pygame.Rect(self._track.topleft, (length, self._track.height))
        )
        pygame.draw.aacircle(
            surface, colour, (self._track.left + length, self._track.centery), self.pen.px(8)
        )

    def press(self, at: Point, button: int) -> None:
        self._holds_knob = self._room.collidepoint(at)

    def drag(self, at: Point) -> None:
        if self._holds_knob:
            self.session.debugging.seek((at[0] - self._track.left) / self._track.width)

    def hint(self, at: Point) -> str:
        return tr("Drag to go back in time") if self._room.collidepoint(at) else ""
