"""The notes that are still true, and all that there have been."""

from functools import partial

import pygame

from ....session.panels.notes import NoteRow, all_notes, current_notes
from ....wording import tr
from .. import theme
from .pane import Point, Scrolling

_COLOURS = {"information": theme.BLUE, "warning": theme.AMBER, "error": theme.ORANGE}
_MARKS = {"information": "i", "warning": "!", "error": "×"}

_State = tuple[list[NoteRow], int]


class AllNotesPane(Scrolling[_State]):
    def set_up(self) -> None:
        self._notes: list[NoteRow] = []
        self._rows: list[tuple[NoteRow, str, bool]] = []

    def state(self) -> _State:
        return all_notes(self.session.notes), self.top

    def draw(self, surface: pygame.Surface, state: _State) -> None:
        pen, indent = self.pen, self.pen.px(22)
        if state[0] != self._notes:
            self._notes = state[0]
            self.top = 0
            self._rows = [
                (note, text, not index)
                for note in self._notes
                for index, text in enumerate(pen.wrapped(note.text, self.inner.width - indent))
            ]
        for index in self.shown_rows(surface, self.inner, len(self._rows), pen.line):
            note, text, is_first = self._rows[index]
            middle = self.inner.top + (index - self.top) * pen.line + pen.line // 2
            if is_first:
                centre = (self.inner.left + pen.px(8), middle)
                pygame.draw.aacircle(surface, _COLOURS[note.level], centre, pen.px(8))
                pen.write(
                    surface,
                    _MARKS[note.level],
                    theme.BACKGROUND,
                    pen.bold,
                    center=(centre[0], middle - pen.px(1)),
                )
            colour = theme.TEXT if note.level == "information" else _COLOURS[note.level]
            pen.write(surface, text, colour, midleft=(self.inner.left + indent, middle))


class CurrentNotesPane(AllNotesPane):
    backdrop = theme.BACKGROUND

    def set_up(self) -> None:
        super().set_up()
        self.inner = self.rect.inflate(-self.pen.px(12), 0)
        self._rooms = {"": self.inner}  # for the text, beside each action's button

    def state(self) -> _State:
        rows, action = current_notes(self.session.notes, self.session.runner)
        if action not in self._rooms:
            self._add_button(action)
        self.inner = self._rooms[action]
        return rows, self.top

    def _add_button(self, name: str) -> None:
        (button,) = self.widgets.buttons(name)
        button.action = button.action._replace(is_possible=partial(self._offers, name))
        button.hides = True
        button.style = "@main"
        room = self._rooms[name] = self._rooms[""].copy()
        size = min(self.widgets.width_of(button), room.width), self.pen.px(28)
        if room.width > 2 * size[0]:
            room.width -= size[0] + self.pen.px(12)
            corner = room.right + self.pen.px(12), room.top + self.pen.px(4)
        else:
            room.height -= size[1]
            corner = room.bottomleft
        self.widgets.place(button, pygame.Rect(corner, size))

    def _offers(self, action: str) -> bool:
        return current_notes(self.session.notes, self.session.runner).action == action

    def hint(self, at: Point) -> str:
        return tr("The Notes tab keeps these") if self._notes else ""
