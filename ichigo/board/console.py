"""What a program prints goes to the screen and to the serial port, and takes time."""

import re

from . import codes
from .clock import Clock
from .editor import Editor
from .screen import FULL_HEIGHT, FULL_WIDTH, Screen
from .serial import Serial

CHARACTER_CYCLES = 190
CLEAR_CYCLES_A_CELL = 14.6

_CONTROL = re.compile(rb"[\x08-\x1f\x7f]")
_LOCATE_CODES = [
    [bytes((codes.LOCATE, x + 32, y + 32)) for x in range(FULL_WIDTH)]
    for y in range(-1, FULL_HEIGHT)
]


def is_plain(text: bytes) -> bool:
    """Whether every code is sure to be stored in a cell, not obeyed."""
    return not _CONTROL.search(text)


class Console:
    """Games spend their time here, so the common cases take short cuts past the editor."""

    def __init__(self, screen: Screen, editor: Editor, serial: Serial, clock: Clock) -> None:
        self._screen = screen
        self._editor = editor
        self._serial = serial
        self._clock = clock
        self._cells = screen.cells

    def write(self, text: bytes) -> None:
        self._clock.left -= len(text) * CHARACTER_CYCLES
        self._serial.send(text)
        if self._serial.shows_text:
            for code in text:
                self._editor.put(code)

    def write_plain(self, text: bytes) -> None:
        """`write`, for text without control codes."""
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
        """`write`, for one code of 0-255."""
        screen, serial = self._screen, self._serial
        cell = screen.cursor
        stored = (code > 31 and code != 127) or code < 8
        if (
            stored
            and 0 <= cell < screen.size - 1
            and serial.shows_text
            and not self._editor.locating
        ):
            self._cells[cell] = code
            screen.cursor = cell + 1
            self._clock.left -= CHARACTER_CYCLES
            if serial.sends_text:
                serial.sent.append(code)
        else:
            self.write(bytes((code,)))

    def newline(self) -> None:
        serial, editor = self._serial, self._editor
        if self._screen.cursor >= 0 and serial.shows_text and not editor.locating:
            editor.newline()
            self._clock.left -= CHARACTER_CYCLES
            if serial.sends_text:
                serial.sent += serial.line_end
        else:
            self.write(b"\n")

    def locate(self, x: int, y: int, show_cursor: int = 0) -> None:
        screen = self._screen
        if 0 <= x < screen.width and 0 <= y < screen.height:
            screen.cursor = y * screen.width + x
        else:
            screen.locate(x, y)
            x, y = screen.position
        screen.cursor_shown = show_cursor
        serial = self._serial
        if serial.sends_controls:
            serial.sent += _LOCATE_CODES[y + 1][x]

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
