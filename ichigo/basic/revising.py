"""Changes a program's lines under a run, which goes on from the same place in the new text."""

from collections.abc import Iterator

from ..board.image import Line
from ..board.memory import ARRAY_LENGTH, is_direct
from .lint import statements_of
from .reader import Table
from .runtime import DONE
from .scheduler import Scheduler
from .syntax import Binary, Element, Node, Number, String, Variable

_ARRAY = range(ARRAY_LENGTH)


def revise(core: Scheduler, image: bytes) -> None:
    """Put that program in place of the present one. A run ends if its place is gone."""
    runtime, interpreter = core.runtime, core.interpreter
    memory, old_lines = runtime.board.memory, list(runtime.program.lines)
    waiting_in = (
        runtime.program.statement_at(interpreter.next_address)
        if interpreter.mid_statement
        else None
    )
    runtime.program.replace(image)
    new_lines = {line.number: line for line in runtime.program.lines}

    def moved(address: int) -> int | None:
        if address <= DONE or is_direct(address):
            return address
        old = _line_at(old_lines, address)
        return (
            _moved(address, old, new_lines[old.number]) if old and old.number in new_lines else None
        )

    places = [interpreter.next_address, *runtime.loops, *runtime.calls]
    new_places = [it for it in map(moved, places) if it is not None]
    is_lost = len(new_places) < len(places)
    if waiting_in and not is_lost and new_places[0] != places[0]:
        # Of the statements that wait, only INPUT surely goes on just after itself.
        is_input = waiting_in[1].replace(b" ", b"").upper().startswith(b"INPUT")
        is_lost = not is_input or runtime.program.text_at(new_places[0]) != waiting_in[1]
    if is_lost or not interpreter.running:
        interpreter.failure = None
        if interpreter.running:
            core.restart()
        return
    runtime.loops[:] = new_places[1 : 1 + len(runtime.loops)]
    runtime.calls[:] = new_places[1 + len(runtime.loops) :]
    for cell in _cells_for_strings(old_lines, runtime.table):
        if _is_in_a_string(old_lines, value := memory.words[cell]):
            memory.words[cell] = moved(value) or value
    if [it.end for it in old_lines] != [it.end for it in new_lines.values()]:
        runtime.board.sound.stop()  # a tune is read from the text as it plays
    if interpreter.mid_statement:
        interpreter.move_waiting_statement(new_places[0])
    else:
        core.move_to(new_places[0])


def _line_at(lines: list[Line], address: int) -> Line | None:
    return next((it for it in lines if it.address <= address < it.end), None)


def _is_in_a_string(lines: list[Line], address: int) -> bool:
    line = _line_at(lines, address)
    return line is not None and line.text[: max(address - line.start, 0)].count(b'"') % 2 == 1


def _cells_for_strings(lines: list[Line], table: Table) -> set[int]:
    """Return the variables and array cells to which the program may give a string's address."""
    if not any(
        b'="' in it or b',"' in it for it in (line.text.replace(b" ", b"") for line in lines)
    ):
        return set()
    statements = (it for line in lines for _, it in statements_of(line.text, table))
    stores = [it.arguments for it in statements if it.name in ("LET", "FOR") and not it.is_bad]
    found: set[int] = set()
    while True:
        count = len(found)
        for target, *values in stores:
            terms = (term for value in values for term in _terms(value))
            if any(isinstance(it, String) or not found.isdisjoint(_cells_of(it)) for it in terms):
                found.update(_cells_of(target))
        if len(found) == count:
            return found


def _terms(node: Node) -> Iterator[Node]:
    """Yield what a value is the sum of. An address survives no other arithmetic."""
    while isinstance(node, Binary) and node.operator in ("+", "-"):
        yield from _terms(node.right)
        node = node.left
    yield node


def _cells_of(node: Node) -> range:
    if isinstance(node, Variable):
        return range(ARRAY_LENGTH + node.letter, ARRAY_LENGTH + node.letter + 1)
    if isinstance(node, Element) and isinstance(index := node.subscript, Number):
        return _ARRAY[max(index.value, 0) :]  # LET fills the cells that follow too
    return _ARRAY if isinstance(node, Element) else range(0)


def _moved(address: int, old: Line, new: Line) -> int | None:
    offset = address - old.start
    rest = old.text[offset:]
    if old.text == new.text or offset <= 0:
        return new.start + offset
    if new.text.endswith(rest):
        return new.start + len(new.text) - len(rest)
    is_same_so_far = new.text[: offset + 1] == old.text[: offset + 1]
    return new.start + offset if is_same_so_far else None
