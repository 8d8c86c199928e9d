"""Sums and products. Constants are gathered, and a flag times a number becomes a choice.

BASIC has no conditional expression, so programs write `A-1+32*X`. That becomes
`A + 31 if X else A - 1`, which is one addition and not three operations.
"""

from ..spans import Span, corners
from .draft import Draft
from .values import Selection, Value, constant, ranged

_LARGEST_FACTOR = 1 << 17  # beyond this an operand is wrapped first, to keep the integers short
_MOST_OUTCOMES = 4


def choose(test: str, yes: Value, no: Value) -> Value:
    low, high = min(yes.low, no.low), max(yes.high, no.high)
    chosen = ranged(f"({yes.text} if {test} else {no.text})", low, high)
    return chosen if chosen.is_constant else chosen._replace(choice=Selection(test, yes, no))


def _outcomes(value: Value) -> list[Value]:
    return _outcomes(value.choice.yes) + _outcomes(value.choice.no) if value.choice else [value]


def _folds_into(a: Value, b: Value) -> bool:
    """Whether b is one of a few constants, and a is short enough to be written once for each."""
    bases, offsets = _outcomes(a), _outcomes(b)
    return (
        len(bases) * len(offsets) <= _MOST_OUTCOMES
        and all(it.is_simple for it in bases)
        and all(it.is_constant for it in offsets)
    )


def _plus_constants(a: Value, b: Value, sign: int) -> Value:
    if a.choice:
        test, yes, no = a.choice
        return choose(test, _plus_constants(yes, b, sign), _plus_constants(no, b, sign))
    if b.choice:
        test, yes, no = b.choice
        return choose(test, _plus_constants(a, yes, sign), _plus_constants(a, no, sign))
    base, offset = a.parts
    if not (offset := offset + sign * b.low):
        return base
    moved = ranged(f"({base.text} + {offset})", base.low + offset, base.high + offset)
    return moved if moved.is_constant else moved._replace(offset_from=(base, offset))


def add(_: Draft, a: Value, b: Value) -> Value:
    for base, offset in ((a, b), (b, a)):
        if offset.within(0, 0):
            return base
        if _folds_into(base, offset):
            return _plus_constants(base, offset, 1)
    return ranged(f"({a.text} + {b.text})", a.low + b.low, a.high + b.high)


def subtract(_: Draft, a: Value, b: Value) -> Value:
    if _folds_into(a, b):
        return _plus_constants(a, b, -1)
    return ranged(f"({a.text} - {b.text})", a.low - b.high, a.high - b.low)


def short(draft: Draft, value: Value) -> Value:
    return value if value.within(-_LARGEST_FACTOR, _LARGEST_FACTOR) else draft.wrapped(value)


def multiply(draft: Draft, a: Value, b: Value) -> Value:
    squared = a.text == b.text
    a, b = short(draft, a), short(draft, b)
    for flag, factor in ((a, b), (b, a)):
        if (flag.low, flag.high) == (0, 1):
            return choose(flag.condition, factor, constant(0))
    low, high = corners("*", Span(a.low, a.high), Span(b.low, b.high))
    return ranged(f"({a.text} * {b.text})", max(low, 0) if squared else low, high)
