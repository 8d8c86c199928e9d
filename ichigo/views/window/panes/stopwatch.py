"""The laps of the running program, beside any published time."""

import pygame

from ....session.stopwatch import WATCHABLE_SPEED, Bar
from ....wording import tr
from .. import theme
from ..widgets import Button
from .pane import Pane, Point

_State = tuple[str, list[Bar]]


def height_for(has_published_time: bool, has_caveat: bool) -> int:
    return (110 if has_published_time else 56) + 18 * has_caveat


class StopwatchPane(Pane[_State]):
    def set_up(self) -> None:
        stopwatch = self.session.stopwatch
        self._compares = self.rect.height >= self.pen.px(height_for(True, False))
        if self._compares:
            room = pygame.Rect(
                self.inner.left,
                self.inner.bottom - self.pen.px(27),
                self.inner.width,
                self.pen.px(26),
            )
            as_published = tr("Run it on firmware 1.2.3, at the board's own speed")
            faster = tr("The stopwatch still gives the board's time")
            buttons = [
                Button(tr("Run as the post's board"), stopwatch.run_as_published, as_published),
                Button(tr("Speed up ×{times}", times=WATCHABLE_SPEED), stopwatch.speed_up, faster),
            ]
            self.widgets.row(buttons, room)

    def hint(self, at: Point) -> str:
        return self.session.stopwatch.caveat()

    def state(self) -> _State:
        return self.session.stopwatch.headline(), self.session.stopwatch.bars()

    def draw(self, surface: pygame.Surface, state: _State) -> None:
        pen, (headline, bars) = self.pen, state
        is_timing = self.session.meter.reading() is not None
        font, colour = (pen.large, theme.TEXT) if is_timing else (pen.sans, theme.DIM)
        pen.write(
            surface, headline, colour, font, midleft=(self.inner.left, self.inner.top + pen.px(11))
        )
        if caveat := self.session.stopwatch.caveat():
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
