"""An SSD1306 OLED, 128x64."""

from .device import Bitmap, Card, Device, commands_and_data

_WIDTH, _HEIGHT, _PAGES = 128, 64, 8
_HORIZONTAL, _VERTICAL = 0, 1
_ARGUMENTS = {
    **dict.fromkeys((0x8D, 0x20, 0xD3, 0xA8, 0x81, 0xD5, 0xD9, 0xDA, 0xDB), 1),
    **{0x21: 2, 0x22: 2, 0xA3: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5},
}
_SWITCHES = (0xAE, 0xA0, 0xA4, 0xA6)  # each is off, and the next is on
_ON, _MIRRORED, _ALL_LIT, _INVERSE = _SWITCHES
_PUMP, _MODE, _COLUMNS, _PAGE_RANGE, _OFFSET, _ROWS, _BRIGHTNESS = (
    0x8D,
    0x20,
    0x21,
    0x22,
    0xD3,
    0xA8,
    0x81,
)
_FIRST_ROW, _UPRIGHT = 0x40, 0xC0
_BIT = [bytes(byte >> bit & 1 for byte in range(256)) for bit in range(8)]
_FLIP = bytes.maketrans(b"\0\1", b"\1\0")


class Oled(Device):
    STATE = ("_memory", "_column", "_page", "_command", "_settings", "_windows")

    def switch_on(self) -> None:
        self._memory = bytearray(_WIDTH * _PAGES)
        self._column = self._page = 0
        self._command = b""  # its arguments may come in later writes
        self._settings = dict.fromkeys((*_SWITCHES, _PUMP, _OFFSET, _FIRST_ROW, _UPRIGHT), 0)
        self._settings |= {_MODE: 2, _ROWS: _HEIGHT - 1, _BRIGHTNESS: 0x7F}
        self._windows = {_COLUMNS: (0, _WIDTH - 1), _PAGE_RANGE: (0, _PAGES - 1)}

    def write(self, data: bytes) -> None:
        for is_data, byte in commands_and_data(data):
            if is_data:
                self._store(byte)
                continue
            self._command += bytes([byte])
            if len(self._command) > _ARGUMENTS.get(self._command[0], 0):
                self._obey(*self._command)
                self._command = b""

    def read(self, count: int) -> bytes:
        return b""

    def pixel(self, x: int, y: int) -> int:
        return self.bitmap().at(x, y)

    def card(self) -> Card:
        return Card("SSD1306", self.bitmap())

    def bitmap(self) -> Bitmap:
        settings, rows = self._settings, []
        count = (settings[_ROWS] & 0x3F) + 1 if settings[_ON] and settings[_PUMP] & 4 else 0
        for y in range(count):
            page, bit = divmod((y + settings[_FIRST_ROW] + settings[_OFFSET]) % _HEIGHT, 8)
            row = self._memory[page * _WIDTH : (page + 1) * _WIDTH].translate(_BIT[bit])
            rows.append(
                b"\1" * _WIDTH
                if settings[_ALL_LIT]
                else row.translate(_FLIP if settings[_INVERSE] else None)
            )
        dots = b"".join(rows if settings[_UPRIGHT] else rows[::-1]).ljust(_WIDTH * _HEIGHT, b"\0")
        level = 160 + settings[_BRIGHTNESS] * 95 // 255
        return Bitmap((_WIDTH, _HEIGHT), dots, ((0, 0, 0), (level * 3 // 4, level, level)))

    def _store(self, byte: int) -> None:
        """On the usual module, it is the mirrored order that runs from the left."""
        column = self._column if self._settings[_MIRRORED] else _WIDTH - 1 - self._column
        self._memory[self._page * _WIDTH + column] = byte
        mode = self._settings[_MODE] & 3
        if mode == _VERTICAL:
            if self._next_page():
                self._next_column()
        elif self._next_column() and mode == _HORIZONTAL:
            self._next_page()

    def _next_column(self) -> bool:
        """Returns whether it wrapped."""
        first, last = self._windows[_COLUMNS]
        wraps = self._column in (last, _WIDTH - 1)
        self._column = first if wraps else self._column + 1
        return wraps

    def _next_page(self) -> bool:
        first, last = self._windows[_PAGE_RANGE]
        wraps = self._page in (last, _PAGES - 1)
        self._page = first if wraps else self._page + 1
        return wraps

    def _obey(self, code: int, *arguments: int) -> None:
        if code == _COLUMNS:
            self._windows[code] = self._column, _ = arguments[0] & 0x7F, arguments[1] & 0x7F
        elif code == _PAGE_RANGE:
            self._windows[code] = self._page, _ = arguments[0] & 7, arguments[1] & 7
        elif arguments:
            self._settings[code] = arguments[0]
        elif code < 0x10:
            self._column = self._column & 0x70 | code
        elif code < 0x20:
            self._column = self._column & 15 | (code & 7) << 4
        elif code & 0xF8 == 0xB0:
            self._page = code & 7
        elif code & 0xC0 == _FIRST_ROW:
            self._settings[_FIRST_ROW] = code & 0x3F
        elif code & 0xF7 == _UPRIGHT:
            self._settings[_UPRIGHT] = code & 8
        elif code & 0xFE in _SWITCHES:
            self._settings[code & 0xFE] = code & 1
