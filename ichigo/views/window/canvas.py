"""Puts panes and widgets on the screen, painting only what has changed."""

from collections.abc import Iterable
from typing import Any

import pygame
from pygame_gui import UIManager

from . import theme
from .panes.pane import Pane


class Canvas:
    def __init__(self) -> None:
        self._panes = pygame.Surface((0, 0))  # all that lies under the widgets
        self._widgets: set[tuple[pygame.Surface, tuple[int, ...]]] = set()
        self._changed: list[pygame.Rect] = []
        self.is_stale = True

    def clear(self, size: tuple[int, int]) -> None:
        """Keep the surface if it has that size, since megabytes of new memory can take a frame."""
        if self._panes.get_size() != size:
            self._panes = pygame.Surface(size)
        self._panes.fill(theme.BACKGROUND)
        self.is_stale = True

    def follow_widgets(self, manager: UIManager) -> None:
        """pygame_gui gives a widget a new image whenever its look changes."""
        widgets = {
            (it.image, (*it.rect.topleft, *it.image.get_size()))
            for it in manager.get_sprite_group().sprites()
            if it.visible and it.image
        }
        self._changed += [pygame.Rect(*rect) for _, rect in widgets ^ self._widgets]
        self._widgets = widgets

    def refresh(self, panes: Iterable[Pane[Any]]) -> bool:
        """Returns whether any of them has changed."""
        changed = [pane.rect for pane in panes if pane.refresh(self._panes)]
        self._changed += changed
        return bool(changed)

    def paint(self, screen: pygame.Surface, manager: UIManager) -> bool:
        """Returns whether anything was painted."""
        changed = [screen.get_rect()] if self.is_stale or len(self._changed) > 12 else self._changed
        self._changed, self.is_stale = [], False
        for rect in changed:
            screen.set_clip(rect)
            screen.blit(self._panes, rect, rect)
            manager.draw_ui(screen)
        screen.set_clip(None)
        return bool(changed)
