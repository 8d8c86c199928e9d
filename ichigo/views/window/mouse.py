"""Gives the mouse to the pane under it."""

from collections.abc import Callable
from typing import Any

import pygame

from .panes.pane import Pane, Point

_ROWS_A_NOTCH = 3


class Mouse:
    def __init__(self, close_line: Callable[[], None]) -> None:
        self._close_line = close_line
        self.panes: list[Pane[Any]] = []
        self._at: Point | None = None
        self._holder: Pane[Any] | None = None
        self._has_moved = self._is_lifted = False

    def handle(self, event: pygame.event.Event, is_free: bool) -> None:
        """It is not free if a widget has taken the event, or a question is open."""
        if event.type == pygame.MOUSEMOTION:
            self._at, self._has_moved = event.pos, True
        elif event.type == pygame.WINDOWLEAVE and not self._holder:
            self._at = None
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self.drag()
            self._is_lifted = True
        elif event.type == pygame.MOUSEWHEEL and is_free and (pane := self._under()):
            pane.scroll(-event.y * _ROWS_A_NOTCH)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in (
            pygame.BUTTON_LEFT,
            pygame.BUTTON_RIGHT,
        ):
            self.let_go()
            self._at = event.pos
            pane = self._under()
            if is_free and not (pane and pane.edits_line):
                self._close_line()
            if is_free and pane:
                pane.press(event.pos, event.button)
                self._holder, self._has_moved = pane, True

    def drag(self) -> None:
        if self._holder and self._at and self._has_moved and not self._is_lifted:
            self._holder.drag(self._at)
        self._has_moved = False

    def let_go(self) -> None:
        """Called after the machine has run, so that BTN sees even the briefest click."""
        if self._is_lifted and self._holder:
            self._holder.let_go()
            self._holder = None
        self._is_lifted = False

    def hint(self) -> str:
        return pane.hint(self._at) if self._at and (pane := self._under()) else ""

    def _under(self) -> Pane[Any] | None:
        return next((it for it in self.panes if self._at and it.rect.collidepoint(self._at)), None)
