"""Stepping, and the slider that rewinds."""

import pygame

from ....session.panels.status import Rewind, rewind_of
from ....wording import tr
from .. import theme
from .pane import Pane, Point


class Transport(Pane[Rewind]):
    backdrop = theme.BACKGROUND

    def set_up(self) -> None:
        buttons = self.widgets.buttons("step_back", "step", "step_over")
        self._room = self.widgets.row(buttons, self.rect.inflate(0, -self.pen.px(2)))
        self._track = self._room.inflate(-self.pen.px(28), self.pen.px(6) - self._room.height)
        self._holds_knob = False

    def state(self) -> Rewind:
        return rewind_of(self.session.runner, self.session.debugging)

    def draw(self, surface: pygame.Surface, state: Rewind) -> None:
        pen, track = self.pen, self._track
        pen.box(surface, theme.OFF if state.is_possible else theme.PANEL, track)
        if not state.is_possible:
            return
        length = state.position * track.width
        colour = theme.AMBER if state.is_paused else theme.BLUE
        pen.box(surface, colour, pygame.Rect(track.topleft, (length, track.height)))
        if state.run_start is not None:
            mark = pygame.Rect(0, 0, pen.px(3), pen.px(22))
            mark.center = track.left + round(state.run_start * track.width), track.centery
            surface.fill(theme.GREEN, mark)
        pygame.draw.aacircle(surface, colour, (track.left + length, track.centery), pen.px(8))

    def press(self, at: Point, button: int) -> None:
        self._holds_knob = self._room.collidepoint(at)

    def drag(self, at: Point) -> None:
        if self._holds_knob:
            self.perform("seek", (at[0] - self._track.left) / self._track.width)

    def hint(self, at: Point) -> str:
        text = tr("Drag to go back in time. The green mark is where the run began")
        return text if self._room.collidepoint(at) and self.state().is_possible else ""
