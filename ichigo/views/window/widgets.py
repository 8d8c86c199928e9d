"""pygame_gui's buttons, each kept in step with the session by a few functions."""

import html
from collections.abc import Callable
from dataclasses import dataclass

import pygame
import pygame_gui
from pygame_gui.core import ObjectID
from pygame_gui.elements import UIButton

from ...session.session import Session
from ...session.shortcuts import Shortcut, written_key
from ...wording import language
from . import theme
from .pen import Pen


@dataclass
class Button:
    label: str | Callable[[], str]
    action: Callable[[], object]
    tip: str = ""
    style: str | None = None  # a class in the theme
    widest: str = ""  # of a label that changes
    is_on: Callable[[], object] = bool
    is_shown: Callable[[], object] = lambda: True

    @property
    def text(self) -> str:
        return self.label if isinstance(self.label, str) else self.label()


class Widgets:
    """All that a pane is built with."""

    def __init__(
        self, session: Session, shortcuts: dict[str, Shortcut], size: tuple[int, int], scale: float
    ) -> None:
        self.session, self.shortcuts, self.pen = session, shortcuts, Pen(scale)
        self.manager = pygame_gui.UIManager(
            size, theme.widget_theme(scale), False, starting_language=language()
        )
        self._buttons: dict[UIButton, Button] = {}

    def clear(self, size: tuple[int, int]) -> None:
        self._buttons.clear()
        self.manager.set_window_resolution(size)
        self.manager.clear_and_reset()

    def for_key(self, label: str | Callable[[], str], key: str, widest: str = "") -> Button:
        """It does what Ctrl and that key do, and its tooltip says so."""
        meaning, action, _ = self.shortcuts[key]
        return Button(
            label, action, f"{meaning[0].upper()}{meaning[1:]}  ({written_key(key)})", widest=widest
        )

    def width_of(self, button: Button) -> int:
        return self.pen.sans.size(button.widest or button.text)[0] + self.pen.px(16)

    def place(self, button: Button, rect: pygame.Rect, layer: int = 1) -> UIButton:
        style = ObjectID(class_id=button.style, object_id=None)
        element = UIButton(rect, button.text, self.manager, object_id=style, starting_height=layer)
        if button.tip:
            width = self.pen.sans.size(button.tip)[0] + self.pen.px(32)
            element.set_tooltip(html.escape(button.tip, quote=False), wrap_width=width)
        self._buttons[element] = button
        return element

    def row(
        self, buttons: list[Button], room: pygame.Rect, from_right: bool = False
    ) -> pygame.Rect:
        """Returns the room that is left."""
        room, gap = room.copy(), self.pen.px(3)
        for button in reversed(buttons) if from_right else buttons:
            rect = pygame.Rect(room.topleft, (self.width_of(button), room.height))
            rect.right = room.right if from_right else rect.right
            self.place(button, rect)
            room.width -= rect.width + gap
            room.left += 0 if from_right else rect.width + gap
        return room

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element in self._buttons:
            self._buttons[event.ui_element].action()

    def follow_session(self) -> None:
        for element, button in list(self._buttons.items()):
            if not element.alive():
                del self._buttons[element]
                continue
            if element.text != button.text:
                element.set_text(button.text)
            if button.is_on() and not element.is_selected:
                element.select()
            elif element.is_selected and not button.is_on():
                element.unselect()
            if button.is_shown() and not element.visible:
                element.show()
            elif element.visible and not button.is_shown():
                element.hide()
