"""What this computer is like: its clock, where it keeps our files, and its user's language."""

import os
import sys
import time
from pathlib import Path

from ..wording import LANGUAGES

if sys.platform != "emscripten":  # a browser keeps no files
    import platformdirs

_JAPANESE_ON_WINDOWS = 0x11  # LANG_JAPANESE, in a language identifier's low ten bits

# `monotonic` ticks only every 15.6 ms on Windows before Python 3.13.
seconds = time.perf_counter


def default_slot_folder() -> Path:
    return platformdirs.user_data_path("ichigo", appauthor=False) / "slots"


def system_language() -> str:
    """Go by gettext's variables, which macOS's Terminal sets too."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    if named := next(filter(None, map(os.environ.get, names)), None):
        return next((it[:2] for it in named.split(":") if it[:2] in LANGUAGES), "en")
    if sys.platform == "win32":
        from ctypes import windll

        if windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _JAPANESE_ON_WINDOWS:
            return "ja"
    return "en"


def drives() -> list[str]:
    """Return Windows' drives, which no folder lists."""
    if sys.platform == "win32":
        from ctypes import windll

        present = windll.kernel32.GetLogicalDrives()
        return [f"{chr(ord('A') + bit)}:\\" for bit in range(26) if present >> bit & 1]
    return []
