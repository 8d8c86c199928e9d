"""The laps of the running program, beside any published time."""

import pygame

from ....session.panels.stopwatch import Times
from .. import theme
from .pane import Pane

_HEADLINE, _BAR, _CAVEAT, _BUTTONS = 26, 21, 18, 30


def height_for(times: Times | None) -> int:
    """Leave room for this lap's bar from the start, so that nothing moves when it comes."""
    if not times:
        return 0
    rest = 2 * _BAR + _BUTTONS if times.has_published_time else 0
    return _HEADLINE + _BAR + rest + (_CAVEAT if times.caveat else 0) + 8


class StopwatchPane(Pane[Times | None]):
    def set_up(self) -> None:
        if (times := self.state()) and times.has_published_time:
            row = self.pen.px(26)
            room = pygame.Rect(self.inner.left, self.inner.bottom - row, self.inner.width, row)
            buttons = self.widgets.buttons("as_published", "speed_up")
            buttons[1].hides = True
            self.widgets.row(buttons, room)

    def state(self) -> Times | None:
        return self.session.stopwatch.show()

    def draw(self, surface: pygame.Surface, state: Times | None) -> None:
        if not state:
            return
        pen, (left, top), width = self.pen, self.inner.topleft, self.inner.width
        pen.write(surface, state.headline, font=pen.large, midleft=(left, top + pen.px(11)))
        top += pen.px(_HEADLINE)
        for bar in state.bars:
            track = pygame.Rect(left, top, width * bar.length, pen.px(_BAR - 2))
            surface.fill(theme.RAISED, track)
            colour = theme.DEEP_AMBER if bar.is_published else theme.DEEP_GREEN
            surface.fill(colour, (track.topleft, (width * bar.filled, track.height)))
            pen.write(surface, bar.label, font=pen.small, midleft=(left + pen.px(5), track.centery))
            top += pen.px(_BAR)
        if state.caveat:
            caveat = pen.fitted(state.caveat, width, pen.small)
            pen.write(surface, caveat, theme.DIM, pen.small, topleft=(left, top - pen.px(2)))
