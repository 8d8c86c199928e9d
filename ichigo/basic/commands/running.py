"""Editing, listing, starting and stopping the program."""

from collections.abc import Iterable

from ...board.image import LARGEST_LINE_NUMBER, LONGEST_STORED_TEXT, Line, encode_line
from ...board.memory import PROGRAM_SIZE, is_direct
from ...wording import tr
from .. import syntax
from ..errors import BasicError, Error
from ..renumber import renumbered
from ..runtime import DONE, DONE_QUIETLY, Activity, Restart, Runtime, Wait
from .registry import Needs, keyword

_LAST_LISTED = 16384  # later lines are hidden from a plain LIST
_LIST_PAUSE_FRAMES = 40


def listed(line: Line) -> bytes:
    return b"%d %s" % (line.number, line.text)


def print_paged(runtime: Runtime, rows: Iterable[bytes], pause_frames: int) -> Activity[None]:
    board, filled = runtime.board, 0
    for row in rows:
        height = len(row) // board.screen.width + 1
        if filled and filled + height > board.screen.height - 2:
            board.clock.wait(pause_frames)
            yield Wait.TIME
            filled = 0
        board.console.write(row + b"\n")
        filled += height


def start_of(runtime: Runtime, number: int) -> int:
    if found := runtime.program.find(number):
        return found[0]
    raise BasicError(Error.LINE, value=number)


@keyword(syntax.EDIT, Needs.STEERS)
def edit(runtime: Runtime, after: int, number: int, text_address: int) -> int:
    if not is_direct(after) or number <= 0:
        raise BasicError(Error.SYNTAX)
    text = runtime.program.text_at(text_address).removeprefix(b" ")
    runtime.program.store(number, text)
    return DONE_QUIETLY


@keyword("LIST")
def list_program(runtime: Runtime, first: int = 0, last: int | None = None) -> Activity[None]:
    if last is None:
        first, last = (first, first) if first > 0 else (0, -first)
    last = last or (_LAST_LISTED if first <= _LAST_LISTED else LARGEST_LINE_NUMBER)
    lines = [line for line in runtime.program.lines if first <= line.number <= last]
    yield from print_paged(runtime, map(listed, lines), _LIST_PAUSE_FRAMES)


@keyword("RENUM", Needs.STEERS)
def renumber(runtime: Runtime, after: int, start: int = 10, step: int = 10) -> int:
    program = runtime.program
    before = program.lines
    lines = renumbered(before, runtime.table, start, step)
    for old, (_, text) in zip(before, lines, strict=True):
        if len(text) > LONGEST_STORED_TEXT:
            runtime.board.note(tr("RENUM would make line {line} too long", line=old.number))
            raise BasicError(Error.OUT_OF_MEMORY)
    program.put_chain(b"".join(encode_line(*line) for line in lines))
    runtime.numbering = runtime.numbering.changed(before, program.lines)
    moved = [line.end for line in before] != [line.end for line in program.lines]
    return DONE if moved and not is_direct(after) else after


@keyword("RUN", Needs.STEERS)
def run(runtime: Runtime, _after: int, clear_keys: bool = True) -> int:
    runtime.clear_stacks()
    if clear_keys:
        runtime.board.keyboard.clear()
    return runtime.program.lines[0].start if runtime.program.lines else DONE


@keyword("CONT", Needs.STEERS)
def continue_run(runtime: Runtime, after: int) -> int:
    if line := runtime.program.line_at(after):
        return line.start
    return start_of(runtime, runtime.stopped_in) if runtime.stopped_in else after


@keyword("END", Needs.STEERS)
def end(runtime: Runtime, _after: int) -> int:
    runtime.stopped_in = 0
    return DONE


@keyword("STOP", Needs.STEERS)
def stop(_runtime: Runtime, _after: int) -> int:
    raise BasicError(Error.BREAK)


@keyword("NEW", Needs.STEERS)
def new(runtime: Runtime, after: int) -> int:
    runtime.discard_program(after)
    return DONE


@keyword("OK", Needs.STEERS)
def set_messages(runtime: Runtime, after: int, mode: int = 1) -> int:
    runtime.quiet = mode == 2
    return DONE_QUIETLY if is_direct(after) else after


@keyword("RESET", Needs.STEERS)
def reset(_runtime: Runtime, _after: int) -> int:
    raise Restart


@keyword("SLEEP")
def sleep(runtime: Runtime) -> Activity[None]:
    board = runtime.board
    board.screen.on = False
    board.sound.stop()
    yield Wait.TIME
    while not board.pins.button:
        yield Wait.BUTTON
    raise Restart(run_slot_0=True)


@keyword("FREE", result=(0, PROGRAM_SIZE))
def free_bytes(runtime: Runtime) -> int:
    return max(PROGRAM_SIZE - runtime.program.size, 0)


@keyword("LINE")
def running_line(runtime: Runtime, address: int) -> int:
    """The compiler passes the statement's address."""
    line = runtime.program.line_at(address)
    return line.number if line else runtime.stopped_in
