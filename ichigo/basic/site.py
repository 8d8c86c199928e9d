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
    otherwise: int = 0  # where a false IF goes on
    skip_cycles: int = 0  # and what getting there costs


def site_at(program: Program, table: Table, address: int) -> Site | None:
    found = program.statement_at(address)
    if found is None:
        return None
    address, text = found
    statement = parse(text, table, program.labels if b"@" in text else None)
    length = len(text) if statement.name in ("REM", "ELSE") else statement.length
    if statement.name != "IF":
        return Site(address, statement, address + length)
    skipped, cycles = _skip(text[length:], table)
    return Site(address, statement, address + length, address + length + skipped, cycles)


@lru_cache(maxsize=512)
def _skip(text: bytes, table: Table) -> tuple[int, int]:
    """A false IF reads on to just after the first ELSE, unless an IF or a comment comes first."""
    cycles = 0
    for token in table.scan(text):
        cycles += costs.reading(token)
        if token.kind == "ELSE":
            return token.end, cycles
        if token.kind == "IF":
            break
    return len(text), cycles
