"""Changes a program's lines under a run, which goes on from the same place in the new text."""

from ..board.image import Line
from ..board.memory import is_direct
from .own_text import follower_of
from .runtime import DONE
from .scheduler import Scheduler


def revise(core: Scheduler, image: bytes) -> None:
    """Put that program in place of the present one. A run ends if its place is gone."""
    runtime, interpreter = core.runtime, core.interpreter
    memory, program = runtime.board.memory, runtime.program
    old, old_lines = program.image, program.lines
    waiting_in = interpreter.mid_statement and program.statement_at(interpreter.next_address)
    program.replace(image)
    new_lines = {line.number: line for line in program.lines}

    def moved(address: int) -> int | None:
        if address <= DONE or is_direct(address):
            return address
        line = _line_at(old_lines, address)
        new = line and new_lines.get(line.number)
        return _moved(address, line, new) if line and new else None

    places = [interpreter.next_address, *runtime.loops, *runtime.calls]
    new_places = [it for it in map(moved, places) if it is not None]
    is_lost = len(new_places) < len(places)
    if waiting_in and not is_lost and new_places[0] != places[0]:
        # Of the statements that wait, only INPUT surely goes on just after itself.
        is_input = runtime.table.read(waiting_in[1], 0).kind == "INPUT"
        is_lost = not is_input or program.text_at(new_places[0]) != waiting_in[1]
    if is_lost or not interpreter.running:
        interpreter.failure = None
        if interpreter.running:
            core.restart()
        return
    runtime.loops[:] = new_places[1 : 1 + len(runtime.loops)]
    runtime.calls[:] = new_places[1 + len(runtime.loops) :]
    for cell, value in enumerate(memory.words):
        if _is_in_a_string(old_lines, value) and follower_of(old, runtime.table).may_point(cell):
            memory.words[cell] = moved(value) or value
    if [it.end for it in old_lines] != [it.end for it in new_lines.values()]:
        runtime.board.sound.stop()  # a tune is read from the text as it plays
    core.move_to(new_places[0])


def _line_at(lines: list[Line], address: int) -> Line | None:
    return next((it for it in lines if it.address <= address < it.end), None)


def _is_in_a_string(lines: list[Line], address: int) -> bool:
    line = _line_at(lines, address)
    return line is not None and line.text[: max(address - line.start, 0)].count(b'"') % 2 == 1


def _moved(address: int, old: Line, new: Line) -> int | None:
    offset = address - old.start
    rest = old.text[offset:]
    if old.text == new.text or offset <= 0:
        return new.start + offset
    if new.text.endswith(rest):
        return new.start + len(new.text) - len(rest)
    is_same_so_far = new.text[: offset + 1] == old.text[: offset + 1]
    return new.start + offset if is_same_so_far else None
