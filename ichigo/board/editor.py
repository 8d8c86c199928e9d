"""The one routine that puts a code on the screen, for PRINT and for typing alike.

"The text" is an unbroken run of non-zero cells, which may span rows.
"""

from collections.abc import Callable

from . import codes
from .component import Component
from .screen import Screen, Writer


class Editor(Component):
    STATE = ("keys_insert", "kana", "locating", "_locate_x")

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._cells = screen.cells
        self._actions: dict[int, Callable[[], None]] = {
            codes.BACKSPACE: self._backspace,
            codes.TAB: self._tab,
            codes.ENTER: self.newline,
            codes.CLEAR_BELOW: lambda: screen.blank(screen.cursor, screen.size),
            codes.CARRIAGE_RETURN: lambda: None,
            codes.INSERT_SPACE: self._insert_space,
            codes.KANA: self.toggle_kana,
            codes.SPLIT: self._split,
            codes.INSERT: self._toggle_insert,
            codes.HOME: lambda: self._move(screen.text_start(screen.cursor)),
            codes.PAGE_UP: lambda: self._move(0),
            codes.PAGE_DOWN: lambda: self._move(screen.last_row),
            codes.LOCATE: self._begin_locate,
            codes.END: lambda: self._move(screen.text_end(screen.cursor)),
            codes.CLEAR_TEXT: self._clear_text,
            codes.LEFT: self._left,
            codes.RIGHT: self._right,
            codes.UP: lambda: self._change_row(-1),
            codes.DOWN: lambda: self._change_row(1),
            codes.DELETE: self._delete,
        }
        self.power_on()

    def power_on(self) -> None:
        self.keys_insert = True
        self.kana = False
        self.locating = 0  # codes still to come after #15
        self._locate_x = 0
        self._inserting = False

    def type(self, code: int) -> None:
        """Put a key's code. Only keys insert: a run always overwrites."""
        self._inserting = self.keys_insert
        self._screen.on_writer(Writer.KEYBOARD)
        self.put(code)
        self._screen.on_writer(None)
        self._inserting = False

    def put(self, code: int) -> None:
        if self.locating:
            self._continue_locate(code)
        elif self._screen.cursor >= 0:
            if code in self._actions:
                self._actions[code]()
            else:
                self._store(code, self._inserting)

    def newline(self) -> None:
        screen = self._screen
        width, last_row = screen.width, screen.last_row
        row = screen.cursor - screen.cursor % width
        while self._cells[row + width - 1]:
            if row == last_row:
                screen.scroll_up()
                break
            row += width
        if row == last_row:
            screen.scroll_up()
            screen.cursor = row
        else:
            screen.cursor = row + width

    def _store(self, code: int, inserts: bool) -> None:
        screen = self._screen
        if inserts:
            self._make_room()
        self._cells[screen.cursor] = code
        screen.cursor += 1
        if screen.cursor == screen.size:
            screen.scroll_up()
            screen.cursor = screen.last_row

    def _make_room(self) -> None:
        screen, cells = self._screen, self._cells
        end = screen.text_end(screen.cursor)
        if end == screen.size:
            if screen.cursor >= screen.width:
                screen.scroll_up()
                screen.cursor -= screen.width
                end -= screen.width
            else:
                end -= 1
        if (end + 1) % screen.width == 0 and end + 1 < screen.size and cells[end + 1]:
            screen.open_row(end + 1)
        cells[screen.cursor + 1 : end + 1] = cells[screen.cursor : end]

    def _insert_space(self) -> None:
        self._store(codes.SPACE, inserts=True)
        self._left()

    def _tab(self) -> None:
        self._store(codes.SPACE, self._inserting)
        self._store(codes.SPACE, self._inserting)

    def _delete(self) -> None:
        cursor = self._screen.cursor
        end = self._screen.text_end(cursor)
        if end > cursor:
            self._cells[cursor : end - 1] = self._cells[cursor + 1 : end]
            self._cells[end - 1] = 0

    def _backspace(self) -> None:
        screen = self._screen
        if screen.cursor % screen.width or (screen.cursor and self._cells[screen.cursor - 1]):
            screen.cursor -= 1
            self._delete()

    def _move(self, cell: int) -> None:
        self._screen.cursor = max(0, min(cell, self._screen.size - 1))

    def _left(self) -> None:
        cursor = self._screen.cursor
        if not self._inserting or cursor % self._screen.width or self._cells[cursor - 1]:
            self._move(cursor - 1)

    def _right(self) -> None:
        if not self._inserting or self._cells[self._screen.cursor]:
            self._move(self._screen.cursor + 1)

    def _change_row(self, rows: int) -> None:
        screen = self._screen
        cell = screen.cursor + rows * screen.width
        if not 0 <= cell < screen.size:
            return
        if self._inserting and not self._cells[cell]:
            while cell % screen.width and not self._cells[cell - 1]:
                cell -= 1
        screen.cursor = cell

    def _clear_text(self) -> None:
        screen = self._screen
        start = screen.text_start(screen.cursor)
        screen.blank(start, screen.text_end(screen.cursor))
        screen.cursor = start

    def _split(self) -> None:
        screen, cells, width = self._screen, self._cells, self._screen.width
        cursor, end = screen.cursor, screen.text_end(screen.cursor)
        moved = bytes(cells[cursor:end])
        row = cursor - cursor % width
        needs_row = end % width >= cursor % width or row == screen.last_row
        # The board judges the whole last row by its first cell.
        is_crowded = (cells[screen.last_row] and row) or cursor == screen.last_row
        if needs_row and is_crowded:
            cells[: cursor - width] = cells[width:cursor]
            screen.blank(cursor - width, row)
            new_end = row + len(moved)
            screen.blank(row, min(new_end - new_end % width + width, screen.size))
        else:
            if needs_row:
                screen.open_row(end - end % width + width)
            row += width
            screen.blank(cursor, max(end, row))
        moved = moved[: screen.size - row]
        cells[row : row + len(moved)] = moved
        screen.cursor = min(row, screen.last_row)

    def toggle_kana(self) -> None:
        self.kana = not self.kana

    def _toggle_insert(self) -> None:
        self.keys_insert = not self.keys_insert

    def _begin_locate(self) -> None:
        self.locating = 2

    def _continue_locate(self, code: int) -> None:
        self.locating -= 1
        if not self.locating:
            self._screen.locate(self._locate_x, code - 32)
        elif code < 32:
            self.locating = 0
            self._screen.scroll(code)
        else:
            self._locate_x = code - 32
