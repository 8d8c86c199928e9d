"""The syntax tree. Offsets count from the start of the statement's text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from .errors import Error
from .keywords import KEYWORDS, Does
from .reader import Token, label_at

NESTING_LIMIT = 32


class LabelList(tuple[tuple[bytes, int], ...]):
    """Holds each label with its line's number, in the program's order. It is quick as a key."""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return super().__hash__()

    @cached_property
    def _places(self) -> dict[bytes, int]:
        return {label: place for place, (label, _) in reversed([*enumerate(self)])}

    def used_in(self, text: bytes) -> "LabelList":
        """Return just those that the text may name, so that its parse outlives the others."""
        written = (label_at(text, found.start()) for found in re.finditer(b"@", text))
        starts = {it[:end] for it in written for end in range(1, len(it) + 1)}
        places = sorted(self._places[it] for it in starts if it in self._places)
        return LabelList(self[it] for it in places)


Labels = LabelList | None  # None takes any label on trust


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Variable:
    letter: int  # A is 0


@dataclass(frozen=True)
class Element:
    subscript: "Node"


@dataclass(frozen=True)
class String:
    """As an operand it is an address."""

    offset: int


@dataclass(frozen=True)
class Text:
    """A string that PRINT or INPUT shows."""

    offset: int
    content: bytes


@dataclass(frozen=True)
class Unary:
    operator: str
    operand: "Node"


@dataclass(frozen=True)
class Binary:
    operator: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True)
class Call:
    """A function, or one of PRINT's formats and separators."""

    name: str
    arguments: tuple["Node", ...] = ()


@dataclass(frozen=True)
class Fault:
    """A mistake in the text. It fails once what came before it has been evaluated."""

    error: Error
    after: "Node | None" = None


Node: TypeAlias = Number | Variable | Element | String | Text | Unary | Binary | Call | Fault

# Statements that no keyword names.
LABEL, EDIT, ANSWER, MISTAKE = "@", "<edit>", "<answer>", "<mistake>"


def children_of(node: Node) -> tuple[Node, ...]:
    """Return the nodes that stand directly in that one."""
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


def nodes_in(*nodes: Node) -> Iterator[Node]:
    """Yield those nodes, and all that they hold."""
    waiting = list(nodes)
    while waiting:
        yield (node := waiting.pop())
        waiting += children_of(node)


class Mistake(NamedTuple):
    error: Error
    token: Token


@dataclass(frozen=True, eq=False)
class Statement:
    name: str
    arguments: tuple[Node, ...]
    length: int
    cycles: int
    tokens: tuple[Token, ...]
    mistake: Mistake | None = None
    bad_end: bool = False  # it is whole, but followed by something other than :, ELSE or the end
    depth: int = 0  # the most brackets and signs that are open at once
    carried_cycles: int = 0  # of reading the next statement's first token, which it put back

    @property
    def is_bad(self) -> bool:
        """Whether it fails when a program reaches it."""
        return self.mistake is not None or self.name == EDIT

    @property
    def named_line(self) -> int | None:
        """The line that a GOTO or a GOSUB names by a plain number or a label."""
        target = self.arguments[0] if self.does(Does.NAME_LINE) else None
        return target.value if isinstance(target, Number) else None

    @property
    def is_computed_jump(self) -> bool:
        return self.does(Does.NAME_LINE) and self.named_line is None

    @property
    def target(self) -> Node | None:
        """The variable or the array's cell that it assigns to, if any."""
        return self.arguments[-1 if self.name == "INPUT" else 0] if self.does(Does.ASSIGN) else None

    @cached_property
    def is_counting(self) -> bool:
        """Whether what it assigns depends on what was there, as in A=A+1."""
        return any(it == self.target for it in nodes_in(*self.arguments[1:]))

    def keywords(self) -> list[str]:
        """Return the kind of each token, with a function's brackets left off."""
        return [token.kind.rstrip("()") for token in self.tokens]

    @cached_property
    def words(self) -> frozenset[str]:
        """Its name, and all the keywords in it."""
        return frozenset((self.name, *self.keywords()))

    def does(self, things: Does) -> bool:
        """Say whether its own keyword does any of those things."""
        return bool(self._deeds[0] & things._value_)

    def involves(self, things: Does) -> bool:
        """Say whether it, or a function that it calls, does any of those things."""
        return bool(self._deeds[1] & things._value_)

    @cached_property
    def _deeds(self) -> tuple[int, int]:
        """What it does and what it involves, as plain bits, since a probe asks at every step."""
        bits = {it: KEYWORDS[it].value for it in self.words if it in KEYWORDS}
        return bits.get(self.name, 0), reduce(or_, bits.values(), 0)
