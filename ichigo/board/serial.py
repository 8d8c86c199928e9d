"""The serial port: its modes, and the bytes sent and not yet read by the host."""

UNREAD_LIMIT_BYTES = 1 << 20


class Serial:
    def __init__(self) -> None:
        self.sent = bytearray()
        self.power_on()

    def power_on(self) -> None:
        self.set_modes(2, 1)

    def set_modes(self, tx: int, rx: int) -> None:
        self.sends_text = tx & 3 != 0
        self.sends_controls = tx & 3 == 2
        self.line_end = b"\r\n" if tx & 3 == 3 else b"\n"
        self.echoes_keys = bool(tx & 4)
        self.shows_text = not tx & 8
        self.receives = rx != 0
        self.escape_breaks = not rx & 2
        self.return_is_newline = bool(rx & 4)

    def send(self, text: bytes) -> None:
        if self.sends_text:
            self.sent += text.replace(b"\n", self.line_end)

    def send_control(self, *sequence: int) -> None:
        if self.sends_controls:
            self.sent.extend(sequence)

    def drop_oldest(self) -> None:
        del self.sent[:-UNREAD_LIMIT_BYTES]

    def read(self) -> bytes:
        self.drop_oldest()
        unread = bytes(self.sent)
        self.sent.clear()
        return unread
