"""Shows the session's question."""

from functools import partial

import pygame
import pygame_gui
from pygame_gui.core import UIElement
from pygame_gui.elements import UIImage, UIPanel, UISelectionList, UITextEntryLine

from ...session.actions import Action
from ...session.dialogs.question import Choice, Question
from ...wording import tr
from . import theme
from .widgets import Button, Widgets

_LAYER = 20
_DETAIL_LINES = _LISTS_TEXT_LINES = 4
_QUIET_DOTS = 4  # round a QR code


class Dialog:
    def __init__(self, widgets: Widgets, question: Question, window: pygame.Rect) -> None:
        self.question = question
        self._widgets = widgets
        self._pen = widgets.pen
        px, manager = self._pen.px, widgets.manager
        margin, row = px(16), px(30)
        has_details = any(it.detail for it in question.items)
        details = _DETAIL_LINES * self._pen.line if has_details else 0
        wanted = 900 if question.table else 680 if has_details or question.listing else 540
        width = min(px(wanted), window.width - margin) - 2 * margin
        entry = 0 if question.entry is None else row
        room = window.height - 4 * margin - row - entry - details - px(16)
        head = self._head(width, room - px(82) if question.listing else room)
        listing = [
            it for line in question.listing for it in self._pen.wrapped(line, width - px(50))
        ]
        count = len(question.items) or len(listing)
        list_height = min(count * px(26) + px(4), room - head.get_height(), px(340)) if count else 0
        heights = [head.get_height(), entry, list_height, details, row]
        box = pygame.Rect(
            0, 0, width + 2 * margin, sum(it + px(8) for it in heights if it) + 2 * margin - px(8)
        )
        box.center = window.center
        panel = UIPanel(
            box, _LAYER, manager, margins=dict.fromkeys(("left", "right", "top", "bottom"), 0)
        )
        self._elements: list[UIElement] = [panel]
        rects, top = [], margin
        for height in heights:
            rects.append(pygame.Rect(margin, top, width, height))
            top += height + px(8) * bool(height)
        UIImage(rects[0], head, manager, container=panel)
        self._items = {self._label(it, at, width): it for at, it in enumerate(question.items)}
        self._list = self._entry = self._detail = self._unfinished = None
        self._composition = ""
        if self._items:
            self._list = UISelectionList(
                rects[2], [*self._items], manager, allow_double_clicks=False, container=panel
            )
        if listing:  # to read, and not to choose from
            UISelectionList(rects[2], [*listing], manager, container=panel)
        if has_details:
            self._detail = UIImage(
                rects[3], pygame.Surface(rects[3].size), manager, container=panel
            )
            self._show_detail(question.items[0])
        if question.entry is not None:
            self._entry = UITextEntryLine(rects[1], manager, container=panel)
            self._entry.set_text(question.entry)
            self._entry.edit_position = len(question.entry)
            self._entry.select_range = [0, len(question.entry)]
            manager.set_focus_set(self._entry)
            place = rects[1].inflate(-margin, 0)
            blank = pygame.Surface(place.size, pygame.SRCALPHA)
            self._unfinished = UIImage(place, blank, manager, container=panel, starting_height=2)
        self._add_buttons(rects[4].move(box.topleft))

    @property
    def wants_keys(self) -> bool:
        """Whether keys come here. The list of keys lets them through, so each can be tried."""
        return not self.question.table

    @property
    def typing_place(self) -> pygame.Rect | None:
        """Where the letters go, if they go here."""
        return pygame.Rect(self._entry.rect) if self._entry else None

    def takes_for_ime(self, event: pygame.event.Event) -> bool:
        """Show an IME's unfinished text, and say whether the event is a key that is meant for it.

        macOS reports each key before the IME sees it, even the Enter that confirms a word.
        """
        if self._unfinished and event.type in (pygame.TEXTEDITING, pygame.TEXTINPUT):
            self._composition = event.text if event.type == pygame.TEXTEDITING else ""
            image = pygame.Surface(self._unfinished.rect.size, pygame.SRCALPHA)
            self._pen.write(
                image, self._composition, theme.GREEN, midright=image.get_rect().midright
            )
            self._unfinished.set_image(image)
        return bool(self._composition) and event.type == pygame.KEYDOWN

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame_gui.UI_SELECTION_LIST_NEW_SELECTION and event.text in self._items:
            self._answer(self._items[event.text])
        elif event.type == pygame_gui.UI_BUTTON_ON_HOVERED and event.ui_element.text in self._items:
            self._show_detail(self._items[event.ui_element.text])
        elif (
            event.type == pygame_gui.UI_TEXT_ENTRY_CHANGED and self.question.searches and self._list
        ):
            self._list.set_item_list([*(found := self._found())])
            self._show_detail(next(iter(found.values()), None))
        elif event.type == pygame.KEYDOWN and self.wants_keys:
            if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
                self._enter()
            elif event.key == pygame.K_ESCAPE:
                self._answer(None)
        if self._entry and self._entry.alive() and not self._entry.is_focused:
            self._entry.focus()  # or a stray click would leave the keys with nowhere to go

    def close(self) -> None:
        self._widgets.manager.set_focus_set(None)
        for element in self._elements:
            element.kill()

    def _enter(self) -> None:
        """Accept the field. With none, only close: a game's key must not agree to anything."""
        firsts = self._found().values() if self.question.searches else self.question.buttons
        if not self._entry:
            self._answer(None)
        elif firsts:
            self._answer(next(iter(firsts)))

    def _answer(self, choice: Choice | None) -> None:
        self._widgets.session.answer(choice, self._entry.get_text() if self._entry else "")

    def _found(self) -> dict[str, Choice]:
        """Return the items that suit what has been typed, by their labels in the list."""
        labels = {choice: label for label, choice in self._items.items()}
        typed = self._entry.get_text() if self._entry else ""
        return {labels[it]: it for it in self.question.found(typed)}

    def _show_detail(self, choice: Choice | None) -> None:
        if not self._detail:
            return
        pen, image = self._pen, pygame.Surface(self._detail.rect.size)
        image.fill(theme.PANEL)
        texts = (choice.detail if choice else tr("Nothing was found. Try another word.")).split(
            "\n"
        )
        lines = [line for text in texts for line in pen.wrapped(text, image.width)]
        for index, line in enumerate(lines[:_DETAIL_LINES]):
            pen.write(image, line, theme.AMBER, topleft=(0, index * pen.line))
        self._detail.set_image(image)

    def _label(self, choice: Choice, place: int, width: int) -> str:
        """The list knows an item by its text, so no two may be the same."""
        label = self._pen.fitted(choice.label, width - self._pen.px(50))
        return label + " " * sum(
            it.label[:30] == choice.label[:30] for it in self.question.items[:place]
        )

    def _add_buttons(self, room: pygame.Rect) -> None:
        question = self.question
        buttons = [
            Button(Action(partial(self._answer, it), f"⚠ {it.label}"), "@destroys")
            if it.destroys
            else Button(Action(partial(self._answer, it), it.label))
            for it in question.buttons
        ]
        buttons.append(Button(Action(partial(self._answer, None), question.closing)))
        if question.buttons and not question.searches:
            buttons[0].style = buttons[0].style or "@main"
        for button in reversed(buttons):
            width = max(self._widgets.width_of(button) + self._pen.px(12), self._pen.px(80))
            rect = pygame.Rect(room.right - width, room.top, width, room.height)
            self._elements.append(self._widgets.place(button, rect, _LAYER + 10))
            room.width -= width + self._pen.px(8)

    def _head(self, width: int, room: int) -> pygame.Surface:
        """Draw the title, the text, and any table or QR code."""
        pen, question = self._pen, self.question
        head = pygame.Surface((width, max(room, 1)))
        head.fill(theme.PANEL)
        top = pen.write(head, question.title, font=pen.large, topleft=(0, 0)).bottom + pen.px(4)
        rows_of_text = [
            it for text in question.text.splitlines() for it in pen.wrapped(text, width)
        ]
        for text in rows_of_text[: _LISTS_TEXT_LINES if question.items else None]:
            pen.write(head, text, topleft=(0, top))
            top += pen.line
        rows = -(-len(question.table) // 2)
        for index, (keys, meaning) in enumerate(question.table):
            left, y = index // rows * width // 2, top + index % rows * pen.line
            pen.write(head, keys, theme.AMBER, topleft=(left, y))
            pen.write(head, meaning, topleft=(left + pen.px(112), y))
        top += rows * pen.line
        if question.code:
            top = self._draw_code(head, top + pen.px(8))
        return head.subsurface(0, 0, width, min(top + pen.px(2), head.get_height()))

    def _draw_code(self, head: pygame.Surface, top: int) -> int:
        code = self.question.code
        dots = len(code) + 2 * _QUIET_DOTS
        size = max(min(head.get_height() - top, head.get_width()) // dots, 1)
        left = (head.get_width() - dots * size) // 2
        head.fill("white", (left, top, dots * size, dots * size))
        for y, row in enumerate(code, _QUIET_DOTS):
            for x, is_dark in enumerate(row, _QUIET_DOTS):
                if is_dark:
                    head.fill("black", (left + x * size, top + y * size, size, size))
        return top + dots * size
