"""Translates expressions. Whatever has an effect or can fail becomes a line, in BASIC's order."""

from collections.abc import Iterable

from ...board.memory import ARRAY_LENGTH
from ..errors import Error
from ..syntax import Binary, Call, Element, Fault, Node, Number, String, Unary, Variable
from .calls import perform
from .draft import Draft
from .operators import BINARY, UNARY
from .values import Value, constant, ranged

_LONGEST_TEXT = 200  # Python's parser allows only so many nested brackets


def evaluate(draft: Draft, node: Node) -> Value:
    if isinstance(node, Number):
        return constant(node.value)
    if isinstance(node, Variable):
        return draft.variable(node.letter)
    if isinstance(node, Binary):
        return _chain(draft, node)
    if isinstance(node, Element):
        return _element(draft, node)
    if isinstance(node, Unary):
        return UNARY[node.operator](draft, evaluate(draft, node.operand))
    if isinstance(node, Call):
        return _function(draft, node)
    if isinstance(node, String):
        return constant(draft.address + node.offset)
    assert isinstance(node, Fault)
    before = evaluate(draft, node.after) if node.after else constant(0)
    if not draft.forgiving:
        draft.fail(node.error)
    return before


def evaluate_all(draft: Draft, nodes: Iterable[Node]) -> list[Value]:
    return [evaluate(draft, node) for node in nodes]


def _chain(draft: Draft, node: Node) -> Value:
    """A long sum leans left; a loop, not recursion, walks down it."""
    links = []
    while isinstance(node, Binary):
        links.append(node)
        node = node.left
    value = evaluate(draft, node)
    for link in reversed(links):
        value = BINARY[link.operator](draft, value, evaluate(draft, link.right))
        if len(value.text) > _LONGEST_TEXT:
            value = draft.named(value)
    return value


def checked_index(draft: Draft, index: Value) -> Value:
    last = ARRAY_LENGTH - 1
    if index.within(0, last):
        return index
    index = draft.named(draft.wrapped(index))
    draft.fail(Error.INDEX, index.test_for_leaving(0, last), index.text)
    if index.outside(0, last):
        return constant(0)
    return ranged(index.text, max(index.low, 0), min(index.high, last))


def _element(draft: Draft, node: Element) -> Value:
    index = evaluate(draft, node.subscript)
    if draft.forgiving:
        name = draft.named(draft.wrapped(index)).text
        return draft.read(f"(words[{name}] if 0 <= {name} < {ARRAY_LENGTH} else 0)")
    return draft.read(f"words[{checked_index(draft, index).text}]")


def _function(draft: Draft, node: Call) -> Value:
    values = evaluate_all(draft, node.arguments)
    if values and isinstance(node.arguments[-1], Fault):  # cut short, so it is never called
        return constant(0)
    return perform(draft, node.name, values)
