"""What all panes have in common."""

from typing import Generic, TypeVar

import pygame

from .. import theme
from ..widgets import Widgets

State = TypeVar("State")
Point = tuple[int, int]


class Pane(Generic[State]):
    """It is drawn only when its state has changed: an idle window should cost next to nothing."""

    is_live = False  # looked at in every frame, and not ten times a second
    edits_line = False  # so a click here does not store the line that is open in the listing
    backdrop = theme.PANEL

    def __init__(self, widgets: Widgets, rect: pygame.Rect) -> None:
        self.widgets = widgets
        self.pen = widgets.pen
        self.session = widgets.session
        self.rect = rect
        self.inner = rect.inflate(-self.pen.px(16), -self.pen.px(8))
        self._drawn: tuple[State] | None = None
        self.set_up()

    def set_up(self) -> None:
        pass

    def state(self) -> State:
        raise NotImplementedError

    def draw(self, surface: pygame.Surface, state: State) -> None:
        raise NotImplementedError

    def perform(self, action: str, *arguments: object) -> None:
        self.widgets.actions[action].perform(*arguments)

    def clear(self, surface: pygame.Surface) -> None:
        surface.fill(theme.BACKGROUND)
        self.pen.box(surface, self.backdrop, self.rect)

    def refresh(self, surface: pygame.Surface) -> bool:
        """Draw it if it has changed, and return whether it had."""
        if self._drawn == (state := (self.state(),)):
            return False
        self._drawn = state
        surface.set_clip(self.rect)
        self.clear(surface)
        self.draw(surface, *state)
        surface.set_clip(None)
        return True

    def press(self, at: Point, button: int) -> None:
        pass

    def drag(self, at: Point) -> None:
        """Follow the mouse, at most once a frame, while a press that began here lasts."""

    def let_go(self) -> None:
        pass

    def hint(self, at: Point) -> str:
        """Return what the status bar says while the mouse is there."""
        return ""

    def scroll(self, rows: int) -> None:
        pass


class Scrolling(Pane[State]):
    top = 0  # the first row that is shown
    _bar: tuple[pygame.Rect, int, int] | None = None
    _holds_bar = False

    def scroll(self, rows: int) -> None:
        self.top = max(self.top + rows, 0)

    def shown_rows(
        self, surface: pygame.Surface, room: pygame.Rect, count: int, height: int
    ) -> range:
        """Return the rows that fit, and draw a scroll bar if there are more."""
        fitting = max(room.height // height, 1)
        self.top = max(min(self.top, count - fitting), 0)
        self._bar = room, count, fitting
        if count > fitting:
            bar = pygame.Rect(
                0,
                room.top + room.height * self.top // count,
                self.pen.px(6),
                max(room.height * fitting // count, self.pen.px(10)),
            )
            bar.right = self.rect.right - self.pen.px(2)
            self.pen.box(surface, theme.OFF, bar)
        return range(self.top, min(self.top + fitting, count))

    def press(self, at: Point, button: int) -> None:
        self._holds_bar = at[0] >= self.rect.right - self.pen.px(14)
        if not self._holds_bar:
            self.click(at)

    def drag(self, at: Point) -> None:
        if self._holds_bar and self._bar:
            room, count, fitting = self._bar
            self.top = max(round((at[1] - room.top) / room.height * count - fitting / 2), 0)

    def click(self, at: Point) -> None:
        pass
