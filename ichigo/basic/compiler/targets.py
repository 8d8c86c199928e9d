"""What a statement assigns to: a variable, or an array cell whose index has been checked."""

from ..syntax import Element, Node, Variable
from .draft import Draft
from .expressions import checked_index, evaluate
from .values import Value, constant

Target = Variable | Value


def resolve(draft: Draft, node: Node) -> Target:
    if isinstance(node, Variable):
        return node
    if isinstance(node, Element):
        return draft.named(checked_index(draft, evaluate(draft, node.subscript)))
    evaluate(draft, node)  # a Fault
    return constant(0)


def fetch(draft: Draft, target: Target) -> Value:
    if isinstance(target, Variable):
        return draft.variable(target.letter)
    return draft.read(f"words[{target.text}]")


def store(draft: Draft, target: Target, value: Value) -> None:
    if isinstance(target, Variable):
        draft.assign(target.letter, value)
    else:
        draft.writes_words(target.low, target.high)
        draft.emit(f"words[{target.text}] = {draft.wrapped(value).text}")


def check_end(draft: Draft) -> None:
    """Fail here if something follows that may not."""
    statement = draft.situation.site.statement
    if statement.bad_end and statement.mistake:
        draft.fail(statement.mistake.error)
