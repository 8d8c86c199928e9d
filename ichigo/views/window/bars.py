"""The window's status line, its notes and its list of keys."""

from collections.abc import Sequence

import pygame

from ...machine import Pins
from . import theme

STATUS_HEIGHT = 30
NOTE_HEIGHT = 26


def button_rect(surface: pygame.Surface) -> pygame.Rect:
    return pygame.Rect(74, surface.get_height() - STATUS_HEIGHT + 4, 50, STATUS_HEIGHT - 8)


def draw_status(surface: pygame.Surface, pins: Pins, parts: Sequence[str]) -> pygame.Rect:
    width, height = surface.get_size()
    bar = surface.fill(theme.BAR, (0, height - STATUS_HEIGHT, width, STATUS_HEIGHT))
    pygame.draw.circle(surface, theme.RED if pins.led else theme.OFF, (18, bar.centery), 8)
    theme.write(surface, "LED", midleft=(32, bar.centery))
    button = button_rect(surface)
    pygame.draw.rect(surface, theme.GREEN if pins.button else theme.OFF, button, border_radius=5)
    theme.write(surface, "BTN", center=button.center)
    written = theme.write(surface, "     ".join(parts), midleft=(button.right + 16, bar.centery))
    if written.right < width - 90:
        theme.write(surface, "F10: keys", theme.DIM, midright=(width - 10, bar.centery))
    return bar


def draw_notes(surface: pygame.Surface, notes: Sequence[str]) -> None:
    """One line has room of its own; more cover the bottom of the picture while they last."""
    if notes:
        width, height = surface.get_size()
        text = theme.font().render(
            "\n".join(notes), True, theme.NOTE, wraplength=max(width - 20, 1)
        )
        place = text.get_rect(bottomleft=(10, height - STATUS_HEIGHT - 5))
        surface.fill(theme.BACKGROUND, (0, place.top - 5, width, place.height + 10))
        surface.blit(text, place)


def draw_help(surface: pygame.Surface, rows: Sequence[tuple[str, str]]) -> None:
    box = pygame.Rect(0, 0, 500, theme.LINE_HEIGHT * len(rows) + 24)
    box.center = surface.get_rect().center
    box.topleft = max(box.left, 0), max(box.top, 0)
    pygame.draw.rect(surface, theme.BAR, box, border_radius=8)
    pygame.draw.rect(surface, theme.DIM, box, 1, border_radius=8)
    for index, (keys, meaning) in enumerate(rows):
        top = box.top + 14 + index * theme.LINE_HEIGHT
        theme.write(surface, keys, theme.NOTE, topleft=(box.left + 18, top))
        theme.write(surface, meaning, topleft=(box.left + 170, top))
