"""What a variable may hold: a span of numbers for each address that it may be counted from."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ..board import memory
from ..board.screen import FULL_WIDTH
from .addresses import run_from
from .spans import ANY, Span, combined, enclosing_span, exactly


class Origin(NamedTuple):
    """Names a string, or a number that looks like an address. A sum has the greater of its two."""

    string_end: int  # the address of its closing quote; 0 for a number
    address: int


Estimate = dict[Origin, Span]

PLAIN, UNSET = Origin(0, -1), Origin(0, 0)  # the second is that of a variable's first 0
UNKNOWN, ZERO = {PLAIN: ANY}, {UNSET: exactly(0)}
_EDGES = (memory.PCG, memory.ARRAY, memory.VARIABLES, memory.SCREEN, memory.PROGRAM)
_AREAS = [range(*it) for it in pairwise(_EDGES)]


def number(span: Span) -> Estimate:
    """Return the value of those numbers, which is its own origin if it is one address."""
    is_address = memory.PCG <= span.low == span.high < memory.END
    return {Origin(0, span.low) if is_address else PLAIN: span}


def whole(value: Estimate) -> Span:
    """Return all the numbers that it may be."""
    return enclosing_span(*value.values())


def gathered(parts: Iterable[tuple[Origin, Span]]) -> Estimate:
    """Return the value that may be any of those parts."""
    value: Estimate = {}
    for origin, span in parts:
        value[origin] = enclosing_span(span, value[origin]) if origin in value else span
    return value


def joined(one: Estimate, other: Estimate) -> Estimate:
    """Return the value that may be either."""
    return one if not other or one == other else gathered((*one.items(), *other.items()))


def summed(operator: str, left: Estimate, right: Estimate) -> Estimate:
    """Return the result of +, - or |, by which an address keeps its origin."""
    parts: list[tuple[Origin, Span]] = []
    for one, a in left.items():
        for other, b in right.items():
            origin = PLAIN if operator == "-" and other > UNSET else max(one, other)
            span = combined(operator, a, b)
            parts += number(span).items() if origin == PLAIN else [(origin, span)]
    return gathered(parts)


def passing(value: Estimate, relation: str, other: Span) -> Estimate:
    """Return the part of a value that stands in that relation. If none does, a person set it."""
    least = ANY.low if "<" in relation else min(other.low + (relation == ">"), ANY.high)
    most = ANY.high if ">" in relation else max(other.high - (relation == "<"), ANY.low)
    barred = other.low if relation == "<>" and other.low == other.high else None
    parts = {
        origin: Span(max(low + (low == barred), least), min(high - (high == barred), most))
        for origin, (low, high) in value.items()
    }
    left = {origin: span for origin, span in parts.items() if span.low <= span.high}
    return left or {UNSET: exactly(min(max(whole(value).low, least), most))}


def addressed(origin: Origin, first: Span, count: Span) -> Span:
    """Return the addresses of a run of bytes, as far as a working program would take it.

    No reading of a game can prove that its player stays on the screen. So what is counted from a
    number is taken to stay in that number's part of memory, unless it starts at the very end.
    """
    low, high = span = run_from(first, count)
    if origin.string_end or origin <= UNSET:
        return span
    start, far = origin.address, memory.PROGRAM_LIMIT
    area = next((it for it in _AREAS if start in it), range(start, start))
    if low <= start - far and high > start:
        low = start
    if high >= start + far:
        high = max(low + FULL_WIDTH, area.stop) - 1
    is_inside = low < area.stop - FULL_WIDTH or (low + high) // 2 < area.stop - 1
    if area and is_inside and high >= area.start:
        low, high = max(low, area.start), min(high, area.stop - 1)
    return Span(low, max(high, low + count.low - 1))
