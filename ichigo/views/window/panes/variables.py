"""The variables and the array, and the open loops and calls."""

import pygame

from ....session.panels.variables import VariableCell, VariableCells
from ....wording import tr
from .. import theme
from .pane import Point, Scrolling

_State = tuple[VariableCells, int]


class VariablesPane(Scrolling[_State]):
    def set_up(self) -> None:
        self._body = self.inner.copy()
        self._body.top += self.pen.px(22)
        self._body.height -= self.pen.px(20)
        self._columns = max(self._body.width // self.pen.mono.size("[10]-32768 ")[0], 1)
        self._cells: list[tuple[pygame.Rect, VariableCell]] = []

    def state(self) -> _State:
        return self.session.variables.show(), self.top

    def draw(self, surface: pygame.Surface, state: _State) -> None:
        pen, (stacks, variables) = self.pen, state[0]
        pen.write(
            surface, pen.fitted(stacks, self.inner.width), theme.DIM, topleft=self.inner.topleft
        )
        width, height, columns = self._body.width // self._columns, pen.px(21), self._columns
        self._cells = []
        for row in self.shown_rows(surface, self._body, -(-len(variables) // columns), height):
            for column, variable in enumerate(variables[row * columns : (row + 1) * columns]):
                corner = (
                    self._body.left + column * width,
                    self._body.top + (row - self.top) * height,
                )
                self._cells.append((pygame.Rect(corner, (width - 2, height - 2)), variable))
        for rect, variable in self._cells:
            surface.fill(theme.DEEP_AMBER if variable.has_changed else theme.RAISED, rect)
            if variable.is_watched:
                pygame.draw.rect(surface, theme.VIOLET, rect, pen.px(2))
            inner = rect.inflate(-pen.px(6), 0)
            pen.write(surface, variable.label, theme.BLUE, pen.mono, midleft=inner.midleft)
            colour = theme.TEXT if variable.value or variable.has_changed else theme.DIM
            pen.write(surface, str(variable.value), colour, pen.mono, midright=inner.midright)

    def click(self, at: Point) -> None:
        if variable := self._variable_at(at):
            self.perform("variable", variable.name)

    def hint(self, at: Point) -> str:
        if not (it := self._variable_at(at)):
            return ""
        return tr(
            "{name} is #{value:04X}. Click to change or watch it",
            name=it.label,
            value=it.value & 0xFFFF,
        )

    def _variable_at(self, at: Point) -> VariableCell | None:
        return next(
            (variable for rect, variable in self._cells if rect.inflate(2, 2).collidepoint(at)),
            None,
        )
