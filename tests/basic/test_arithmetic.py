"""The compiler's short cuts against plain 16-bit arithmetic, worked out here."""

import math
import operator

from helpers import examples, started
from hypothesis import given, settings
from hypothesis import strategies as st


def wrap(n):
    return (n + 32768) % 65536 - 32768


def shifted_left(a, n):
    return a << n % 256 if n >= 0 else a % 65536 >> -n % 256


BINARY = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "/": lambda a, b: math.trunc(a / b),
    "%": lambda a, b: a - b * math.trunc(a / b),
    "<<": shifted_left,
    ">>": lambda a, n: shifted_left(a, -n),
    "&&": lambda a, b: a != 0 and b != 0,
    "||": lambda a, b: a != 0 or b != 0,
}
UNARY = {"-": operator.neg, "~": operator.invert, "!": operator.not_, "ABS": abs}

numbers = st.sampled_from([0, 1, 2, 15, 16, 31, 255, 256, 32767, -1, -32768]) | st.integers(-99, 99)
trees = st.recursive(
    numbers | st.sampled_from("IIJ"),
    lambda inner: (
        st.tuples(st.sampled_from(list(BINARY)), inner, inner)
        | st.tuples(st.sampled_from(list(UNARY)), inner)
    ),
    max_leaves=7,
)


def written(tree):
    if not isinstance(tree, tuple):
        return str(tree)
    name, *parts = tree[0], *map(written, tree[1:])
    return f"({name.join(parts)})" if len(parts) == 2 else f"{name}({parts[0]})"


def value(tree, variables):
    if not isinstance(tree, tuple):
        return variables.get(tree, tree)
    operands = [value(part, variables) for part in tree[1:]]
    return wrap((BINARY if len(operands) == 2 else UNARY)[tree[0]](*operands))


@settings(max_examples=examples(400))
@given(trees, trees, st.sampled_from([0, -50, 200, 32667, -32768]))
def test_a_hot_loop_computes_the_same(test, tree, first):
    machine = started(
        f"10 FOR I={first} TO {first + 100}\n20 IF {written(test)} GOTO 40\n"
        + f"30 J={written(tree)}\n40 S=S*3+J:NEXT"
    )
    machine.run()
    j = total = 0
    failed = False
    try:
        for i in range(first, first + 101):
            if not value(test, {"I": i, "J": j}):
                j = value(tree, {"I": i, "J": j})
            total = wrap(total * 3 + j)
    except ZeroDivisionError:
        failed = True
    assert [machine.variables[name] for name in "IJS"] == [i, j, total]
    assert (machine.error or "").startswith("Divide by 0") == failed
