"""BASIC's 16-bit operators in Python, each as plain as the ranges of its operands allow."""

from collections.abc import Callable
from functools import partial

from ..errors import Error
from ..spans import ARITHMETIC, Span, combined, corners
from .draft import Draft
from .sums import add, multiply, short, subtract
from .values import HIGHEST, LOWEST, Fact, Value, boolean, constant, ranged

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def _divide(operator: str, draft: Draft, a: Value, b: Value) -> Value:
    """Python's // and % round down; BASIC's cut toward zero."""
    a, b = draft.wrapped(a), draft.wrapped(b)
    if not b.outside(0, 0):
        b = draft.named(b)
        if draft.forgiving:
            a = draft.named(a)
            done = _divide_nonzero(operator, draft, a, Value(f"({b.text} or 1)"))
            return Value(f"({done.text} if {b.text} else {a.text})", LOWEST, -LOWEST)
        draft.fail(Error.DIVIDE_BY_ZERO, f"not {b.text}")
    return constant(0) if b.within(0, 0) else _divide_nonzero(operator, draft, a, b)


def _divide_nonzero(operator: str, draft: Draft, a: Value, b: Value) -> Value:
    size = max(-a.low, a.high)
    if operator == "%":
        low, high = combined("%", Span(a.low, a.high), Span(b.low, b.high))
    elif b.low >= 0:
        low, high = corners("/", Span(a.low, a.high), Span(b.low or 1, b.high))
    else:
        low, high = -size, size
    x, y = a.text, b.text
    if b.low < 0:
        return ranged(f"int(fmod({x}, {y}))" if operator == "%" else f"int({x} / {y})", low, high)
    if a.low >= 0:
        return ranged(f"({x} {operator} {y})", low, high)
    x, y = draft.named(a).text, draft.named(b).text
    return ranged(f"({x} {operator} {y} if {x} >= 0 else -(-{x} {operator} {y}))", low, high)


def _bitwise(operator: str, _: Draft, a: Value, b: Value) -> Value:
    if a.is_constant and b.is_constant:
        return constant(ARITHMETIC[operator](a.low, b.low))
    text = f"({a.text} {operator} {b.text})"
    if operator == "&" and max(a.low, b.low) >= 0:
        for value, mask in ((a, b), (b, a)):
            if mask.is_constant and mask.low & mask.low + 1 == 0 and value.within(0, mask.low):
                return value
        return ranged(text, 0, min(value.high for value in (a, b) if value.low >= 0))
    top = (1 << max(a.high, b.high, ~a.low, ~b.low).bit_length()) - 1
    return ranged(text, 0 if min(a.low, b.low) >= 0 else ~top, top)


def _shift(leftward: bool, draft: Draft, a: Value, count: Value) -> Value:
    count = draft.wrapped(count)
    if not count.within(0, 31):
        return Value(f"shift_left({a.text}, {'' if leftward else '-'}{count.text})", 0, 0xFFFF)
    if leftward:
        a = short(draft, a)
        ends = corners("*", Span(a.low, a.high), Span(1 << count.low, 1 << count.high))
        return ranged(f"({a.text} << {count.text})", *ends)
    if not a.within(0, 0xFFFF):
        a = Value(f"({a.text} & 65535)", 0, 0xFFFF)
    return ranged(f"({a.text} >> {count.text})", a.low >> count.high, a.high >> count.low)


def _facts(operator: str, a: Value, b: Value) -> tuple[Fact, ...]:
    """What `a operator b` being true says about the variable in a."""
    low = {">": b.low + 1, ">=": b.low, "==": b.low}.get(operator, LOWEST)
    high = {"<": b.high - 1, "<=": b.high, "==": b.high}.get(operator, HIGHEST)
    if operator == "!=" and b.is_constant:
        low, high = a.low + (a.low == b.low), a.high - (a.high == b.low)
    if a.letter is not None:
        return (Fact(a.letter, low, high),)
    if a.magnitude_of and a.magnitude_of.letter is not None:
        return (Fact(a.magnitude_of.letter, -high, high),)
    return ()


def _is_certain(operator: str, a: Value, b: Value) -> bool:
    if operator in (">", ">="):
        return _is_certain(_MIRRORED[operator], b, a)
    if operator in ("<", "<="):
        return a.high < b.low or (operator == "<=" and a.high == b.low)
    return a.outside(b.low, b.high) if operator == "!=" else a.low == a.high == b.low == b.high


def relation(operator: str, a: Value, b: Value) -> Value:
    """Compare two values as they stand, unwrapped."""
    opposite = _OPPOSITE[operator]
    if _is_certain(operator, a, b) or _is_certain(opposite, a, b):
        return constant(int(_is_certain(operator, a, b)))
    return boolean(
        f"{a.text} {operator} {b.text}",
        _facts(operator, a, b) + _facts(_MIRRORED[operator], b, a),
        _facts(opposite, a, b) + _facts(_MIRRORED[opposite], b, a),
    )


def _compare(operator: str, draft: Draft, a: Value, b: Value) -> Value:
    return relation(operator, draft.wrapped(a), draft.wrapped(b))


def truth(draft: Draft, value: Value) -> Value:
    """1 if it is not 0."""
    if value.test:
        return value
    value = draft.wrapped(value)
    tested = relation("!=", value, constant(0))
    return tested if tested.is_constant else boolean(value.text, tested.if_true, tested.if_false)


def _logical(word: str, draft: Draft, a: Value, b: Value) -> Value:
    a, b = truth(draft, a), truth(draft, b)
    deciding = int(word == "or")
    for known, other in ((a, b), (b, a)):
        if known.is_constant:
            return known if known.low == deciding else other
    test = f"{a.test} {word} {b.test}"
    if deciding:
        return boolean(test, if_false=a.if_false + b.if_false)
    return boolean(test, if_true=a.if_true + b.if_true)


both = partial(_logical, "and")
either = partial(_logical, "or")


def _negation(draft: Draft, value: Value) -> Value:
    value = truth(draft, value)
    if value.is_constant:
        return constant(1 - value.low)
    return boolean(f"not {value.test}", value.if_false, value.if_true)


def absolute(draft: Draft, value: Value) -> Value:
    value = draft.wrapped(value)
    if value.low >= 0:
        return value
    result = ranged(f"abs({value.text})", max(-value.high, 0), max(-value.low, value.high))
    return result._replace(magnitude_of=value) if value.low > LOWEST else result


UNARY: dict[str, Callable[[Draft, Value], Value]] = {
    "-": lambda _, a: ranged(f"(-{a.text})", -a.high, -a.low),
    "~": lambda _, a: ranged(f"(~{a.text})", ~a.high, ~a.low),
    "NOT": _negation,
}

BINARY: dict[str, Callable[[Draft, Value, Value], Value]] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": partial(_divide, "//"),
    "%": partial(_divide, "%"),
    "<<": partial(_shift, True),
    ">>": partial(_shift, False),
    "=": partial(_compare, "=="),
    "<>": partial(_compare, "!="),
    "AND": both,
    "OR": either,
    **{operator: partial(_bitwise, operator) for operator in "&|^"},
    **{operator: partial(_compare, operator) for operator in ("==", "<", "<=", ">", ">=")},
}
