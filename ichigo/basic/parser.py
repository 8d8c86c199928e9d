"""Parses one statement, or an answer to INPUT, and remembers the results."""

from functools import lru_cache
from typing import TYPE_CHECKING

from .reader import Table
from .syntax import Labels, Statement

if TYPE_CHECKING:
    from .feeding import Feeder


def parse(text: bytes, table: Table, labels: Labels = None) -> Statement:
    """Return the statement that starts the text, which is the rest of a line."""
    if b"@" in text:
        return _parse(text, table, labels and labels.used_in(text))
    first = text.partition(b":")[0]
    # The shorter the key, the likelier that it outlives a POKE into the line.
    return _parse(first if first.count(b'"') % 2 == 0 else text, table, None)


@lru_cache(maxsize=4096)
def _parse(text: bytes, table: Table, labels: Labels) -> Statement:
    return _feeder(text, table, labels).statement()


def parse_answer(text: bytes, table: Table, labels: Labels) -> Statement:
    """Parse what was typed at INPUT: an expression, and anything after it is ignored."""
    return _feeder(text, table, labels).answer()


def _feeder(text: bytes, table: Table, labels: Labels) -> "Feeder":
    from .feeding import Feeder  # lark is slow to import, and an empty prompt does without it

    return Feeder(text, table, labels)
