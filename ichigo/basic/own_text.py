"""Says whether a program addresses its own text, or the free bytes after it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ..board.image import address_of, is_large, lines_of, used_size
from ..board.memory import ARRAY, KEYS_HELD, PROGRAM, SCREEN
from ..board.screen import FULL_WIDTH
from .following import Follower, Reach
from .origins import UNSET
from .outline import Outline
from .program import END_MARK
from .reader import Table

_FIRST_ROW = range(PROGRAM, PROGRAM + FULL_WIDTH)  # any large program's copy has text there


class TextUse(NamedTuple):
    """Holds all that stands in the way of moving a program's text."""

    inside: Reach | None = None  # a number that may be an address in the text
    beyond: Reach | None = None  # the lowest that may be in a board's 1024 bytes
    lines: frozenset[int] = frozenset()  # those that it may read by counting on from a string
    passes_the_end: bool = False  # whether it may count on past the last of them


def follower_of(image: bytes, table: Table, pokes: Mapping[int, int] | None = None) -> Follower:
    """Return the follower of a program's values, given what its set-up lines store."""
    return _follower(image, table, bytes((pokes or {}).get(it, 0) for it in range(ARRAY, SCREEN)))


@lru_cache(maxsize=4)
def _follower(image: bytes, table: Table, variables: bytes) -> Follower:
    return Follower(Outline(image, table), memoryview(variables).cast("h"))


def use_of_text(follower: Follower) -> TextUse:
    """Find how a program may address its text."""
    text, numbers, read = _text_of(follower.outline.image), [], set[range]()
    for reach in follower.reaches():
        (end, start), (low, high) = reach.origin, reach.span
        if not end:
            numbers.append(reach)
        elif low < start or high > end:
            read.add(range(min(low, start), max(high, start) + 1))
    lines = follower.outline.lines
    beyond = (it for it in numbers if it.span.overlaps(range(PROGRAM, KEYS_HELD)))
    return TextUse(
        next((it for it in numbers if it.span.overlaps(text)), None),
        min(beyond, key=lambda it: it.span.low, default=None),
        frozenset(a.number for b in read for a in lines if a.address < b.stop and b.start < a.end),
        any(it.stop > text.stop for it in read),
    )


def reach_into_text(image: bytes, table: Table) -> Reach | None:
    """Find the first address that is surely inside the program, as it would lie on a board."""
    text = _FIRST_ROW if is_large(image) else _text_of(image)
    reaches = (it for it in follower_of(image, table).reaches() if not it.origin.string_end)
    return next((it for it in reaches if it.is_sure and it.span.overlaps(text)), None)


def is_stray(follower: Follower, statement: int, address: int) -> bool:
    """Say whether a large program's copy would have text at an address that a statement uses.

    The copy leaves room for every address that the follower has foreseen.
    """
    own = [it for it in follower.reaches_of(statement) if it.origin > UNSET]
    is_unforeseen = bool(own) and all(it.span.high < address for it in own)
    return is_unforeseen or address in _FIRST_ROW


def _text_of(image: bytes) -> range:
    return range(address_of(image), address_of(image) + used_size(lines_of(image)) + len(END_MARK))
