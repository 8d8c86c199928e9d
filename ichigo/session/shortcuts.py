"""The emulator's own keys: Ctrl with another, which BASIC cannot see."""

from collections.abc import Callable
from typing import NamedTuple

from ..wording import tr
from .session import Session

_ARROWS = {"LEFT": "←", "RIGHT": "→", "DOWN": "↓", "ENTER": "Enter"}


class Shortcut(NamedTuple):
    meaning: str
    action: Callable[[], object]
    repeats: bool = False


def written_key(key: str) -> str:
    return f"Ctrl+{_ARROWS.get(key, key.upper())}"


def common_shortcuts(session: Session) -> dict[str, Shortcut]:
    pacer = session.pacer
    return {
        "f": Shortcut(tr("faster"), pacer.faster),
        "d": Shortcut(tr("slower"), pacer.slower),
        "n": Shortcut(tr("the board's own speed"), pacer.real_speed),
        "p": Shortcut(tr("pause, or go on"), pacer.toggle_pause),
        "s": Shortcut(tr("save the program to a file"), session.saving.save_dated),
        "t": Shortcut(tr("take a screenshot"), session.take_screenshot),
        "r": Shortcut(tr("start or end a GIF"), session.toggle_recording),
        "q": Shortcut(tr("quit"), session.quit),
    }


def workbench_shortcuts(session: Session) -> dict[str, Shortcut]:
    """For a view that can ask questions, and shows the program."""
    opening, saving, debugging = session.opening, session.saving, session.debugging
    return {
        "o": Shortcut(tr("open a file"), opening.browse),
        "e": Shortcut(tr("open an example"), opening.choose_example),
        "u": Shortcut(tr("recover a kept copy"), opening.recover),
        **common_shortcuts(session),
        "s": Shortcut(tr("save the program to a file"), saving.save),
        "a": Shortcut(tr("save under another name"), saving.save_as),
        "l": Shortcut(tr("copy a link, with a QR code"), saving.share),
        "v": Shortcut(tr("paste"), opening.paste),
        "c": Shortcut(tr("copy the program as text"), saving.copy),
        "k": Shortcut(tr("choose the firmware"), session.choose_firmware),
        "RIGHT": Shortcut(tr("run one statement"), debugging.step, repeats=True),
        "DOWN": Shortcut(tr("the same, over a GOSUB"), debugging.step_over, repeats=True),
        "LEFT": Shortcut(tr("undo one statement"), debugging.step_back, repeats=True),
    }


def board_keys() -> list[tuple[str, str]]:
    return [
        ("Esc", tr("stop the program")),
        ("F1 F2 F3", tr("clear the screen, LOAD, SAVE")),
        ("F4 F5 F6", "LIST, RUN, ?FREE()"),
        ("F7 F8 F9", "OUT0, VIDEO1, FILES"),
        ("Shift+A-Z", tr("small letters")),
        ("Alt+0-9, A-V", tr("pictures; with Shift, blocks")),
        ("Ctrl+Shift", tr("romaji to kana, on or off")),
        ("Ctrl+B", tr("hold the board's button")),
    ]
