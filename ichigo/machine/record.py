"""What a machine's past is made of: keyframes, and the events between them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..board.outside import Answers


class Moment(NamedTuple):
    """Typing takes no emulated time, so time alone does not put moments in order."""

    time: int
    events: int  # how many have happened
    settled: bool = False  # all that takes no time has been done since the last


class Event(NamedTuple):
    moment: Moment  # just before it
    action: Callable[..., None]
    arguments: tuple[Any, ...]
    size: int


class Keyframe(NamedTuple):
    """The whole state, between two statements or at the prompt."""

    moment: Moment
    asked: int  # questions to the outside world so far
    state: bytes


class Recipe(NamedTuple):
    """How to get to a moment, even one in the middle of a statement."""

    keyframe: Keyframe
    events: tuple[Event, ...]
    answers: Answers
    moment: Moment


@dataclass(frozen=True, repr=False)
class Snapshot:
    """A machine at one moment. It lives in memory only, and is no file format."""

    recipe: Recipe
    firmware: str
    font: bytes
    unread_serial: bytes = b""
    unread_notes: tuple[str, ...] = ()
    devices: tuple[str, ...] = ()
