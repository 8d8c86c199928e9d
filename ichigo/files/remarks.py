"""What the loader has to say about a file."""

from enum import Enum, auto
from typing import NamedTuple

from ..wording import tr

_MOST_NAMED = 8


class Gravity(Enum):
    INFORMATION = auto()
    WARNING = auto()
    BAD_BASIC = auto()  # `check` has more to say about these
    DAMAGE = auto()  # the program is surely not what its author wrote


class Remark(NamedTuple):
    text: str
    gravity: Gravity = Gravity.INFORMATION


def on_line(file_line: int, text: str, gravity: Gravity = Gravity.INFORMATION) -> Remark:
    return Remark(tr("row {line} of the file: {text}", line=file_line, text=text), gravity)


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
