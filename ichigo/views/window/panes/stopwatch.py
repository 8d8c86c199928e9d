"""The laps of the running program, beside any published time."""

import pygame

from ....session.panels.stopwatch import Times
from .. import theme
from .pane import Pane, Point


def height_for(has_published_time: bool, has_caveat: bool) -> int:
    return (110 if has_published_time else 56) + 18 * has_caveat


class StopwatchPane(Pane[Times]):
    def set_up(self) -> None:
        self._compares = self.rect.height >= self.pen.px(height_for(True, False))
        if self._compares:
            room = pygame.Rect(
                self.inner.left,
                self.inner.bottom - self.pen.px(27),
                self.inner.width,
                self.pen.px(26),
            )
            self.widgets.row(self.widgets.buttons("as_published", "speed_up"), room)

    def hint(self, at: Point) -> str:
        return self.state().caveat

    def state(self) -> Times:
        return self.session.stopwatch.show()

    def draw(self, surface: pygame.Surface, state: Times) -> None:
        pen, (headline, is_timing, bars, caveat, _) = self.pen, state
        font, colour = (pen.large, theme.TEXT) if is_timing else (pen.sans, theme.DIM)
        pen.write(
            surface, headline, colour, font, midleft=(self.inner.left, self.inner.top + pen.px(11))
        )
        if caveat:
            middle = self.inner.top + pen.px(80 if self._compares else 57)
            caveat = pen.fitted(caveat, self.inner.width, pen.small)
            pen.write(surface, caveat, theme.DIM, pen.small, midleft=(self.inner.left, middle))
        for index, bar in enumerate(bars if self._compares else bars[:1]):
            track = pygame.Rect(
                self.inner.left,
                self.inner.top + pen.px(26 + 23 * index),
                self.inner.width * bar.length,
                pen.px(20),
            )
            surface.fill(theme.RAISED, track)
            colour = theme.DEEP_AMBER if bar.is_published else theme.DEEP_GREEN
            surface.fill(colour, (track.topleft, (self.inner.width * bar.filled, track.height)))
            pen.write(
                surface, bar.label, font=pen.small, midleft=(track.left + pen.px(5), track.centery)
            )
