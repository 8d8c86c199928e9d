"""Works out which addresses a statement may read or write, without running it."""

from collections.abc import Callable, Iterator
from operator import add, and_, mul, or_, sub, xor
from typing import NamedTuple

from ..board.memory import wrap
from .compiler.operators import shift_left
from .keywords import ADDRESS_ARGUMENTS
from .syntax import Binary, Call, Element, Fault, Node, Number, Statement, Unary


class Span(NamedTuple):
    """Holds the lowest and the highest value that something may have."""

    low: int
    high: int

    def overlaps(self, addresses: range) -> bool:
        return self.low < addresses.stop and addresses.start <= self.high


# Gives the span of a variable, an array cell, a string or a function, given its arguments' spans.
Lookup = Callable[[Node, list[Span]], Span]

ANY = Span(-32768, 32767)
_TRUTH = Span(0, 1)
_MONOTONIC: dict[str, Callable[[int, int], int]] = {"+": add, "-": sub, "*": mul}
_EXACT: dict[str, Callable[[int, int], int]] = {
    **_MONOTONIC,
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


def nodes_in(*nodes: Node) -> Iterator[Node]:
    """Yield those nodes, and all that they hold."""
    waiting = list(nodes)
    while waiting:
        yield (node := waiting.pop())
        waiting += _children(node)


def addresses_in(statement: Statement) -> Iterator[tuple[str, Node]]:
    """Yield each expression that the statement uses as an address, with the keyword that does."""
    whole = Call(statement.name, statement.arguments)
    for node in nodes_in(whole):
        if isinstance(node, Call) and node.name in ADDRESS_ARGUMENTS:
            yield from ((node.name, it) for it in node.arguments[ADDRESS_ARGUMENTS[node.name]])


def span_of(node: Node, lookup: Lookup) -> Span:
    """Return the values that an expression may have."""
    if isinstance(node, Number):
        return exactly(node.value)
    parts = [span_of(it, lookup) for it in _children(node)]
    if isinstance(node, Binary):
        return _binary(node.operator, *parts)
    if isinstance(node, Unary):
        zero = exactly(0 if node.operator == "-" else -1)
        return _TRUTH if node.operator == "NOT" else _binary("-", zero, *parts)
    if isinstance(node, Call) and node.name == "RND" and parts:
        return Span(0, max(parts[0].high - 1, 0))
    return lookup(node, parts)


def _children(node: Node) -> tuple[Node, ...]:
    match node:
        case Binary(_, left, right):
            return left, right
        case Unary(_, inner) | Element(inner):
            return (inner,)
        case Call(_, arguments):
            return arguments
        case Fault(_, after) if after:
            return (after,)
    return ()


def _binary(operator: str, left: Span, right: Span) -> Span:
    if operator not in _EXACT:
        return _TRUTH
    is_by_constant = right.low == right.high
    if is_by_constant and left.low == left.high:
        return exactly(wrap(_EXACT[operator](left.low, right.low)))
    if operator == "<<" and is_by_constant and 0 <= right.low < 16:
        operator, right = "*", exactly(1 << right.low)
    is_positive = min(left.low, right.low) >= 0
    if operator in _MONOTONIC or (operator in (">>", "/") and is_by_constant and is_positive):
        ends = [_EXACT[operator](one, other) for one in left for other in right]
        return Span(min(ends), max(ends)) if ANY.low <= min(ends) <= max(ends) <= ANY.high else ANY
    if operator in ("&", "%") and right.low >= 0 and (is_positive or operator == "&"):
        return Span(0, right.high)
    if operator == "|" and is_positive:
        return Span(max(left.low, right.low), min(left.high + right.high, ANY.high))
    return ANY
