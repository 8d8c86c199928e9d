"""Translates PRINT and INPUT."""

from ..commands import THE_SCREEN
from ..syntax import Call, Node, Text
from . import output
from .draft import Draft
from .expressions import evaluate
from .targets import check_end, resolve, store
from .values import constant

_FORMATS = ("STR$", "DEC$", "HEX$", "BIN$")


def translate_print(draft: Draft, items: tuple[Node, ...]) -> None:
    draft.timed = True
    draft.writes.append(THE_SCREEN)
    for item in items:
        _item(draft, item)
    check_end(draft)
    if items[-1:] != (Call(";"),):
        output.newline(draft)


def translate_input(draft: Draft, arguments: tuple[Node, ...]) -> None:
    draft.alone = draft.waits = True
    if isinstance(arguments[0], Text):
        output.write_text(draft, arguments[0])
    else:
        output.write_code(draft, constant(ord("?")))
    target = resolve(draft, arguments[-1])
    check_end(draft)
    store(draft, target, draft.compute("yield from ask()"))
    output.newline(draft)


def _item(draft: Draft, item: Node) -> None:
    if item != Call(";"):
        output.begin_item(draft)
    if isinstance(item, Text):
        output.write_text(draft, item)
    elif not isinstance(item, Call) or item.name not in (";", ",", "CHR$", *_FORMATS):
        output.write_number(draft, evaluate(draft, item))
    elif item.name == ",":
        output.write_code(draft, constant(ord(" ")))
    elif item.name == "CHR$":
        for argument in item.arguments:
            output.write_code(draft, evaluate(draft, argument))
            output.begin_item(draft)
    elif item.name in _FORMATS:
        evaluate(draft, item)
