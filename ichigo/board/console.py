"""What a program prints goes to the screen and to the serial port, and takes time."""

import re
from typing import NamedTuple

from . import codes
from .clock import Clock
from .editor import Editor
from .screen import FULL_HEIGHT, FULL_WIDTH, Screen
from .serial import Serial

CHARACTER_CYCLES = 190
CLEAR_CYCLES_A_CELL = 14.6

_CONTROL = re.compile(rb"[\x08-\x1f\x7f]")
LOCATE_CODES = [
    [bytes((codes.LOCATE, x + 32, y + 32)) for x in range(FULL_WIDTH)]
    for y in (*range(FULL_HEIGHT), -1)
]


def is_plain(text: bytes) -> bool:
    """Whether every code is sure to be stored in a cell, not obeyed."""
    return not _CONTROL.search(text)


class Mode(NamedTuple):
    """What VIDEO and UART have set, as far as printing depends on it."""

    width: int
    height: int
    shows_text: bool
    sends_text: bool
    sends_controls: bool
    line_end: bytes

    @property
    def size(self) -> int:
        return self.width * self.height


class Console:
    def __init__(self, screen: Screen, editor: Editor, serial: Serial, clock: Clock) -> None:
        self._screen = screen
        self._editor = editor
        self._serial = serial
        self._clock = clock
        self._cells = screen.cells

    @property
    def mode(self) -> Mode:
        screen, serial = self._screen, self._serial
        sending = serial.sends_text, serial.sends_controls, serial.line_end
        return Mode(screen.width, screen.height, serial.shows_text, *sending)

    def write(self, text: bytes) -> None:
        self._clock.left -= len(text) * CHARACTER_CYCLES
        self._serial.send(text)
        if self._serial.shows_text:
            for code in text:
                self._editor.put(code)

    def write_plain(self, text: bytes) -> None:
        """`write`, with a short cut past the editor for text without control codes."""
        screen, serial = self._screen, self._serial
        start = screen.cursor
        end = start + len(text)
        if start >= 0 and end < screen.size and serial.shows_text and not self._editor.locating:
            self._cells[start:end] = text
            screen.cursor = end
            self._clock.left -= (end - start) * CHARACTER_CYCLES
            if serial.sends_text:
                serial.sent += text
        else:
            self.write(text)

    def write_code(self, code: int) -> None:
        self.write(bytes((code,)))

    def locate(self, x: int, y: int, show_cursor: int = 0) -> None:
        screen = self._screen
        screen.locate(x, y)
        screen.cursor_shown = show_cursor
        if self._serial.sends_controls:
            x, y = screen.position
            self._serial.sent += LOCATE_CODES[y][x]

    def clear(self) -> None:
        self._screen.clear()
        self._clock.left -= int(self._screen.size * CLEAR_CYCLES_A_CELL)
        self._serial.send_control(codes.PAGE_UP, codes.CLEAR_BELOW)

    def scroll(self, direction: int) -> None:
        if arrow := self._screen.scroll(direction):
            self._serial.send_control(codes.LOCATE, arrow)

    def echo(self, key: int) -> None:
        if self._serial.echoes_keys:
            self._serial.send(bytes((key,)))
