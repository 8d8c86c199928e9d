"""The language that this computer's user reads."""

import os
import sys

from ..wording import LANGUAGES

_JAPANESE_ON_WINDOWS = 0x11  # LANG_JAPANESE, in a language identifier's low ten bits


def system_language() -> str:
    """By gettext's variables, which macOS's Terminal sets too."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    if named := next(filter(None, map(os.environ.get, names)), None):
        return next((it[:2] for it in named.split(":") if it[:2] in LANGUAGES), "en")
    if sys.platform == "win32":
        from ctypes import windll

        if windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _JAPANESE_ON_WINDOWS:
            return "ja"
    return "en"
