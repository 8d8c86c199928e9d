"""Translates PRINT and INPUT."""

from ...board.console import is_plain
from ..commands import THE_SCREEN
from ..syntax import Call, Fault, Node, Text
from .draft import Draft
from .expressions import call, evaluate, evaluate_all
from .targets import check_end, resolve, store
from .values import Value

_FORMATS = ("STR$", "DEC$", "HEX$", "BIN$")


def translate_print(draft: Draft, items: tuple[Node, ...]) -> None:
    draft.timed = True
    draft.writes.append(THE_SCREEN)
    for item in items:
        _item(draft, item)
    check_end(draft)
    if items[-1:] != (Call(";"),):
        draft.emit("newline()")


def translate_input(draft: Draft, arguments: tuple[Node, ...]) -> None:
    draft.alone = draft.waits = True
    if isinstance(arguments[0], Text):
        _text(draft, arguments[0])
    else:
        draft.emit(f"write_code({ord('?')})")
    target = resolve(draft, arguments[-1])
    check_end(draft)
    store(draft, target, draft.compute("yield from ask()"))
    draft.emit("newline()")


def _item(draft: Draft, item: Node) -> None:
    if isinstance(item, Text):
        _text(draft, item)
    elif not isinstance(item, Call) or item.name not in (";", ",", "CHR$", *_FORMATS):
        draft.emit(f"write_plain(b'%d' % {draft.wrapped(evaluate(draft, item)).text})")
    elif item.name == ",":
        draft.emit("write_code(32)")
    elif item.name == "CHR$":
        for argument in item.arguments:
            draft.emit(f"write_code({low_byte(evaluate(draft, argument))})")
    elif item.name in _FORMATS:
        values = evaluate_all(draft, item.arguments)
        if not isinstance(item.arguments[-1], Fault):
            call(draft, item.name, values)


def _text(draft: Draft, text: Text) -> None:
    start = draft.address + text.offset
    if len(text.content) == 1:
        draft.emit(f"write_code(memory[{start}])")
    elif text.content:
        writer = "write_plain" if is_plain(text.content) else "write"
        draft.emit(f"{writer}(memory[{start}:{start + len(text.content)}])")


def low_byte(value: Value) -> str:
    return value.text if value.within(0, 255) else f"{value.text} & 255"
