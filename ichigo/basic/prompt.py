"""Reading a line from the full-screen editor, at the prompt and for INPUT."""

from ..board import Board, codes
from ..board.memory import SCREEN
from .errors import BasicError, Error
from .runtime import Activity, Wait


def _next_key(board: Board, waiting: Wait) -> Activity[int]:
    while True:
        if board.clock.left <= 0:
            yield Wait.TIME
            continue
        # An Esc gets into the buffer only from the serial port.
        breaks = board.serial.escape_breaks or not board.keyboard.has_key()
        if (key := board.keyboard.wait(for_program=waiting is Wait.INPUT)) is None:
            yield waiting
            continue
        board.console.echo(key)
        if key == codes.ESCAPE and waiting is Wait.INPUT and breaks:
            raise BasicError(Error.BREAK)
        return key


def read_line(board: Board) -> Activity[bytes]:
    """Edit until Enter, and return the text above the cursor."""
    screen = board.screen
    while True:
        screen.cursor = max(screen.cursor, screen.cursor % screen.width)  # never hidden here
        key = yield from _next_key(board, Wait.PROMPT)
        if key != codes.ESCAPE:
            board.editor.type(key)
        if key == codes.ENTER:
            break
    cell = max(screen.cursor - screen.cursor % screen.width - screen.width, 0)
    if cell and not screen.cells[cell] and screen.cells[cell - 1]:
        cell -= screen.width
    if not screen.cells[cell]:
        cell += 1
    return bytes(screen.cells[screen.text_start(cell) : screen.text_end(cell)])


def read_answer(board: Board) -> Activity[tuple[int, bytes]]:
    """Edit until Enter, and return the address and text from where typing began."""
    screen = board.screen
    if screen.cursor < 0:
        raise BasicError(Error.NOT_MATCH)
    start = screen.cursor
    while (key := (yield from _next_key(board, Wait.INPUT))) != codes.ENTER:
        in_first_column = screen.cursor % screen.width == start % screen.width
        if key in (codes.UP, codes.DOWN, codes.ESCAPE):
            continue
        if key not in (codes.LEFT, codes.BACKSPACE) or not in_first_column:
            scrolled = screen.rows_scrolled
            board.editor.type(key)
            start = max(start - max(screen.rows_scrolled - scrolled, 0) * screen.width, 0)
    board.clock.forget_frames()  # INPUT waits for each one
    return SCREEN + start, bytes(screen.cells[start : screen.text_end(start)])
