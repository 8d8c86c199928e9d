"""Opens the window, on whatever desktop there is."""

import ctypes
import os
from collections.abc import Callable
from contextlib import suppress

import pygame

from ...host.quiet import no_stderr

_INVISIBLE_DRIVERS = ("offscreen", "dummy")
_x_error_handlers: list[object] = []  # Xlib holds only a pointer


class DisplayError(Exception):
    """There is a display, but no window can be made on it."""


def open_window(size_for: Callable[[tuple[int, int]], tuple[int, int]]) -> bool:
    """False if there is no display. `size_for` is given the desktop's size."""
    asked_for = os.environ.get("SDL_VIDEODRIVER")
    try:
        with no_stderr():
            pygame.display.init()
            # Without a display SDL falls back on an invisible driver.
            if not asked_for and pygame.display.get_driver() in _INVISIBLE_DRIVERS:
                pygame.display.quit()
                return False
            # A picture this plain is cheaper to copy than to send through OpenGL. Windows copies
            # it anyway, and Wayland, Cocoa and KMSDRM cannot.
            if pygame.display.get_driver() == "x11":
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            pygame.display.set_caption("ichigo")
            pygame.display.set_mode(
                size_for(pygame.display.get_desktop_sizes()[0]), pygame.RESIZABLE
            )
    except pygame.error as error:
        had_display = asked_for or pygame.display.get_init()
        pygame.display.quit()
        if had_display:
            raise DisplayError(str(error)) from error
        return False
    return True


def before_x_goes(save_all: Callable[[], object]) -> None:
    """When its server goes away, Xlib ends the process, and no Python runs but this."""

    def handler(_display: object) -> None:
        try:
            save_all()
        finally:
            os._exit(1)

    if pygame.display.get_driver() == "x11":
        with suppress(OSError):
            _x_error_handlers.append(ctypes.CFUNCTYPE(None, ctypes.c_void_p)(handler))
            ctypes.CDLL("libX11.so.6").XSetIOErrorHandler(_x_error_handlers[-1])


class Clipboard:
    def get(self) -> str:
        with suppress(pygame.error, UnicodeError):  # it holds something other than text
            return pygame.scrap.get_text()
        return ""

    def put(self, text: str) -> None:
        pygame.scrap.put_text(text)
