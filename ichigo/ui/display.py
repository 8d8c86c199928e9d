"""Starts pygame quietly, and finds out whether a window would be seen."""

import os

from .quiet import no_stderr

_INVISIBLE_DRIVERS = ("offscreen", "dummy")


class DisplayError(Exception):
    pass


def has_display() -> bool:
    """Without one SDL falls back to an invisible driver, which counts only if it was asked for."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    # A picture this plain is cheaper to copy than to send through OpenGL, above all without a GPU.
    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    asked_for = os.environ.get("SDL_VIDEODRIVER")
    with no_stderr():
        import pygame

        try:
            pygame.display.init()
        except pygame.error as error:
            if asked_for:
                raise DisplayError(f"SDL_VIDEODRIVER={asked_for}: {error}") from error
            return False
    if asked_for or pygame.display.get_driver() not in _INVISIBLE_DRIVERS:
        return True
    pygame.display.quit()  # which also gives Ctrl+C back to Python
    return False
