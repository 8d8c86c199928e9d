"""What a line does, in a form that is the same however the line is spelled."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...basic import reader, syntax
from ...basic.lint import statements_of
from ...basic.program import skip_gap
from ...basic.reader import Table, Token
from ...basic.site import skipped_by_false_if
from ...basic.spans import ARITHMETIC
from ...basic.syntax import (
    Binary,
    Call,
    Element,
    LabelList,
    Node,
    Number,
    Statement,
    String,
    Text,
    Unary,
)
from ...board.memory import wrap

_TAKE_ELSE_ON_1_2_3 = ("BEEP", "PLAY", "LOAD", "LRUN", "SWITCH")  # for their argument
_NO_LABELS = LabelList()
_SAFE_DEPTH = 2  # a board's stack overflows at about five brackets and signs

Tree = int | tuple[object, ...]


class Step(NamedTuple):
    """One thing that a line does. A POKE of several bytes is several steps, and a label is none."""

    name: str
    parts: tuple[object, ...] = ()
    otherwise: int | None = None  # the step of this line at which a false IF goes on


class Meaning(NamedTuple):
    """The steps of one line, and the label that it starts with, if any."""

    steps: tuple[Step, ...]
    label: bytes


class Reader(NamedTuple):
    """Reads lines as a board does, given the program's labels."""

    table: Table
    labels: LabelList

    def statements(self, text: bytes) -> Sequence[tuple[int, Statement]]:
        """Return each statement of the line, with its offset."""
        return statements_of(text, *self._for(text))

    def tokens(self, text: bytes) -> Iterator[Token]:
        """Yield the line's tokens as a run reads them, placed from the line's start."""
        for at, statement in self.statements(text):
            for token in statement.tokens:
                end = at + statement.length if statement.name == syntax.LABEL else at + token.end
                yield token._replace(start=at + token.start, end=end)

    def code_end(self, text: bytes) -> int:
        """Return the offset just after the line's last token, but for a comment's."""
        return max((it.end for it in self.tokens(text) if it.kind != "REM"), default=0)

    def excess_depth(self, text: bytes) -> int:
        """Return by how much the line's statements nest deeper than any board is sure to manage."""
        return sum(max(it.depth - _SAFE_DEPTH, 0) for _, it in self.statements(text))

    def meaning(self, text: bytes) -> Meaning | None:
        """Return what a line does, or None if it has a fault or can be read in two ways."""
        return _meaning(self._for(text), text)

    def first_steps(self, text: bytes) -> dict[int, tuple[int, Statement]]:
        """Return the offset and the statement that each step starts, by the step's place."""
        found, count = {}, 0
        for at, statement in self.statements(text):
            if steps := len(_steps(statement, text[at:])):
                found[count] = at, statement
            count += steps
        return found

    def _for(self, text: bytes) -> "Reader":
        """Leave out the labels that the line lacks, so that what is remembered outlives them."""
        return Reader(self.table, self.labels.used_in(text) if b"@" in text else _NO_LABELS)


@lru_cache(maxsize=4096)
def _meaning(lines: Reader, text: bytes) -> Meaning | None:
    statements = lines.statements(text)
    # A 1.2.3 board tries every keyword at each token, and a later one only some.
    is_ambiguous = any(
        lines.table.read(text, it.start).kind != it.kind for it in lines.tokens(text)
    )
    if is_ambiguous or any(it.is_bad for _, it in statements):
        return None
    steps: list[Step] = []
    places = {}  # of each statement's first step, by its offset
    for at, statement in statements:
        places[at] = len(steps)
        steps += _steps(statement, text[at:])
    places[len(text)] = len(steps)
    else_ends = {len(text), *(at + it.length for at, it in statements if it.name == "ELSE")}
    for at, statement in statements:
        if statement.name == "IF":
            after = at + statement.length
            after += skipped_by_false_if(text[after:], lines.table)[0]
            if after not in else_ends:
                return None  # that ELSE is a part of a label's name, or a DRAW swallows it
            steps[places[at]] = steps[places[at]]._replace(otherwise=places[skip_gap(text, after)])
    return Meaning(tuple(steps), reader.label_at(text))


def _steps(statement: Statement, text: bytes) -> list[Step]:
    name, parts = statement.name, [_tree(it, text) for it in statement.arguments]
    if name in ("REM", syntax.LABEL):
        return []
    if name == "LET" and isinstance(target := statement.arguments[0], Element):
        return _stores("LET[]", _tree(target.subscript, text), parts[1:])
    if name == "POKE":
        return _stores(name, parts[0], parts[1:])
    if name == "IF" and isinstance(test := parts[0], tuple) and test[::2] == ("<>", 0):
        return [Step(name, test[1:2])]
    if name == "FOR" and parts[3:] == [1]:
        parts.pop()
    elif name == "PRINT" and parts == [("text", b"")]:
        parts.clear()
    elif name == "PLAY" and parts and isinstance(tune := statement.arguments[0], String):
        parts = [("tune", _string(tune, text).rstrip(b'"'))]
    elif name in _TAKE_ELSE_ON_1_2_3 and not parts and text[statement.length :][:1] not in b":":
        parts = [("ELSE",)]
    return [Step(name, tuple(parts))]


def _stores(name: str, first: Tree, values: list[Tree]) -> list[Step]:
    if isinstance(first, int) and values:
        return [Step(name, it) for it in enumerate(values, first)]
    return [Step(name, (first, *values))]


def _string(node: String, text: bytes) -> bytes:
    """Return it with any closing quote, which a program that PEEKs it may look for."""
    return text[node.offset : reader.string_end(text, node.offset) + 1]


def _tree(node: Node, text: bytes) -> Tree:
    match node:
        case Number(value):
            return value
        case Text(_, content):
            return "text", content
        case String():
            return "string", _string(node, text)
        case Element(subscript):
            return "element", _tree(subscript, text)
        case Unary(operator, operand):
            inner = _tree(operand, text)
            return wrap(-inner) if operator == "-" and isinstance(inner, int) else (operator, inner)
        case Binary(operator, left, right):
            return _binary(operator.replace("==", "="), _tree(left, text), _tree(right, text))
        case Call("PEEK", (String() as string,)) if _string(string, text):
            return text[string.offset]
        case Call(name, arguments):
            parts = [_tree(it, text) for it in arguments]
            return name, *([] if (name, parts) == ("BTN", [0]) else parts)
    return (node,)


def _binary(operator: str, left: Tree, right: Tree) -> Tree:
    if operator in ("+", "-", "*") and isinstance(left, int) and isinstance(right, int):
        return wrap(ARITHMETIC[operator](left, right))
    return ("NOT", left) if (operator, right) == ("=", 0) else (operator, left, right)
