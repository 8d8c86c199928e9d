"""Opens the window, on whatever desktop there is."""

import ctypes
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pygame

from ...host.quiet import no_stderr
from .layout import SMALLEST, first_size

_ICON = Path(__file__).parents[1] / "web/static/icon.svg"
_INVISIBLE_DRIVERS = ("offscreen", "dummy")
_x_error_handlers: list[object] = []  # Xlib holds only a pointer


class DisplayError(Exception):
    """There is a display, but no window can be made on it."""


def open_window() -> "Display | None":
    """None if there is no display."""
    asked_for = os.environ.get("SDL_VIDEODRIVER")
    try:
        with no_stderr():
            pygame.display.init()
            # Without a display SDL falls back on an invisible driver.
            if not asked_for and pygame.display.get_driver() in _INVISIBLE_DRIVERS:
                pygame.display.quit()
                return None
            # A picture this plain is cheaper to copy than to send through OpenGL. Windows copies
            # it anyway, and Wayland, Cocoa and KMSDRM cannot.
            if pygame.display.get_driver() == "x11":
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            return Display()
    except pygame.error as error:
        had_display = asked_for or pygame.display.get_init()
        pygame.display.quit()
        if had_display:
            raise DisplayError(str(error)) from error
        return None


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


class Display:
    """It stays hidden until there is something to show."""

    def __init__(self) -> None:
        size = first_size(pygame.display.get_desktop_sizes()[0])
        self._window = pygame.Window("ichigo", size, resizable=True, hidden=True)
        self._window.minimum_size = SMALLEST
        self._window.set_icon(pygame.image.load_sized_svg(_ICON, (144, 144)))
        self._window.get_surface()  # this is what fails if there is no framebuffer
        self._is_full = False
        self._described: object = None

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    def show(self) -> None:
        self._window.show()

    def flip(self) -> None:
        self._window.flip()

    def set_full(self, is_full: bool) -> None:
        if is_full and not self._is_full:
            self._window.set_fullscreen(desktop=True)  # the projector keeps its own mode
        elif self._is_full and not is_full:
            self._window.set_windowed()
        self._is_full = is_full

    def describe(self, title: str, cursor: pygame.Rect) -> None:
        """An IME puts its list of words beside the cursor."""
        if self._described != (title, cursor):
            self._described = title, cursor
            self._window.title = title
            pygame.key.set_text_input_rect(cursor)


class SystemClipboard:
    def get(self) -> str:
        with suppress(pygame.error, UnicodeError):  # it holds something other than text
            return pygame.scrap.get_text()
        return ""

    def put(self, text: str) -> None:
        pygame.scrap.put_text(text)
