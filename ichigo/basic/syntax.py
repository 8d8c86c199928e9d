"""The syntax tree. Offsets count from the start of the statement's text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from . import costs
from .errors import Error
from .reader import Token

# Each label with its line's number, in the program's order. None takes any label on trust.
Labels = tuple[tuple[bytes, int], ...] | None

NESTING_LIMIT = 32


class Number(NamedTuple):
    value: int


class Variable(NamedTuple):
    letter: int  # A is 0


class Element(NamedTuple):
    subscript: "Node"


class String(NamedTuple):
    """As an operand it is an address."""

    offset: int


class Text(NamedTuple):
    """A string that PRINT or INPUT shows."""

    offset: int
    content: bytes


class Unary(NamedTuple):
    operator: str
    operand: "Node"


class Binary(NamedTuple):
    operator: str
    left: "Node"
    right: "Node"


class Call(NamedTuple):
    """A function, or one of PRINT's formats and separators."""

    name: str
    arguments: tuple["Node", ...] = ()


class Fault(NamedTuple):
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

    def keywords(self) -> Iterator[str]:
        return (token.kind.rstrip("()") for token in self.tokens)
