"""Works out the values that an expression may have, without running it."""

from collections.abc import Callable, Collection
from operator import add, and_, mul, or_, sub, xor
from typing import NamedTuple

from ..board.memory import shift_left, wrap
from .commands import ROUTINES
from .syntax import Binary, Call, Node, Number, Unary, children_of


class Span(NamedTuple):
    """Holds the lowest and the highest value that something may have."""

    low: int
    high: int

    def overlaps(self, addresses: range) -> bool:
        return self.low < addresses.stop and addresses.start <= self.high


ANY = Span(-32768, 32767)
_TRUTH = Span(0, 1)
_RESULTS = {name: Span(*it.result) for name, it in ROUTINES.items()} | {"PEEK": Span(0, 255)}
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "&": and_,
    "|": or_,
    "^": xor,
    "<<": shift_left,
    ">>": lambda value, count: shift_left(value, -count),
    "/": lambda left, right: int(left / right) if right else 0,
    "%": lambda left, right: left - right * int(left / right) if right else 0,
}


def exactly(value: int) -> Span:
    """Return the span that holds only that value."""
    return Span(value, value)


def enclosing_span(*spans: Span) -> Span:
    """Return the smallest span that holds them all."""
    return Span(min(it.low for it in spans), max(it.high for it in spans))


def corners(operator: str, left: Span, right: Span) -> Span:
    """Return the values of +, -, * or a / by a positive number, before they are cut to 16 bits."""
    ends = [ARITHMETIC[operator](one, other) for one in left for other in right]
    return Span(min(ends), max(ends))


def widened(old: tuple[int, int], new: tuple[int, int], stops: Collection[int]) -> Span:
    """Return the new span, with each end that has moved taken on to the next of those stops."""
    low, high = new
    return Span(
        max(it for it in (*stops, ANY.low) if it <= low) if low < old[0] else low,
        min(it for it in (*stops, ANY.high) if it >= high) if high > old[1] else high,
    )


def span_of(node: Node, lookup: Callable[[Node], Span | None] = lambda _: None) -> Span:
    """Return the values that an expression may have. The lookup gives those that it knows."""
    if isinstance(node, Number):
        return exactly(node.value)
    if known := lookup(node):
        return known
    parts = [span_of(it, lookup) for it in children_of(node)]
    match node:
        case Binary(operator):
            return combined(operator, *parts)
        case Unary("NOT"):
            return _TRUTH
        case Unary(operator):
            return combined("-", exactly(0 if operator == "-" else -1), *parts)
        case Call("RND"):
            return Span(0, max(parts[0].high - 1, 0))
        case Call("ABS"):
            return Span(0, max(-parts[0].low, parts[0].high))
        case Call(name):
            return _RESULTS.get(name, ANY)
    return ANY


def combined(operator: str, left: Span, right: Span) -> Span:
    """Return the values that an operator may give. A counter is taken never to wrap round."""
    if operator not in ARITHMETIC:
        return _TRUTH
    is_by_constant = right.low == right.high
    if is_by_constant and left.low == left.high:
        return exactly(wrap(ARITHMETIC[operator](left.low, right.low)))
    if operator == "<<" and 0 <= right.low <= right.high < 16:
        operator, right = "*", Span(1 << right.low, 1 << right.high)
    if operator == ">>" and right.low > 0:
        return Span(0, (left.high if left.low >= 0 else 0xFFFF) >> right.low)
    if operator in ("+", "-", "*") or (operator == "/" and right.low > 0):
        ends = corners(operator, left, right)
        low, high = max(ends.low, ANY.low), min(ends.high, ANY.high)
        return Span(low, high) if low <= high else ANY
    if operator == "%":
        most = max(-right.low, right.high, 1) - 1
        return Span(max(min(left.low, 0), -most), min(max(left.high, 0), most))
    if operator == "&" and (masks := [it.high for it in (left, right) if it.low >= 0]):
        return Span(0, min(masks))
    if operator in ("|", "^") and min(left.low, right.low) >= 0:
        low = max(left.low, right.low) if operator == "|" else 0
        return Span(low, min(left.high + right.high, ANY.high))
    return ANY
