"""Finds the lines that have some other use for a glyph's eight bytes than a plain POKE."""

from collections.abc import Container

from ..basic.addresses import ANY, Span, addresses_in, span_of
from ..basic.own_text import SpanOf, followed_statements
from ..basic.reader import Table
from ..basic.syntax import Number, Statement
from .glyphs import SIDE


def other_user_of(codes: range, image: bytes, table: Table, poked: Container[int]) -> int | None:
    """Return a line that may overwrite those glyphs, or run them as machine code.

    Machine code is taken to go on through the glyphs that the program sets, which are `poked`.
    """
    rows, first = range(SIDE * codes.start, SIDE * codes.stop), codes.start
    while first in poked and first - 1 in poked:
        first -= 1
    for number, statement, values_of in followed_statements(image, table):
        starts = (values_of(node) for word, node in addresses_in(statement) if word == "USR")
        if any(it.overlaps(range(SIDE * first, rows.stop)) for it in starts):
            return number
        written = _written_by(statement, values_of)
        if written and written.overlaps(rows) and not _is_a_picture(statement, rows):
            return number
    return None


def _written_by(statement: Statement, values_of: SpanOf) -> Span | None:
    if statement.is_bad or statement.name not in ("POKE", "COPY"):
        return None
    target, *rest = statement.arguments
    count = len(rest) if statement.name == "POKE" else values_of(rest[-1]).high
    low, high = values_of(target)
    return Span(low, high + max(count - 1, 0))


def _is_a_picture(statement: Statement, rows: range) -> bool:
    """Say whether it is a POKE of plain numbers to whole glyphs there, such as a second frame."""
    target, *values = statement.arguments
    low, high = span_of(target, lambda *_: ANY)
    is_plain = statement.name == "POKE" and all(isinstance(it, Number) for it in values)
    edges = max(low, rows.start), min(low + len(values), rows.stop)
    return is_plain and low == high and not any(it % SIDE for it in edges)
