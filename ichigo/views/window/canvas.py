"""Puts panes and widgets on the screen, painting only what has changed."""

from collections.abc import Iterable
from typing import Any

import pygame
from pygame_gui import UIManager

from . import theme
from .panes.pane import Pane


class Canvas:
    def __init__(self, size: tuple[int, int]) -> None:
        self._panes = pygame.Surface(size)  # all that lies under the widgets
        self._panes.fill(theme.BACKGROUND)
        self._widgets: set[tuple[pygame.Surface, tuple[int, ...]]] = set()
        self.is_stale = True

    def paint(self, screen: pygame.Surface, panes: Iterable[Pane[Any]], manager: UIManager) -> bool:
        """Returns whether anything has changed."""
        changed = [pane.rect for pane in panes if pane.refresh(self._panes)]
        # pygame_gui gives a widget a new image whenever its look changes.
        sprites = manager.get_sprite_group().sprites()
        widgets = {
            (it.image, (*it.rect.topleft, *it.image.get_size()))
            for it in sprites
            if it.visible and it.image
        }
        changed += [pygame.Rect(*rect) for _, rect in widgets ^ self._widgets]
        changed = [screen.get_rect()] if self.is_stale or len(changed) > 12 else changed
        self._widgets, self.is_stale = widgets, False
        for rect in changed:
            screen.set_clip(rect)
            screen.blit(self._panes, rect, rect)
            manager.draw_ui(screen)
        screen.set_clip(None)
        return bool(changed)
