"""The syntax tree. Offsets count from the start of the statement's text."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from . import costs
from .errors import Error
from .keywords import Does, keywords_that
from .reader import Token

# Each label with its line's number, in the program's order. None takes any label on trust.
Labels = tuple[tuple[bytes, int], ...] | None

NESTING_LIMIT = 32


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
    carried_cycles: int = 0  # of reading the next statement's first token, which it put back

    @property
    def is_bad(self) -> bool:
        """Whether it fails when a program reaches it."""
        return self.mistake is not None or self.name == EDIT

    @property
    def first_token_cycles(self) -> int:
        return costs.reading(self.tokens[0])

    @property
    def named_line(self) -> int | None:
        """The line that a GOTO or a GOSUB names by a plain number or a label."""
        target = self.arguments[0] if self.does(Does.NAME_LINE) else None
        return target.value if isinstance(target, Number) else None

    @property
    def is_computed_jump(self) -> bool:
        return self.does(Does.NAME_LINE) and self.named_line is None

    def keywords(self) -> list[str]:
        """Return the kind of each token, with a function's brackets left off."""
        return [token.kind.rstrip("()") for token in self.tokens]

    @cached_property
    def words(self) -> frozenset[str]:
        """Its name, and all the keywords in it."""
        return frozenset((self.name, *self.keywords()))

    def does(self, things: Does) -> bool:
        """Say whether its own keyword does any of those things."""
        return self.name in keywords_that(things)

    def involves(self, things: Does) -> bool:
        """Say whether it, or a function that it calls, does any of those things."""
        return not self.words.isdisjoint(keywords_that(things))
