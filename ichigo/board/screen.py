"""The grid of cells at #900, and its cursor."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from . import codes
from .clock import Clock
from .component import Component
from .memory import PROGRAM, SCREEN, Memory

FULL_WIDTH = 32
FULL_HEIGHT = 24

# Sideways scrolling copies a byte at a time, and costs more.
SCROLL_CYCLES_A_CELL = {codes.UP: 17, codes.DOWN: 19, codes.RIGHT: 24, codes.LEFT: 25}
_DIRECTIONS = {0: codes.UP, 1: codes.RIGHT, 2: codes.DOWN, 3: codes.LEFT}


class Writer(Enum):
    """Who changes the screen, besides a program's statements."""

    KEYBOARD = auto()
    MACHINE = auto()  # with its own messages


class Screen(Component):
    """Cells are numbered row by row. A cursor in row -1 is hidden."""

    STATE = ("on", "inverted", "cursor", "cursor_shown", "width", "height")

    def __init__(self, memory: Memory, clock: Clock) -> None:
        self.cells = memoryview(memory.data)[SCREEN:PROGRAM]
        self._data = memory.data
        self._clock = clock
        # These are for whoever follows a character about. They are no part of the state.
        self.rows_scrolled = 0  # upward
        self.columns_scrolled = 0  # leftward
        self.on_writer: Callable[[Writer | None], None] = lambda writer: None
        self.power_on()

    def power_on(self) -> None:
        self.on = True
        self.inverted = False
        self.cursor_shown = 0  # during a run, by LOCATE's third argument
        self.resize(FULL_WIDTH, FULL_HEIGHT)
        self.clear()

    def load(self, state: Any) -> None:
        super().load(state)
        self.resize(self.width, self.height)

    def resize(self, width: int, height: int) -> None:
        self.width, self.height, self.size = width, height, width * height
        self.last_row = self.size - width
        self._blank_row = bytes(width)
        # Scrolling is most of a game's work, so its views are made once.
        self._all_but_last_row = self.cells[: self.last_row]
        self._all_but_first_row = self.cells[width : self.size]
        self._last_row_cells = self.cells[self.last_row : self.size]
        self._scroll_up_cycles = self.size * SCROLL_CYCLES_A_CELL[codes.UP]

    @property
    def position(self) -> tuple[int, int]:
        y, x = divmod(self.cursor, self.width)
        return x, y

    def locate(self, x: int, y: int) -> None:
        x = max(0, min(x, self.width - 1))
        self.cursor = max(-1, min(y, self.height - 1)) * self.width + x

    def clear(self) -> None:
        self.blank(0, self.size)
        self.cursor = 0

    def blank(self, start: int, end: int) -> None:
        self.cells[start:end] = bytes(end - start)

    def at(self, x: int, y: int) -> int:
        if 0 <= x < self.width and 0 <= y < self.height:
            return self._data[SCREEN + y * self.width + x]
        return 0

    def text_start(self, cell: int) -> int:
        """Just after the last blank before that cell."""
        return max(self._data.rfind(0, SCREEN, SCREEN + cell) + 1 - SCREEN, 0)

    def text_end(self, cell: int) -> int:
        """The first blank from that cell on, or the screen's size."""
        found = self._data.find(0, SCREEN + cell, SCREEN + self.size)
        return self.size if found < 0 else found - SCREEN

    def scroll_up(self) -> None:
        self._all_but_last_row[:] = self._all_but_first_row
        self._last_row_cells[:] = self._blank_row
        self.rows_scrolled += 1
        self._clock.left -= self._scroll_up_cycles

    def open_row(self, start: int) -> None:
        """The rows from that cell on move down one."""
        if start < self.size:
            self.cells[start + self.width : self.size] = self.cells[start : self.last_row]
            self.cells[start : start + self.width] = self._blank_row

    def scroll(self, direction: int) -> int | None:
        """Scroll by an arrow's code or 0-3, and return the arrow; None if it is neither."""
        arrow = _DIRECTIONS.get(direction, direction)
        cells, width, size = self.cells, self.width, self.size
        if arrow == codes.UP:
            self.scroll_up()
            return arrow
        if arrow == codes.DOWN:
            self.open_row(0)
            self.rows_scrolled -= 1
        elif arrow == codes.RIGHT:
            cells[1:size] = cells[: size - 1]
            self._data[SCREEN : SCREEN + size : width] = bytes(self.height)
            self.columns_scrolled -= 1
        elif arrow == codes.LEFT:
            cells[: size - 1] = cells[1:size]
            self._data[SCREEN + width - 1 : SCREEN + size : width] = bytes(self.height)
            self.columns_scrolled += 1
        else:
            return None
        self._clock.left -= size * SCROLL_CYCLES_A_CELL[arrow]
        return arrow
