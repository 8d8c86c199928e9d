"""The window: the only code that uses pygame."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# These two are for Windows, which would hide an IME's candidates and blur the window at 125%.
os.environ.setdefault("SDL_IME_SHOW_UI", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
