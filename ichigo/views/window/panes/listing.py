"""The program, live and open to edit: its colours, its faults and the running line."""

from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from ....session.panels.listing import ListedLine, ListedProgram, Mark
from ....wording import tr
from .. import theme
from ..pen import glyph
from .pane import Point, Scrolling

_State = tuple[ListedProgram, int]
_Kind = Literal["code", "finding", "tip", "fix", "condition", "new", "examples"]
_COLOURS = {"k": theme.BLUE, "n": theme.AMBER, "s": theme.GREEN, "r": theme.DIM, "l": theme.DIM}
_MARGIN = 6  # columns, for a line's number and its space


class _Row(NamedTuple):
    line: ListedLine
    kind: _Kind
    words: str = ""
    start: int = 0  # the places in the line that it shows
    end: int = 0


class ListingPane(Scrolling[_State]):
    edits_line = True

    def set_up(self) -> None:
        pen = self.pen
        self._advance = pen.mono.size("0")[0]
        self._height = pen.px(18)
        heading = pygame.Rect(self.inner.topleft, (self.inner.width, pen.px(24)))
        self._heading = self.widgets.row(
            self.widgets.buttons("board", "undo", "redo"), heading, from_right=True
        )
        self._body = self._below(heading.bottom)
        self._text_left = self._body.left + pen.px(12) + _MARGIN * self._advance
        shares = pen.px(44 if self.session.debugging.is_on else 4)
        self._size_right = self._body.right - shares - pen.px(6)
        self._text_width = self._size_right - pen.px(26) - self._text_left
        self._rows: list[_Row] = []
        self._image_of = lru_cache(maxsize=128)(self._rendered)
        self._followed: object = None
        self._scrolled_at = -60.0

    def scroll(self, rows: int) -> None:
        super().scroll(rows)
        self._scrolled_at = self.session.host.seconds()

    def state(self) -> _State:
        return self.session.listing.show(), self.top

    def draw(self, surface: pygame.Surface, state: _State) -> None:
        room, lines, _, mark = state[0]
        self._body = self._below(self._draw_heading(surface, room))
        self._rows = [row for line in lines for row in self._rows_of(line, len(lines) == 1)]
        self._most = max(line.percent for line in lines)  # fills its bar
        self._follow(mark)
        for index in self.shown_rows(surface, self._body, len(self._rows), self._height):
            top = self._body.top + (index - self.top) * self._height
            rect = pygame.Rect(self._body.left, top, self._body.width, self._height)
            self._draw_row(surface, self._rows[index], rect)

    def click(self, at: Point) -> None:
        row = self._row_at(at)
        if row and row.kind in ("fix", "condition"):
            self.perform(row.kind, row.line.number)
        elif row and row.kind == "examples":
            self.perform("examples")
        elif row and self._is_in_margin(row, at):
            self.perform("breakpoint", row.line.number)
        elif row and row.kind == "code":
            self.perform(
                "edit_line", row.line.number, self._place_at(row, at[0] + self._advance // 2)
            )
        elif row or (self._body.collidepoint(at) and self.session.editor.row is None):
            self.perform("edit_line", row.line.number if row else 0)
        else:
            self.perform("close_line")

    def hint(self, at: Point) -> str:
        if not (row := self._row_at(at)) or row.kind != "code":
            return ""
        if self._is_in_margin(row, at):
            if row.line.breakpoint:
                return tr("Click to remove the breakpoint")
            return tr("Click to pause before line {line}", line=row.line.number)
        if row.line.size and at[0] > self._text_left + self._text_width:
            return tr("The bytes that this line takes")
        if tip := row.line.tip_at(self._place_at(row, at[0])):
            return tip
        if row.line.caret is not None:
            return tr("Enter stores the line, and Esc leaves it as it was")
        return tr("Click to change this line")

    def _below(self, top: int) -> pygame.Rect:
        top += self.pen.px(4)
        return pygame.Rect(self.inner.left, top, self.inner.width, self.inner.bottom - top)

    def _draw_heading(self, surface: pygame.Surface, gauge: str) -> int:
        """Return its bottom. A long gauge gets a row of its own."""
        pen, heading = self.pen, self._heading
        title = pen.write(surface, tr("Program"), font=pen.bold, midleft=heading.midleft)
        left = title.right + pen.px(10)
        if left + pen.sans.size(gauge)[0] <= heading.right:
            pen.write(surface, gauge, theme.DIM, midleft=(left, title.centery))
            return heading.bottom
        return pen.write(surface, gauge, theme.DIM, topleft=heading.bottomleft).bottom

    def _is_in_margin(self, row: _Row, at: Point) -> bool:
        is_stored = row.kind == "code" and row.line.caret is None and not row.line.refusal
        return (
            self.session.debugging.is_on and is_stored and at[0] < self._text_left - self._advance
        )

    def _left_of(self, row: _Row, place: int) -> int:
        return self._text_left + (place - max(row.start, row.line.margin)) * self._advance

    def _place_at(self, row: _Row, x: int) -> int:
        return min(max((x - self._left_of(row, 0)) // self._advance, row.start), row.end)

    def _row_at(self, at: Point) -> _Row | None:
        index = self.top + (at[1] - self._body.top) // self._height
        is_on_a_row = self._body.collidepoint(at) and index < len(self._rows)
        return self._rows[index] if is_on_a_row else None

    def _rows_of(self, line: ListedLine, is_alone: bool) -> list[_Row]:
        def worded(kind: _Kind, text: str) -> list[_Row]:
            pieces = self.pen.wrapped(text, self._text_width - self.pen.px(8), self.pen.small)
            return [_Row(line, kind, piece) for piece in pieces if piece]

        if not line.number and line.caret is None and not line.refusal:
            rows = worded("new", tr("+ a new line"))
            if is_alone:
                rows += worded("new", tr("Type a line such as 10 LED 1."))
                rows += worded("examples", tr("Choose an example"))
            return rows
        columns = max(self._text_width // self._advance, 1)
        length = len(line.codes) + (line.caret is not None)  # the caret may stand after it
        rows = [
            _Row(line, "code", "", 0 if at == line.margin else at, min(at + columns, length))
            for at in range(line.margin, max(length, line.margin + 1), columns)
        ]
        rows += worded("finding", line.refusal)
        kind: _Kind = "finding" if line.caret is None else "tip"
        rows += [row for finding in line.findings for row in worded(kind, finding)]
        rows += [row for warning in line.warnings for row in worded("tip", warning)]
        if line.meant:
            rows += worded("fix", tr("Fix: {line}", line=line.meant))
        return rows + worded("condition", line.breakpoint)

    def _follow(self, mark: Mark | None) -> None:
        """Keep the marked line in sight, but not from under a mouse that is choosing one."""
        is_reading = (
            self.rect.collidepoint(pygame.mouse.get_pos())
            or self.session.host.seconds() < self._scrolled_at + 5
        )
        if mark and mark != self._followed and (mark.is_urgent or not is_reading):
            self._followed = mark
            own = [index for index, row in enumerate(self._rows) if row.line.number == mark.number]
            fitting = self._body.height // self._height
            if not self.top <= own[0] <= own[-1] < self.top + fitting:
                self.top = max(own[0] - fitting // 3, 0)

    def _draw_row(self, surface: pygame.Surface, row: _Row, rect: pygame.Rect) -> None:
        pen = self.pen
        if row.kind == "code":
            self._draw_code(surface, row, rect)
            return
        colours = {"finding": theme.ORANGE, "condition": theme.VIOLET}
        colour = colours.get(row.kind, theme.DIM)
        left = self._text_left
        if row.kind in ("fix", "examples"):
            colour = theme.TEXT
            width = pen.small.size(row.words)[0] + pen.px(10)
            pen.box(surface, theme.BRIGHT_BLUE, pygame.Rect(left, rect.top, width, rect.height))
            left += pen.px(5)
        pen.write(surface, row.words, colour, pen.small, midleft=(left, rect.centery))

    def _draw_code(self, surface: pygame.Surface, row: _Row, rect: pygame.Rect) -> None:
        pen, line = self.pen, row.line

        def stretch(start: int, end: int) -> pygame.Rect:
            left, right = (
                self._left_of(row, min(max(it, row.start), row.end)) for it in (start, end)
            )
            return pygame.Rect(left, rect.top, right - left, rect.height)

        if line.caret is not None or line.refusal:
            surface.fill("black", rect)
        elif line.is_blamed or line.is_running:
            surface.fill(theme.DEEP_ORANGE if line.is_blamed else theme.DEEP_BLUE, rect)
        if line.marked and (marked := stretch(*line.marked)).width:
            surface.fill(theme.DEEP_BLUE, marked)
            pygame.draw.rect(surface, theme.TEXT, marked.inflate(4, 0), 1)
        for faulty in (stretch(*it) for it in line.faulty):
            surface.fill(
                theme.ORANGE, (faulty.left, rect.bottom - pen.px(2), faulty.width, pen.px(2))
            )
        codes = line.codes[row.start : row.end]
        pictures = {it: self.session.machine.peek(8 * it, 8) for it in codes if not 31 < it < 127}
        image = self._image_of(codes, line.colours[row.start : row.end], tuple(pictures.items()))
        surface.blit(image, (self._left_of(row, row.start), rect.top))
        if line.caret is not None and row.start <= line.caret < row.end:
            surface.fill(
                theme.TEXT, (self._left_of(row, line.caret) - 1, rect.top, pen.px(2), rect.height)
            )
        if line.breakpoint and not row.start:
            pygame.draw.aacircle(
                surface, theme.VIOLET, (rect.left + pen.px(6), rect.centery), pen.px(6)
            )
        if line.is_compiled:
            surface.fill(
                theme.GREEN, (self._text_left - pen.px(5), rect.top, pen.px(2), rect.height)
            )
        if line.size and not row.start:
            size_at = self._size_right, rect.centery
            pen.write(surface, str(line.size), theme.DIM, pen.small, midright=size_at)
        if line.percent and not row.start:
            track = pygame.Rect(rect.right - pen.px(42), rect.top + 2, pen.px(40), rect.height - 4)
            filled = max(track.width * line.percent // self._most, 2)
            surface.fill(theme.BACKGROUND, track)
            surface.fill(theme.DEEP_GREEN, (track.topleft, (filled, track.height)))
            pen.write(surface, f"{line.percent}%", font=pen.mono, midright=track.midright)

    def _rendered(
        self, codes: bytes, colours: str, pictures: tuple[tuple[int, bytes], ...]
    ) -> pygame.Surface:
        """Draw a character at a time, or the font would join such as <= into one."""
        image = pygame.Surface((len(codes) * self._advance, self._height), pygame.SRCALPHA)
        size = (max(self._advance // 8, 1) * 8, round(self._height / 9) * 8)
        for column, code in enumerate(codes):
            centre = (column * self._advance + self._advance // 2, self._height // 2)
            colour = _COLOURS.get(colours[column], theme.TEXT)
            if rows := dict(pictures).get(code):
                picture = glyph(rows, size, colour)
                image.blit(picture, picture.get_rect(center=centre))
            else:
                self.pen.write(image, chr(code), colour, self.pen.mono, center=centre)
        return image
