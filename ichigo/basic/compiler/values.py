"""A Python expression together with the range that its value is known to lie in."""

from typing import NamedTuple

from ...board.memory import wrap
from ..spans import ANY

LOWEST, HIGHEST = ANY

Range = tuple[int, int]
Ranges = dict[int, Range]  # by variable; one that is left out may hold anything


class Fact(NamedTuple):
    """What a test's outcome tells about a variable."""

    letter: int
    low: int
    high: int


class Selection(NamedTuple):
    test: str
    yes: "Value"
    no: "Value"


class Value(NamedTuple):
    """The text has no effects and cannot fail, so it may be dropped, delayed or short-circuited.

    Only its low 16 bits are sure to be right: it is wrapped when something needs the rest.
    """

    text: str
    low: int = LOWEST
    high: int = HIGHEST
    test: str = ""  # for a comparison: the condition under which it is 1
    letter: int | None = None  # if it is just that variable
    magnitude_of: "Value | None" = None  # if it is ABS of that
    offset_from: "tuple[Value, int] | None" = None  # if it is that value plus that number
    choice: Selection | None = None  # if it is one of two values
    if_true: tuple[Fact, ...] = ()
    if_false: tuple[Fact, ...] = ()

    @property
    def is_constant(self) -> bool:
        return self.low == self.high

    @property
    def parts(self) -> "tuple[Value, int]":
        return self.offset_from or (self, 0)

    @property
    def is_simple(self) -> bool:
        """A number, a name, or the sum of the two."""
        return self.is_constant or self.parts[0].text.isidentifier()

    @property
    def condition(self) -> str:
        return self.test or self.text

    def within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high

    def outside(self, low: int, high: int) -> bool:
        return self.high < low or high < self.low

    def test_for_leaving(self, low: int, high: int) -> str:
        """Return the test that it lies outside those bounds, less a side that it cannot pass."""
        sides = (self.low < low, f"< {low}"), (self.high > high, f"> {high}")
        return " or ".join(f"{self.text} {side}" for is_possible, side in sides if is_possible)


def constant(number: int) -> Value:
    return Value(str(number) if number >= 0 else f"({number})", number, number)


def ranged(text: str, low: int, high: int) -> Value:
    return constant(wrap(low)) if low == high else Value(text, low, high)


def boolean(test: str, if_true: tuple[Fact, ...] = (), if_false: tuple[Fact, ...] = ()) -> Value:
    # An int, not a bool: CPython's fast paths for arithmetic take only ints.
    return Value(f"(1 if {test} else 0)", 0, 1, f"({test})", if_true=if_true, if_false=if_false)


def name_of(letter: int) -> str:
    return chr(ord("A") + letter)
