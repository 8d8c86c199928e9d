"""The program, live: the running line, each line's share of the time, and its faults."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from ....session.panels.listing import ListedLine, ListedProgram
from ....wording import tr
from .. import theme
from ..pen import glyph
from .pane import Point, Scrolling

_State = tuple[ListedProgram, int]


class _Row(NamedTuple):
    line: ListedLine
    codes: bytes = b""
    finding: str = ""
    is_first: bool = False


class ListingPane(Scrolling[_State]):
    def set_up(self) -> None:
        pen = self.pen
        self._advance, self._height = pen.mono.size("0")[0], pen.px(18)
        self._body = self.inner.copy()
        self._body.top += pen.px(22)
        self._body.height -= pen.px(22)
        self._text_left = self._body.left + pen.px(14) + 6 * self._advance
        self._text_width = self._body.right - pen.px(44) - self._text_left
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
        pen, (title, lines) = self.pen, state[0]
        pen.write(surface, tr("Program"), font=pen.bold, topleft=self.inner.topleft)
        pen.write(surface, title, theme.DIM, topright=self.inner.topright)
        if not lines:
            advice = tr("Type a line such as 10 LED 1, or choose an example.")
            for index, text in enumerate(pen.wrapped(advice, self._body.width)):
                pen.write(
                    surface,
                    text,
                    theme.DIM,
                    topleft=(self._body.left, self._body.top + index * pen.line),
                )
        self._rows = [row for line in lines for row in self._rows_of(line)]
        self._most = max((line.percent for line in lines), default=0)  # fills its bar
        self._follow(lines)
        for index in self.shown_rows(surface, self._body, len(self._rows), self._height):
            top = self._body.top + (index - self.top) * self._height
            self._draw_row(
                surface,
                self._rows[index],
                pygame.Rect(self._body.left, top, self._body.width, self._height),
            )

    def click(self, at: Point) -> None:
        if row := self._row_at(at):
            self.perform("breakpoint", row.line.number)

    def hint(self, at: Point) -> str:
        if not (row := self._row_at(at)):
            return ""
        if row.line.has_breakpoint:
            return tr("Click to remove the breakpoint")
        return tr("Click to pause before line {line}", line=row.line.number)

    def _row_at(self, at: Point) -> _Row | None:
        index = self.top + (at[1] - self._body.top) // self._height
        return (
            self._rows[index] if self._body.collidepoint(at) and index < len(self._rows) else None
        )

    def _rows_of(self, line: ListedLine) -> list[_Row]:
        columns = max(self._text_width // self._advance, 1)
        rows = [
            _Row(line, line.codes[at : at + columns], is_first=not at)
            for at in range(0, len(line.codes) or 1, columns)
        ]
        for finding in line.findings:
            rows += [
                _Row(line, finding=it)
                for it in self.pen.wrapped(finding, self._text_width, self.pen.small)
            ]
        return rows

    def _follow(self, lines: list[ListedLine]) -> None:
        """Keeps the marked line in sight, but not from under a mouse that is choosing one."""
        marked = next((it for it in lines if it.is_blamed), None) or next(
            (it for it in lines if it.is_running), None
        )
        is_stopped = self.session.pacer.paused or bool(marked and marked.is_blamed)
        is_reading = (
            self.rect.collidepoint(pygame.mouse.get_pos())
            or self.session.host.seconds() < self._scrolled_at + 5
        )
        subject = (marked and marked.number, is_stopped)
        if marked and subject != self._followed and (is_stopped or not is_reading):
            self._followed = subject
            own = [index for index, row in enumerate(self._rows) if row.line is marked]
            fitting = self._body.height // self._height
            if not self.top <= own[0] <= own[-1] < self.top + fitting:
                self.top = max(own[0] - fitting // 3, 0)

    def _draw_row(self, surface: pygame.Surface, row: _Row, rect: pygame.Rect) -> None:
        pen, line = self.pen, row.line
        if line.is_blamed or line.is_running:
            surface.fill(theme.DEEP_RED if line.is_blamed else theme.DEEP_BLUE, rect)
        if row.finding:
            pen.write(
                surface,
                row.finding,
                theme.AMBER,
                pen.small,
                midleft=(self._text_left, rect.centery),
            )
        self._draw_codes(surface, row.codes, rect.centery)
        if not row.is_first:
            return
        if line.has_breakpoint:
            pygame.draw.aacircle(
                surface, theme.STRAWBERRY, (rect.left + pen.px(8), rect.centery), pen.px(6)
            )
        colour = theme.AMBER if line.findings else theme.TEXT if line.is_running else theme.DIM
        pen.write(
            surface,
            str(line.number),
            colour,
            pen.mono,
            midright=(self._text_left - self._advance, rect.centery),
        )
        if line.percent:
            track = pygame.Rect(rect.right - pen.px(42), rect.top + 2, pen.px(40), rect.height - 4)
            surface.fill(theme.BACKGROUND, track)
            surface.fill(
                theme.DEEP_GREEN,
                (track.topleft, (max(track.width * line.percent // self._most, 2), track.height)),
            )
            pen.write(
                surface,
                f"{line.percent}%",
                font=pen.mono,
                midright=(track.right - 1, track.centery),
            )

    def _draw_codes(self, surface: pygame.Surface, codes: bytes, middle: int) -> None:
        pictures = {it: self.session.machine.peek(8 * it, 8) for it in codes if not 31 < it < 127}
        image = self._image_of(codes, tuple(pictures.items()))
        surface.blit(image, image.get_rect(midleft=(self._text_left, middle)))

    def _rendered(self, codes: bytes, pictures: tuple[tuple[int, bytes], ...]) -> pygame.Surface:
        """A character at a time, or the font would join such as <= into one."""
        image = pygame.Surface((len(codes) * self._advance, self._height), pygame.SRCALPHA)
        size = (max(self._advance // 8, 1) * 8, round(self._height / 9) * 8)
        for column, code in enumerate(codes):
            centre = (column * self._advance + self._advance // 2, self._height // 2)
            if rows := dict(pictures).get(code):
                picture = glyph(rows, size, theme.PINK)
                image.blit(picture, picture.get_rect(center=centre))
            else:
                self.pen.write(image, chr(code), font=self.pen.mono, center=centre)
        return image
