"""An ST7032 character LCD, 16x2. The 8x2 module shows the left half."""

from ..board.clock import SECOND
from ..board.font import built_in_font
from ..files.characters import shown
from .device import Bitmap, Card, Display, commands_and_data

_ROW, _SECOND_ROW, _COLUMNS = 40, 0x40, 16
_CELL = (9, 10)
_PALETTE = ((150, 178, 120), (24, 36, 24), (138, 166, 110), (174, 200, 142))
_GLASS, _DARK, _RIGHT_CELL, _LEFT_CELL = range(4)
_AS_THE_BOARDS = {0x5C: 0xA0, 0x7E: 0xE1, 0x7F: 0xE0}


def _board_code(code: int) -> int:
    """The board's character that looks like this one; a box for an accented letter or a sign."""
    is_shared = 0x20 <= code < 0x7E or 0xA1 <= code < 0xE0
    return _AS_THE_BOARDS.get(code, code if is_shared else 1 if code == 0xFF else 0x11)


class Lcd(Display):
    STATE = ("_text", "_glyphs", "_address", "_target", "_shift", "_entry", "_display", "_function")

    def switch_on(self) -> None:
        self._glyphs = bytearray(64)  # blank, since programs send the screen's zeros as spaces
        self._display = self._function = 0
        self._entry = 2
        self._text, self._target, self._address, self._shift = bytearray(), "text", 0, 0
        self._command(0x01)

    def write(self, data: bytes) -> None:
        for is_data, byte in commands_and_data(data):
            (self._store if is_data else self._command)(byte)

    def text(self) -> str:
        """A row a line. A user glyph is a shaded block, unless it is blank."""

        def character(code: int) -> bytes:
            if code >= 8:
                return bytes([_board_code(code)])
            return b"\3" if any(self._glyph(code)) else b" "

        rows = (b"".join(character(self._text[at]) for at in row) for row in self._rows())
        return "\n".join(shown(row).rstrip(" ") for row in rows)

    def card(self) -> Card:
        return Card("ST7032", self.bitmap(), text=self.text())

    def bitmap(self) -> Bitmap:
        """The 8x2 module's cells are the lighter ones."""
        width, height = _COLUMNS * _CELL[0] + 3, 2 * _CELL[1] + 2
        dots, rows = bytearray([_GLASS]) * (width * height), self._rows()
        is_tall = self._function & 12 == 4
        for y in range(2):
            places = rows[0] if is_tall else rows[y]
            for x in range(_COLUMNS):
                glyph = self._lit(places[x]) if places else bytes(8)
                glyph = bytes(glyph[4 * y + at // 2] for at in range(8)) if is_tall else glyph
                ground = _LEFT_CELL if x < 8 else _RIGHT_CELL
                for line, bits in enumerate(glyph):
                    start = (y * _CELL[1] + 2 + line) * width + x * _CELL[0] + 2
                    for at in range(8):
                        dots[start + at] = _DARK if bits >> 7 - at & 1 else ground
        return Bitmap((width, height), bytes(dots), _PALETTE)

    def _rows(self) -> list[list[int]]:
        """The places in text memory that show."""
        count = 0 if not self._display & 4 else 2 if self._function & 8 else 1
        length = _ROW if self._function & 8 else 2 * _ROW
        return [
            [y * _ROW + (x + self._shift) % length for x in range(_COLUMNS * (y < count))]
            for y in range(2)
        ]

    def _glyph(self, code: int) -> bytes:
        if code < 8:
            return bytes((row & 31) << 2 for row in self._glyphs[8 * code : 8 * code + 8])
        return built_in_font()[8 * _board_code(code) :][:8]

    def _lit(self, place: int) -> bytes:
        glyph = self._glyph(self._text[place])
        has_cursor = self._target == "text" and place == self._address
        if has_cursor and self._display & 1 and self._board.clock.now * 2 // SECOND % 2:
            return b"\x7e" * 8
        return glyph[:7] + b"\x7e" if has_cursor and self._display & 2 else glyph

    def _store(self, byte: int) -> None:
        step = 1 if self._entry & 2 else -1
        if self._target == "glyphs":
            self._glyphs[self._address % 64], self._address = byte, (self._address + step) % 64
        elif self._target == "text":
            self._text[self._address], self._address = byte, (self._address + step) % (2 * _ROW)
            self._shift += step * (self._entry & 1)

    def _command(self, byte: int) -> None:
        is_extended = self._function & 1
        if byte >= 0x80:
            row, column = divmod(byte & 0x7F, _SECOND_ROW)
            place = row * _ROW + column if self._function & 8 else byte & 0x7F
            self._target, self._address = "text", place % (2 * _ROW)
        elif byte >= 0x40:
            if not is_extended:
                self._target, self._address = "glyphs", byte & 0x3F
            elif byte < 0x50:
                self._target = "icons"
        elif byte >= 0x20:
            self._function = byte
        elif byte >= 0x10:
            step = 0 if is_extended else 1 if byte & 4 else -1
            self._shift -= step if byte & 8 else 0
            self._address = (self._address + (0 if byte & 8 else step)) % (2 * _ROW)
        elif byte >= 8:
            self._display = byte
        elif byte >= 4:
            self._entry = byte
        elif byte:
            self._target, self._address, self._shift = "text", 0, 0
            if byte == 1:
                self._text, self._entry = bytearray(b" ") * (2 * _ROW), self._entry | 2
