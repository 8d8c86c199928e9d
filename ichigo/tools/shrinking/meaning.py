"""What a line does, in a form that is the same however the line is spelled.

A change to a line is kept only if this stays equal, so a rewrite need not know the reader's traps.
"""

from collections.abc import Iterator
from operator import add, mul, sub
from typing import NamedTuple

from ...basic import reader, syntax
from ...basic.lint import statements_of
from ...basic.parser import Labels
from ...basic.reader import Table, Token
from ...basic.syntax import Binary, Call, Element, Node, Number, Statement, String, Text, Unary
from ...board.memory import wrap

CONSTANTS = {"LEFT": 28, "RIGHT": 29, "UP": 30, "DOWN": 31, "SPACE": 32}
_SUMS = {"+": add, "-": sub, "*": mul}

# Trees are plain tuples with a name, since Number(1) and Variable(1) are equal as tuples.
Tree = int | tuple[object, ...]


class Reader(NamedTuple):
    table: Table
    labels: Labels

    def statements(self, text: bytes) -> list[tuple[int, Statement]]:
        return list(statements_of(text, self.table, self.labels))

    def tokens(self, text: bytes) -> Iterator[Token]:
        """Yield the line's tokens as a run reads them, placed from the line's start."""
        for at, statement in self.statements(text):
            for token in statement.tokens:
                end = at + statement.length if statement.name == syntax.LABEL else at + token.end
                yield token._replace(start=at + token.start, end=end)

    def meaning(self, text: bytes) -> list[Tree] | None:
        """Return None for a line with a fault, or one that the whole table reads differently."""
        statements = self.statements(text)
        if any(it.is_bad for _, it in statements) or not self._reads_alike(text):
            return None
        return [step for at, it in statements for step in _steps(it, text[at:])]

    def _reads_alike(self, text: bytes) -> bool:
        """A false IF tries every keyword at each token, and a 1.2.3 board always does."""
        return all(
            self.table.read(text, token.start).kind == token.kind for token in self.tokens(text)
        )


def _steps(statement: Statement, text: bytes) -> Iterator[Tree]:
    name, parts = statement.name, [_tree(it, text) for it in statement.arguments]
    if name == "LET" and isinstance(target := statement.arguments[0], Element):
        yield from _stores(name, _tree(target.subscript, text), parts[1:])
    elif name == "POKE":
        yield from _stores(name, parts[0], parts[1:])
    elif name == "IF":
        is_test = isinstance(test := parts[0], tuple) and test[0] == "<>" and test[2] == 0
        yield name, test[1] if is_test and isinstance(test, tuple) else test
    elif name == "FOR" and parts[3:] == [1]:
        yield name, *parts[:3]
    elif name == "PRINT" and parts == [("text", b"")]:
        yield (name,)
    elif name == "PLAY" and parts and isinstance(tune := statement.arguments[0], String):
        yield name, _string(tune, text).rstrip(b'"')
    elif name == syntax.LABEL:
        yield name, reader.label_at(text)
    elif name != "REM":
        yield name, *parts


def _stores(name: str, first: Tree, values: list[Tree]) -> Iterator[Tree]:
    if isinstance(first, int):
        yield from ((name, at, value) for at, value in enumerate(values, first))
    else:
        yield name, first, *values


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
            return CONSTANTS.get(name) or (name, *([] if (name, parts) == ("BTN", [0]) else parts))
    return "variable", *node


def _binary(operator: str, left: Tree, right: Tree) -> Tree:
    if operator in _SUMS and isinstance(left, int) and isinstance(right, int):
        return wrap(_SUMS[operator](left, right))
    return ("NOT", left) if (operator, right) == ("=", 0) else (operator, left, right)
