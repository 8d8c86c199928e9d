"""A parsed statement in its place in memory."""

from functools import lru_cache
from typing import NamedTuple

from . import costs
from .parser import parse
from .program import Program
from .reader import Table
from .syntax import Statement


class Site(NamedTuple):
    address: int
    statement: Statement
    next: int
    last_read: int = 0  # the last byte that it depends on
    otherwise: int = 0  # where a false IF goes on
    skip_cycles: int = 0  # and what getting there costs
    charge: int = 0  # the cycles of its machine code, which it costs instead if it is compiled

    @property
    def after_keyword(self) -> int:
        return self.address + self.statement.tokens[0].end


def site_at(program: Program, table: Table, address: int) -> Site | None:
    found = program.statement_at(address)
    if found is None:
        return None
    address, text = found
    statement = parse(text, table, program.labels if b"@" in text else None)
    length = len(text) if statement.name in ("REM", "ELSE") else statement.length
    after, line_end = address + length, address + len(text)
    charge = program.charge_at(address)
    if statement.name != "IF":
        self_contained = text[length : length + 1] == b":" and not statement.mistake
        return Site(address, statement, after, after if self_contained else line_end, charge=charge)
    skipped, cycles = skipped_by_false_if(text[length:], table)
    return Site(address, statement, after, line_end, after + skipped, cycles, charge)


def loop_at(program: Program, table: Table, after_keyword: int) -> Site:
    """A FOR as NEXT reads it: as it stands now, from just after that word."""
    text = b"FOR" + program.text_at(after_keyword)
    statement = parse(text, table, program.labels if b"@" in text else None)
    address = after_keyword - len("FOR")
    return Site(address, statement, address + statement.length)


@lru_cache(maxsize=512)
def skipped_by_false_if(text: bytes, table: Table) -> tuple[int, int]:
    """Return how much of the rest of its line a false IF skips, and the cycles that takes.

    It reads on to just after the first ELSE, unless an IF or a comment comes first.
    """
    cycles = 0
    for token in table.scan(text):
        cycles += costs.reading(token)
        if token.kind == "ELSE":
            return token.end, cycles
        if token.kind == "IF":
            break
    return len(text), cycles
