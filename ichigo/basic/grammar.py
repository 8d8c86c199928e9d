"""Loads grammar.lark, and builds the syntax tree as its rules are reduced."""

from functools import cache
from pkgutil import get_data
from typing import Any

import lark

from ..board.codes import NAMED_KEYS
from ..cache import grammar_tables_file
from .errors import Error
from .syntax import Binary, Call, Element, Fault, Node, Number, Unary

Phrase = tuple[str, tuple[Node, ...]]  # a statement's name and arguments


def _nodes(children: list[Any]) -> list[Node]:
    """A token stands for its value: a node, or for a keyword its spelling, which is dropped."""
    values = (child.value if isinstance(child, lark.Token) else child for child in children)
    return [value for value in values if isinstance(value, Node)]


def _closed(children: list[Any]) -> Node:
    inner, *unclosed = _nodes(children)
    return Fault(Error.SYNTAX, inner) if unclosed else inner


class _Builder(lark.Transformer[lark.Token, Phrase]):
    def assignment(self, children: list[Any]) -> Phrase:
        return "LET", tuple(_nodes(children))

    def print(self, children: list[Any]) -> Phrase:
        items = [Call(str(child)) if child in (";", ",") else child for child in children]
        return "PRINT", tuple(_nodes(items))

    def command(self, children: list[Any]) -> Phrase:
        return str(children[0]), tuple(_nodes(children))

    flow = answer = command

    def function(self, children: list[Any]) -> Node:
        name = children[0].rstrip("()")
        if name in NAMED_KEYS:
            return Number(NAMED_KEYS[name][0])
        return Call(name, tuple(_nodes(children)))

    format = function

    def binary(self, children: list[Any]) -> Node:
        return Binary(str(children[1]), *_nodes(children))

    def unary(self, children: list[Any]) -> Node:
        return Unary(str(children[0]), *_nodes(children))

    def variable(self, children: list[Any]) -> Node:
        return _nodes(children)[0]

    def element(self, children: list[Any]) -> Node:
        return Element(_closed(children))

    def bracketed(self, children: list[Any]) -> Node:
        return _closed(children)

    def close(self, children: list[Any]) -> Node | None:
        return Fault(Error.SYNTAX) if children else None

    close_index = close_format = close_target = close


@cache
def grammar() -> lark.Lark:
    return lark.Lark(
        (get_data(__name__, "grammar.lark") or b"").decode(),
        parser="lalr",
        lexer="basic",
        transformer=_Builder(visit_tokens=False),
        cache=grammar_tables_file() or False,
    )


@cache
def terminals() -> dict[str, str]:
    """lark's name for each keyword."""
    return {terminal.pattern.value: terminal.name for terminal in grammar().terminals}
