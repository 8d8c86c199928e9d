"""Translates PRINT and INPUT."""

from ..commands import THE_SCREEN
from ..syntax import Call, Node, Text
from . import output
from .draft import Draft
from .expressions import evaluate
from .targets import check_end, resolve, store
from .values import constant


def translate_print(draft: Draft, items: tuple[Node, ...]) -> None:
    draft.timed = True
    draft.writes.append(THE_SCREEN)
    pieces: list[Node] = []
    for item in items:  # CHR$ prints each code as it is read
        if isinstance(item, Call) and item.name == "CHR$":
            pieces += [Call("CHR$", (it,)) for it in item.arguments]
        else:
            pieces.append(item)
    for number, piece in enumerate(pieces, 1):
        if piece != Call(";"):
            output.begin_item(draft, ends_line=number == len(pieces))
            _item(draft, piece)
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
    match item:
        case Text():
            output.write_text(draft, item)
        case Call(","):
            output.write_code(draft, constant(ord(" ")))
        case Call("CHR$", (code,)):
            output.write_code(draft, evaluate(draft, code))
        case Call("STR$" | "DEC$" | "HEX$" | "BIN$"):
            evaluate(draft, item)
        case _:
            output.write_number(draft, evaluate(draft, item))
