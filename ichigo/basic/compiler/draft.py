"""The Python for one statement, while it is being written and when it is done.

A statement is written once, for two settings. Alone, its variables stay in memory. Inside a
compiled loop they are locals with known ranges, and the loop fills in these blanks, which
are otherwise left empty:

    {settle}  bring the clock up to date, before an error
    {spill}   write the locals to memory
    {reload}  read them back
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ...board.console import Mode
from ...board.memory import ARRAY, ARRAY_LENGTH, VARIABLE_COUNT
from ..commands import Span
from ..errors import Error
from ..site import Site
from ..spans import ANY
from .values import HIGHEST, LOWEST, Fact, Range, Ranges, Value, name_of, ranged


class Situation(NamedTuple):
    """All that a statement's translation depends on."""

    site: Site
    loop: Site | None = None  # the FOR that a NEXT belongs to
    ranges: tuple[tuple[int, Range], ...] | None = None  # None: alone, not in a loop
    target: tuple[int, int] | None = None  # a fixed jump's address and cycles, if looked up
    seen: tuple[int, ...] = ()  # where a computed jump has gone so far
    console: Mode | None = None  # in a loop


class Stack(Enum):
    OPEN_LOOP = auto()
    CLOSE_LOOP = auto()
    CALL = auto()
    RETURN = auto()


class Edge(NamedTuple):
    """One way out of a statement. The first whose condition holds is taken; the last has none."""

    address: int | str  # a str is Python that computes it
    condition: str = ""
    lines: tuple[str, ...] = ()
    cycles: int = 0
    stack: Stack | None = None
    changes: tuple[tuple[int, Range], ...] = ()
    leaves: bool = False  # a compiled loop cannot go on after its lines


@dataclass
class Draft:
    situation: Situation
    address: int  # of the text being translated; NEXT turns to its FOR's
    cycles: int
    eager: bool = False  # memory may change in mid-expression, so reads are not delayed
    forgiving: bool = False  # INPUT ignores errors
    lines: list[str] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    timed: bool = False  # it calls something that uses the clock
    alone: bool = False
    waits: bool = False
    ends_line: bool = False  # a newline follows the item that is being printed
    assigned: set[int] = field(default_factory=set)
    limits: list[Fact] = field(default_factory=list)  # what variables are compared with
    writes: list[Span] = field(default_factory=list)  # the memory that it may change
    _changes: Ranges = field(default_factory=dict)
    _temporaries: int = 0

    def __post_init__(self) -> None:
        self.in_loop = self.situation.ranges is not None
        self._ranges = dict(self.situation.ranges or ())

    def emit(self, *lines: str) -> None:
        self.lines += lines

    def fail(self, error: Error, condition: str = "", value: str = "None") -> None:
        action = f"{{settle}}raise BasicError(Error.{error.name}, {self.address}, {value})"
        self.emit(f"if {condition}: {action}" if condition else action)

    def compute(self, text: str, low: int = LOWEST, high: int = HIGHEST) -> Value:
        """Evaluate that Python here and now, whatever its effects."""
        self._temporaries += 1
        self.emit(f"t{self._temporaries} = {text}")
        return ranged(f"t{self._temporaries}", low, high)

    def named(self, value: Value) -> Value:
        """The same value, cheap to use more than once."""
        if value.is_constant or value.text.isidentifier():
            return value
        return self.compute(value.text, value.low, value.high)

    def read(self, text: str, low: int = LOWEST, high: int = HIGHEST) -> Value:
        """A read of memory."""
        return self.compute(text, low, high) if self.eager else Value(text, low, high)

    def wrapped(self, value: Value) -> Value:
        if value.within(LOWEST, HIGHEST):
            return value
        name = self.compute(value.text).text
        self._wrap_in_place(name, value)
        return Value(name)

    def as_address(self, value: Value) -> Value:
        """Memory spans all 16-bit addresses, signed or not, so few values need wrapping."""
        return value if value.within(LOWEST, 0xFFFF) else self.wrapped(value)

    def variable(self, letter: int) -> Value:
        if not self.in_loop:
            return self.read(f"words[{ARRAY_LENGTH + letter}]")
        known = ranged(name_of(letter), *self._ranges.get(letter, ANY))
        return known._replace(letter=letter)

    def writes_words(self, first: int, last: int) -> None:
        self.writes.append((ARRAY + 2 * first, ARRAY + 2 * last + 1))

    def may_write(self, spans: tuple[Span, ...]) -> bool:
        return any(
            low <= last and first <= high for low, high in self.writes for first, last in spans
        )

    def assign(self, letter: int, value: Value) -> None:
        self.writes_words(ARRAY_LENGTH + letter, ARRAY_LENGTH + letter)
        if not self.in_loop:
            self.emit(f"words[{ARRAY_LENGTH + letter}] = {self.wrapped(value).text}")
            return
        self.emit(f"{name_of(letter)} = {value.text}")
        fits = value.within(LOWEST, HIGHEST)
        if not fits:
            self._wrap_in_place(name_of(letter), value)
        self.assigned.add(letter)
        self._ranges[letter] = self._changes[letter] = (value.low, value.high) if fits else ANY

    def forget_ranges(self) -> None:
        self._ranges.clear()
        self._changes = dict.fromkeys(range(VARIABLE_COUNT), ANY)

    def narrowed(self, facts: tuple[Fact, ...]) -> Ranges | None:
        """The ranges that change on a path where the facts hold; None if they cannot."""
        changes = dict(self._changes)
        self.limits += facts
        for letter, low, high in facts:
            old_low, old_high = changes.get(letter) or self._ranges.get(letter, ANY)
            changes[letter] = low, high = max(low, old_low), min(high, old_high)
            if low > high:
                return None
        return changes

    def go(self, edge: Edge, changes: Ranges | None = None) -> None:
        changes = self._changes if changes is None else changes
        self.edges.append(edge._replace(changes=tuple(changes.items())))

    def _wrap_in_place(self, name: str, value: Value) -> None:
        """A test that fails is cheaper than the arithmetic."""
        test = value._replace(text=name).test_for_leaving(LOWEST, HIGHEST)
        self.emit(f"if {test}: {name} = ({name} + 32768 & 65535) - 32768")
