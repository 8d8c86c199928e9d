"""pygame_gui's buttons, each kept in step with the session through its action."""

import html
from collections.abc import Callable
from dataclasses import dataclass

import pygame
import pygame_gui
from pygame_gui.core import ObjectID
from pygame_gui.elements import UIButton

from ...session.actions import Action, Actions
from ...session.session import Session
from ...wording import language, tr
from . import theme
from .pen import Pen

_STYLES = {
    "run": "@go",
    "who_wrote": "@main",
    "clear_life": "@destroys",
    "clear_glyph": "@destroys",
}


@dataclass
class Button:
    action: Action
    style: str | None = None  # a class in the theme
    widest: str = ""  # of words that change
    hides: bool = False  # while it is not possible, and does not just turn grey


class Widgets:
    """All that a pane is built with."""

    def __init__(
        self, session: Session, actions: Actions, size: tuple[int, int], scale: float
    ) -> None:
        self.session = session
        self.actions = actions
        self.pen = Pen(scale)
        self.manager = pygame_gui.UIManager(
            size, theme.widget_theme(scale), False, starting_language=language()
        )
        self._buttons: dict[UIButton, Button] = {}
        self._clicked: UIButton | None = None

    def clear(self, size: tuple[int, int]) -> None:
        self._buttons.clear()
        self.manager.set_window_resolution(size)
        self.manager.clear_and_reset()

    def buttons(self, *names: str) -> list[Button]:
        return [Button(self.actions[it], _STYLES.get(it), self._widest(it)) for it in names]

    def width_of(self, button: Button) -> int:
        words = button.widest or button.action.face().words
        return self.pen.sans.size(words)[0] + self.pen.px(16)

    def place(self, button: Button, rect: pygame.Rect, layer: int = 1) -> UIButton:
        words, tip, *_ = button.action.face()
        style = ObjectID(class_id=button.style, object_id=None)
        element = UIButton(rect, words, self.manager, object_id=style, starting_height=layer)
        if tip:
            width = self.pen.sans.size(tip)[0] + self.pen.px(32)
            element.set_tooltip(html.escape(tip, quote=False), wrap_width=width)
        self._buttons[element] = button
        return element

    def row(
        self, buttons: list[Button], room: pygame.Rect, from_right: bool = False
    ) -> pygame.Rect:
        """Place them side by side, and return the room that is left."""
        room, gap = room.copy(), self.pen.px(3)
        spare = room.width - sum(self.width_of(button) + gap for button in buttons)
        squeeze = min(spare // len(buttons), 0)
        for button in reversed(buttons) if from_right else buttons:
            rect = pygame.Rect(room.topleft, (self.width_of(button) + squeeze, room.height))
            rect.right = room.right if from_right else rect.right
            self.place(button, rect)
            room.width -= rect.width + gap
            room.left += 0 if from_right else rect.width + gap
        return room

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._clicked = next(
                (it for it in self._buttons if it.rect.collidepoint(event.pos)), None
            )
        if event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element in self._buttons:
            self._buttons[event.ui_element].action.perform()

    def follow_session(self) -> None:
        self._withhold_tooltip()
        for element, button in list(self._buttons.items()):
            if not element.alive():
                del self._buttons[element]
                continue
            words, _, is_possible, is_on = button.action.face()
            if element.text != words:
                element.set_text(words)
            _switch(element.is_selected, is_on, element.select, element.unselect)
            if button.hides:
                _switch(bool(element.visible), is_possible, element.show, element.hide)
            else:
                _switch(element.is_enabled, is_possible, element.enable, element.disable)

    def _withhold_tooltip(self) -> None:
        """Show none for the button that was clicked, until the mouse has left it."""
        element = self._clicked
        if not element or not element.rect.collidepoint(pygame.mouse.get_pos()):
            self._clicked = None
            return
        element.hover_time = 0.0
        if element.tool_tip:
            element.tool_tip.kill()
            element.tool_tip = None

    @staticmethod
    def _widest(name: str) -> str:
        pause = max(tr("Go on"), tr("Pause"), key=len)
        return {"pause": pause, "real_speed": "×1000", "firmware": "1.4.3"}.get(name, "")


def _switch(now: bool, wanted: bool, on: Callable[[], None], off: Callable[[], None]) -> None:
    if now != wanted:
        (on if wanted else off)()
