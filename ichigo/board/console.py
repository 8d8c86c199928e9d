"""What a program prints goes to the screen and to the serial port, and takes time."""

import re
from typing import NamedTuple

from . import codes
from .clock import Clock
from .editor import Editor
from .screen import FULL_HEIGHT, FULL_WIDTH, Screen
from .serial import ITEM_CYCLES, PORT_BYTES, Serial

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
    """Holds what VIDEO, UART and BPS have set, as far as printing depends on it."""

    width: int
    height: int
    shows_text: bool
    sends_text: bool
    sends_controls: bool
    line_end: bytes
    byte_cycles: int

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def is_quick(self) -> bool:
        """Say whether the serial port is sure to be empty at each statement and item."""
        return not self.sends_text or PORT_BYTES * self.byte_cycles <= ITEM_CYCLES


class Console:
    def __init__(self, screen: Screen, editor: Editor, serial: Serial, clock: Clock) -> None:
        self._screen = screen
        self._editor = editor
        self._serial = serial
        self._clock = clock

    @property
    def mode(self) -> Mode:
        screen, serial = self._screen, self._serial
        sending = serial.sends_text, serial.sends_controls, serial.line_end, serial.byte_cycles
        return Mode(screen.width, screen.height, serial.shows_text, *sending)

    def write(self, text: bytes) -> None:
        screen, serial = self._screen, self._serial
        serial.send(serial.as_sent(text), len(text) * CHARACTER_CYCLES)
        if not serial.shows_text:
            return
        start, end = screen.cursor, screen.cursor + len(text)
        if start >= 0 and end < screen.size and not self._editor.locating and is_plain(text):
            screen.cells[start:end], screen.cursor = text, end
        else:
            for code in text:
                self._editor.put(code)

    def write_code(self, code: int) -> None:
        self.write(bytes((code,)))

    def locate(self, x: int, y: int, show_cursor: int = 0) -> None:
        self._screen.locate(x, y)
        self._screen.cursor_shown = show_cursor
        self._serial.send_control(*self.locate_codes())

    def locate_codes(self) -> bytes:
        x, y = self._screen.position
        return LOCATE_CODES[y][x]

    def clear(self) -> None:
        self._screen.clear()
        self._clock.left -= int(self._screen.size * CLEAR_CYCLES_A_CELL)
        self._serial.send_control(codes.PAGE_UP, codes.CLEAR_BELOW)

    def scroll(self, direction: int) -> None:
        if arrow := self._screen.scroll(direction):
            self._serial.send_control(codes.LOCATE, arrow)

    def echo(self, key: int) -> None:
        """Send a key back, if UART asks for that. Like all typing, it takes no time."""
        if self._serial.echoes_keys:
            self._serial.sent += self._serial.as_sent(bytes((key,)))
