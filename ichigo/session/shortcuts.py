"""The emulator's own keys: Ctrl with a letter, which BASIC cannot see."""

from collections.abc import Callable
from typing import NamedTuple

from .session import Session


class Shortcut(NamedTuple):
    meaning: str
    action: Callable[[], object]


def common_shortcuts(session: Session) -> dict[str, Shortcut]:
    pacer = session.pacer
    return {
        "f": Shortcut("faster", pacer.faster),
        "d": Shortcut("slower", pacer.slower),
        "n": Shortcut("the board's own speed", pacer.real_speed),
        "p": Shortcut("pause", pacer.toggle_pause),
        "s": Shortcut("save the program to a file", session.save_listing),
        "t": Shortcut("take a screenshot", session.take_screenshot),
        "r": Shortcut("start or end a GIF", session.toggle_recording),
        "q": Shortcut("quit", session.quit),
    }
