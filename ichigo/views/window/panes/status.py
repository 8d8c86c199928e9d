"""The LED and the button, and the line of words beside them."""

from collections.abc import Callable

import pygame

from ....wording import tr
from .. import theme
from ..widgets import Widgets
from .pane import Pane, Point

_Words = tuple[str, str, str, bool]


class Lamps(Pane[tuple[bool, bool]]):
    """They grow with their room, so in full screen the LED is seen from the back of a class."""

    is_live = True
    backdrop = theme.BACKGROUND

    def set_up(self) -> None:
        rect, px = self.rect, self.pen.px
        if rect.height > 0.7 * rect.width:
            self._button = pygame.Rect(0, rect.bottom - px(40), rect.width // 2, px(34))
            self._button.centerx = rect.centerx
            self._radius = min(rect.width, rect.height - px(50)) / 2 - px(8)
            self._led = (rect.centerx, rect.top + (rect.height - px(44)) // 2)
        else:
            self._radius = rect.height / 2 - px(2)
            self._led = (rect.left + rect.height // 2, rect.centery)
            self._button = pygame.Rect(rect.right - px(52), rect.centery - px(16), px(48), px(32))
        self._holds_button = False

    def state(self) -> tuple[bool, bool]:
        return self.session.machine.pins.led, self.session.machine.pins.button

    def draw(self, surface: pygame.Surface, state: tuple[bool, bool]) -> None:
        is_lit, is_pressed = state
        pygame.draw.aacircle(surface, theme.RED if is_lit else theme.OFF, self._led, self._radius)
        self.pen.write(
            surface,
            "LED",
            font=self.pen.large,
            center=self._led,
        )
        self.pen.box(surface, theme.GREEN if is_pressed else theme.OFF, self._button)
        self.pen.write(
            surface,
            "BTN",
            theme.BACKGROUND if is_pressed else theme.TEXT,
            center=self._button.center,
        )

    def press(self, at: Point, button: int) -> None:
        if self._button.collidepoint(at):
            self._holds_button = True
            self.perform("press_pin", "BTN", True)

    def let_go(self) -> None:
        if self._holds_button:
            self._holds_button = False
            self.perform("press_pin", "BTN", False)

    def hint(self, at: Point) -> str:
        return tr("The board's button (Ctrl+B)") if self._button.collidepoint(at) else ""


class Status(Pane[_Words]):
    def __init__(
        self, widgets: Widgets, rect: pygame.Rect, words: Callable[[], tuple[str, str, str]]
    ) -> None:
        """`words` gives the machine's state, unfinished typing, and the hint."""
        self._words = words
        super().__init__(widgets, rect)

    def set_up(self) -> None:
        (ask,) = self.widgets.buttons("who_wrote")
        ask.hides = True
        self._beside = self.widgets.row(
            [ask], self.rect.inflate(-self.pen.px(8), -self.pen.px(4)), from_right=True
        )

    def state(self) -> _Words:
        status, typing, hint = self._words()
        screen = self.session.screen
        return status, typing, hint or screen.about(screen.cell), screen.cell is not None

    def draw(self, surface: pygame.Surface, state: _Words) -> None:
        pen, (status, typing, hint, has_button) = self.pen, state
        room = self._beside if has_button else self.inner
        surface.fill(self.backdrop)
        colour = theme.AMBER if self.session.pacer.paused else theme.TEXT
        used = pen.write(surface, status, colour, midleft=room.midleft)
        if typing:
            used = pen.write(
                surface, typing, theme.GREEN, midleft=(used.right + pen.px(20), room.centery)
            )
            surface.fill(theme.GREEN, (used.left, used.bottom, used.width, pen.px(1)))
        hint = pen.fitted(hint, room.right - used.right - pen.px(20))
        pen.write(surface, hint, theme.DIM, midright=(room.right - pen.px(4), room.centery))
