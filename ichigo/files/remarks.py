"""What the loader has to say about a file."""

from enum import Enum, auto
from typing import NamedTuple

from ..wording import tr

_MOST_NAMED = 8


class Gravity(Enum):
    INFORMATION = auto()
    WARNING = auto()
    BAD_BASIC = auto()  # `check` has more to say about these
    LOSS = auto()  # a row was written as a line of the program, and is not in it
    DAMAGE = auto()  # the program is surely not what its author wrote


class Remark(NamedTuple):
    words: str
    gravity: Gravity = Gravity.INFORMATION
    file_line: int = 0  # if it is about one

    @property
    def text(self) -> str:
        if not self.file_line:
            return self.words
        return tr("row {line} of the file: {text}", line=self.file_line, text=self.words)


def spans(numbers: list[int]) -> str:
    """Such as "1-3, 7"."""
    found: list[list[int]] = []
    for number in numbers:
        if found and number <= found[-1][1] + 1:
            found[-1][1] = number
        else:
            found.append([number, number])
    named = [str(a) if a == b else f"{a}-{b}" for a, b in found[:_MOST_NAMED]]
    if len(found) > _MOST_NAMED:
        named.append("...")
    return ", ".join(named)
