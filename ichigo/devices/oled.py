"""An SSD1306 OLED, 128x64."""

from .device import Bitmap, Display, commands_and_data

_WIDTH, _HEIGHT, _PAGES = 128, 64, 8
_COLUMNS, _PAGE_RANGE = 0x21, 0x22  # each sets a window
_PUMP, _MODE, _OFFSET, _ROWS, _BRIGHTNESS = 0x8D, 0x20, 0xD3, 0xA8, 0x81
_ARGUMENTS = {
    **dict.fromkeys((_PUMP, _MODE, _OFFSET, _ROWS, _BRIGHTNESS, 0xD5, 0xD9, 0xDA, 0xDB), 1),
    **{_COLUMNS: 2, _PAGE_RANGE: 2, 0xA3: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5},
}
_LAST = {_COLUMNS: _WIDTH - 1, _PAGE_RANGE: _PAGES - 1}
_AXES = {0: (_COLUMNS, _PAGE_RANGE), 1: (_PAGE_RANGE, _COLUMNS)}  # by mode, the quicker first
_SWITCHES = (0xAE, 0xA0, 0xA4, 0xA6)  # each is off, and the next is on
_ON, _MIRRORED, _ALL_LIT, _INVERSE = _SWITCHES
_FIRST_ROW, _UPRIGHT = 0x40, 0xC0
_BIT = [bytes(byte >> bit & 1 for byte in range(256)) for bit in range(8)]
_FLIP = bytes.maketrans(b"\0\1", b"\1\0")


class Oled(Display):
    TITLE = "SSD1306"
    STATE = ("_memory", "_at", "_command", "_settings", "_windows")

    def switch_on(self) -> None:
        self._memory = bytearray(_WIDTH * _PAGES)
        self._at = dict.fromkeys(_LAST, 0)  # the column and the page of the next byte
        self._command = b""  # its arguments may come in later writes
        self._settings = dict.fromkeys((*_SWITCHES, _PUMP, _OFFSET, _FIRST_ROW, _UPRIGHT), 0)
        self._settings |= {_MODE: 2, _ROWS: _HEIGHT - 1, _BRIGHTNESS: 0x7F}
        self._windows = {axis: (0, last) for axis, last in _LAST.items()}

    def write(self, data: bytes) -> None:
        for is_data, byte in commands_and_data(data):
            if is_data:
                self._store(byte)
                continue
            self._command += bytes([byte])
            if len(self._command) > _ARGUMENTS.get(self._command[0], 0):
                self._obey(*self._command)
                self._command = b""

    def bitmap(self) -> Bitmap:
        settings, rows = self._settings, []
        count = (settings[_ROWS] & 0x3F) + 1 if settings[_ON] and settings[_PUMP] & 4 else 0
        for y in range(count):
            page, bit = divmod((y + settings[_FIRST_ROW] + settings[_OFFSET]) % _HEIGHT, 8)
            row = self._memory[page * _WIDTH : (page + 1) * _WIDTH].translate(_BIT[bit])
            row = row.translate(_FLIP if settings[_INVERSE] else None)
            rows.append(b"\1" * _WIDTH if settings[_ALL_LIT] else row)
        dots = b"".join(rows if settings[_UPRIGHT] else rows[::-1]).ljust(_WIDTH * _HEIGHT, b"\0")
        level = 160 + settings[_BRIGHTNESS] * 95 // 255
        return Bitmap((_WIDTH, _HEIGHT), dots, ((0, 0, 0), (level * 3 // 4, level, level)))

    def _store(self, byte: int) -> None:
        """Store a byte. On the usual module, it is the mirrored order that runs from the left."""
        column, mode = self._at[_COLUMNS], self._settings[_MODE] & 3
        column = column if self._settings[_MIRRORED] else _WIDTH - 1 - column
        self._memory[self._at[_PAGE_RANGE] * _WIDTH + column] = byte
        for axis in _AXES.get(mode, (_COLUMNS,)):
            first, last = self._windows[axis]
            if self._at[axis] not in (last, _LAST[axis]):
                self._at[axis] += 1
                return
            self._at[axis] = first

    def _obey(self, code: int, *arguments: int) -> None:
        if code in self._windows:
            first, last = (it & _LAST[code] for it in arguments)
            self._windows[code], self._at[code] = (first, last), first
        elif arguments:
            self._settings[code] = arguments[0]
        elif code < 0x10:
            self._at[_COLUMNS] = self._at[_COLUMNS] & 0x70 | code
        elif code < 0x20:
            self._at[_COLUMNS] = self._at[_COLUMNS] & 15 | (code & 7) << 4
        elif code & 0xF8 == 0xB0:
            self._at[_PAGE_RANGE] = code & 7
        elif code & 0xC0 == _FIRST_ROW:
            self._settings[_FIRST_ROW] = code & 0x3F
        elif code & 0xF7 == _UPRIGHT:
            self._settings[_UPRIGHT] = code & 8
        elif code & 0xFE in _SWITCHES:
            self._settings[code & 0xFE] = code & 1
