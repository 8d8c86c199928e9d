"""What the emulator has to say: shown while it is true, and kept to be read again."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ..files.characters import printable
from ..tools.debug.strides import Timer
from ..wording import said

Level = Literal["information", "warning", "error"]  # an error is the program's

_MOST_KEPT = 200
_LONGEST = 600  # characters
_SECONDS_SHOWN = {"information": 10, "warning": 20, "error": 20}


@dataclass(eq=False)
class Note:
    """One message to the person, which is shown for as long as `is_true` says so."""

    words: str  # as they were told, to be said again in another language
    text: str
    level: Level
    is_true: Callable[[], object]
    action: str  # the name of one that answers it


class Notes:
    """Holds the notes that are being shown, and the latest of all that were told."""

    def __init__(self, timer: Timer, log: Callable[[str], None], has_buttons: bool) -> None:
        self._timer = timer
        self._log = log
        self._with_options = not has_buttons
        self._shown: list[Note] = []
        self.all: deque[Note] = deque(maxlen=_MOST_KEPT)

    def current(self) -> list[Note]:
        """Return the notes to show, the oldest first.

        One that has stopped being true does not come back.
        """
        self._shown = [note for note in self._shown[-_MOST_KEPT:] if note.is_true()]
        return self._shown

    def tell(
        self,
        words: str,
        level: Level = "information",
        while_: Callable[[], object] | None = None,
        logged: bool = True,
        action: str = "",
    ) -> None:
        """Show a note for as long as `while_` is true, or without that for some seconds."""
        text = self._text_of(words)
        if all(note.text != text for note in self.current()):
            note = Note(words, text, level, while_ or self._for_a_while(level), action)
            self._shown.append(note)
            self.all.append(note)
            if logged:
                self._log(printable(words))

    def warn(self, words: str, while_: Callable[[], bool] = lambda: True, action: str = "") -> None:
        """Show a warning for some seconds, or until `while_` is false."""
        is_recent = self._for_a_while("warning")
        self.tell(words, "warning", lambda: is_recent() and while_(), action=action)

    def record(self, words: str) -> None:
        """Log it and keep it, without showing it."""
        self.all.append(Note(words, self._text_of(words), "information", lambda: False, ""))
        self._log(printable(words))

    def translate(self) -> None:
        """Put every note into the language that is chosen now."""
        for note in (*self.all, *self._shown):
            note.text = self._text_of(note.words)

    def _for_a_while(self, level: Level) -> Callable[[], bool]:
        until = self._timer() + _SECONDS_SHOWN[level]
        return lambda: self._timer() < until

    def _text_of(self, words: str) -> str:
        text = printable(said(words, self._with_options))
        return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
