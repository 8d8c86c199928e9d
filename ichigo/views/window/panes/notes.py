"""The notes that are still true, and all that there have been."""

import pygame

from ....session.notes import Level, Note
from ....wording import tr
from .. import theme
from ..widgets import Button
from .pane import Point, Scrolling

_COLOURS = {Level.INFORMATION: theme.BLUE, Level.WARNING: theme.AMBER, Level.ERROR: theme.PINK}
_MARKS = {Level.INFORMATION: "i", Level.WARNING: "!", Level.ERROR: "×"}

_State = tuple[list[Note], int]


class AllNotes(Scrolling[_State]):
    """The newest first."""

    def set_up(self) -> None:
        self._notes: list[Note] = []
        self._rows: list[tuple[Note, str, bool]] = []

    def state(self) -> _State:
        return list(reversed(self.session.notes.all)), self.top

    def draw(self, surface: pygame.Surface, state: _State) -> None:
        pen, indent = self.pen, self.pen.px(22)
        if state[0] != self._notes:
            self._notes, self.top = state[0], 0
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
            colour = theme.TEXT if note.level is Level.INFORMATION else _COLOURS[note.level]
            pen.write(surface, text, colour, midleft=(self.inner.left + indent, middle))


class CurrentNotes(AllNotes):
    backdrop = theme.BACKGROUND

    def set_up(self) -> None:
        super().set_up()
        self.inner = self.rect.inflate(-self.pen.px(12), 0)
        plugging = self.session.plugging
        if plugging.missed:
            button = Button(tr("Attach it and run again"), plugging.attach_missed, style="@go")
            size = min(self.widgets.width_of(button), self.inner.width), self.pen.px(28)
            if self.inner.width > 2 * size[0]:
                self.inner.width -= size[0] + self.pen.px(12)
                corner = self.inner.right + self.pen.px(12), self.inner.top + self.pen.px(4)
            else:
                self.inner.height -= size[1]
                corner = self.inner.bottomleft
            self.widgets.place(button, pygame.Rect(corner, size))

    def state(self) -> _State:
        notes = self.session.notes.current()
        # An error is what the user is looking for, even if a note on its cause came later.
        return sorted(notes, key=lambda it: it.level is Level.ERROR)[::-1], self.top

    def hint(self, at: Point) -> str:
        return tr("The Notes tab keeps these") if self._notes else ""
