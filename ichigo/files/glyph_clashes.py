"""Finds the lines that have some other use for a glyph's eight bytes than a plain POKE."""

from collections.abc import Container

from ..basic.own_text import follower_of
from ..basic.reader import Table
from ..basic.spans import span_of
from ..basic.syntax import Number, Statement
from .glyphs import SIDE


def other_user_of(codes: range, image: bytes, table: Table, poked: Container[int]) -> int | None:
    """Return a line that may overwrite those glyphs, or run them as machine code.

    Machine code is taken to go on through the glyphs that the program sets, which are `poked`.
    """
    rows, first = range(SIDE * codes.start, SIDE * codes.stop), codes.start
    while first in poked and first - 1 in poked:
        first -= 1
    follower = follower_of(image, table)
    for line, address, access, _, span in follower.reaches():
        if access.keyword == "USR":
            is_clash = SIDE * first <= span.low < rows.stop
        else:
            statement = follower.outline.statement(address)
            is_clash = access.writes and span.overlaps(rows) and not _is_a_picture(statement, rows)
        if is_clash:
            return line
    return None


def _is_a_picture(statement: Statement, rows: range) -> bool:
    """Say whether it is a POKE of plain numbers to whole glyphs there, such as a second frame."""
    target, *values = statement.arguments
    low, high = span_of(target)
    is_plain = statement.name == "POKE" and all(isinstance(it, Number) for it in values)
    edges = max(low, rows.start), min(low + len(values), rows.stop)
    return is_plain and low == high and not any(it % SIDE for it in edges)
