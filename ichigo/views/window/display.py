"""Opens the window, on whatever desktop there is."""

import ctypes
import os
from collections.abc import Callable
from contextlib import suppress

import pygame

from ...host.quiet import no_stderr
from .layout import first_size

_INVISIBLE_DRIVERS = ("offscreen", "dummy")
_x_error_handlers: list[object] = []  # Xlib holds only a pointer


class DisplayError(Exception):
    """There is a display, but no window can be made on it."""


def open_window() -> bool:
    """False if there is no display."""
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
                first_size(pygame.display.get_desktop_sizes()[0]), pygame.RESIZABLE | pygame.HIDDEN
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


class Screen:
    """The window that `open_window` made, which is shown from now on."""

    def __init__(self) -> None:
        self._windowed_size = self.surface.get_size()
        self._is_full = False
        self._described: object = None
        self._set_mode()

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def set_full(self, is_full: bool) -> None:
        if is_full != self._is_full:
            self._is_full = is_full
            self._windowed_size = self.surface.get_size() if is_full else self._windowed_size
            self._set_mode()

    def describe(self, title: str, cursor: pygame.Rect) -> None:
        """An IME puts its list of words beside the cursor."""
        if self._described != (title, cursor):
            self._described = title, cursor
            pygame.display.set_caption(title)
            pygame.key.set_text_input_rect(cursor)

    def _set_mode(self) -> None:
        with no_stderr():
            if self._is_full:  # the desktop's own size, so that the projector keeps its mode
                pygame.display.set_mode((0, 0), pygame.FULLSCREEN | pygame.SHOWN)
            else:
                pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE | pygame.SHOWN)


class Clipboard:
    def get(self) -> str:
        with suppress(pygame.error, UnicodeError):  # it holds something other than text
            return pygame.scrap.get_text()
        return ""

    def put(self, text: str) -> None:
        pygame.scrap.put_text(text)
