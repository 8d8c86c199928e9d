"""What the emulator has to say: shown while it is true, and kept to be read again."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from ..files.characters import printable
from ..tools.strides import Timer

_MOST_KEPT = 200


class Level(Enum):
    INFORMATION = auto()
    WARNING = auto()
    ERROR = auto()  # the program's


_SECONDS_SHOWN = {Level.INFORMATION: 10, Level.WARNING: 20, Level.ERROR: 20}


@dataclass(frozen=True, eq=False)
class Note:
    text: str
    level: Level
    is_true: Callable[[], bool]


class Notes:
    def __init__(self, timer: Timer, log: Callable[[str], None]) -> None:
        self._timer, self._log = timer, log
        self._shown: list[Note] = []
        self.all: deque[Note] = deque(maxlen=_MOST_KEPT)

    def current(self) -> list[Note]:
        """The oldest first. One that has stopped being true does not come back."""
        self._shown = [note for note in self._shown[-_MOST_KEPT:] if note.is_true()]
        return self._shown

    def tell(
        self,
        text: str,
        level: Level = Level.INFORMATION,
        while_: Callable[[], bool] | None = None,
        logged: bool = True,
    ) -> None:
        """Without a condition it is shown for a while."""
        text, until = printable(text), self._timer() + _SECONDS_SHOWN[level]
        if all(note.text != text for note in self.current()):
            self._shown.append(note := Note(text, level, while_ or (lambda: self._timer() < until)))
            self.all.append(note)
            if logged:
                self._log(text)

    def warn(self, text: str) -> None:
        self.tell(text, Level.WARNING)
