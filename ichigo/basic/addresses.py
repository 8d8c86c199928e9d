"""Finds the expressions that a statement uses as addresses."""

from collections.abc import Iterator
from typing import NamedTuple

from .keywords import ADDRESS_ARGUMENTS, Does, keywords_that
from .spans import Span, combined
from .syntax import Call, Node, Number, Statement, nodes_in


class Access(NamedTuple):
    """Describes a run of bytes that a keyword reads or writes."""

    keyword: str
    first: Node
    size: Node | None  # if it is negative, the run goes downward; None if there is no telling
    is_first: bool  # among the keyword's addresses

    @property
    def writes(self) -> bool:
        return self.is_first and self.keyword in keywords_that(Does.STORE)


def accesses_in(statement: Statement) -> Iterator[Access]:
    """Yield each run of bytes that the statement may read or write."""
    is_any = not statement.words.isdisjoint(ADDRESS_ARGUMENTS)
    for call in nodes_in(Call(statement.name, statement.arguments)) if is_any else ():
        if isinstance(call, Call) and call.name in ADDRESS_ARGUMENTS:
            places = range(len(call.arguments))[ADDRESS_ARGUMENTS[call.name]]
            for at in places:
                yield Access(call.name, call.arguments[at], _count_in(call, at), at == places[0])


def run_from(first: Span, count: Span) -> Span:
    """Return the addresses of all the bytes in such a run."""
    return combined("+", first, Span(min(count.low + 1, 0), max(count.high - 1, 0)))


def _count_in(call: Call, place: int) -> Node | None:
    match call.name:
        case "POKE":
            return Number(len(call.arguments) - 1)
        case "COPY":
            return call.arguments[-1]
        case "I2CR" | "I2CW":
            return call.arguments[place + 1]
        case "USR":
            return None
    return Number(1)
