"""Changes a program's lines under a run, which goes on from the same place in the new text."""

from ..board.image import Line
from ..board.memory import DIRECT_LINE, PROGRAM
from .runtime import DONE
from .scheduler import Scheduler


def revise(core: Scheduler, image: bytes) -> None:
    """The run ends if its place is gone, or if it is inside a statement that has moved."""
    runtime, interpreter = core.runtime, core.interpreter
    memory, old_image = runtime.board.memory, runtime.program.image
    old_lines = list(runtime.program.lines)
    runtime.program.replace(image)
    new_lines = {line.number: line for line in runtime.program.lines}

    def moved(address: int) -> int | None:
        if address <= DONE or address >= DIRECT_LINE:
            return address
        old = next((it for it in old_lines if it.address <= address < it.end), None)
        return (
            _moved(address, old, new_lines[old.number]) if old and old.number in new_lines else None
        )

    places = [interpreter.next_address, *runtime.loops, *runtime.calls]
    new_places = [it for it in map(moved, places) if it is not None]
    is_stuck = interpreter.mid_statement and new_places != places
    if len(new_places) < len(places) or is_stuck or not interpreter.running:
        interpreter.failure = None
        if interpreter.running:
            core.restart()
        return
    runtime.loops[:] = new_places[1 : 1 + len(runtime.loops)]
    runtime.calls[:] = new_places[1 + len(runtime.loops) :]
    for cell, value in enumerate(memory.words):  # a string's value is its address
        if PROGRAM < value < PROGRAM + len(old_image) and old_image[value - PROGRAM - 1] == ord(
            '"'
        ):
            memory.words[cell] = moved(value) or value
    if [it.end for it in old_lines] != [it.end for it in new_lines.values()]:
        runtime.board.sound.stop()  # a tune is read from the text as it plays
    if not interpreter.mid_statement:
        core.move_to(new_places[0])


def _moved(address: int, old: Line, new: Line) -> int | None:
    offset = address - old.start
    rest = old.text[offset:]
    if old.text == new.text or offset <= 0:
        return new.start + offset
    if new.text.endswith(rest):
        return new.start + len(new.text) - len(rest)
    is_same_so_far = new.text[: offset + 1] == old.text[: offset + 1]
    return new.start + offset if is_same_so_far else None
