"""The serial port: its modes, and the latest of what it has sent."""

from collections import deque
from typing import Any, NamedTuple

from .component import Component
from .keyboard import Keyboard

KEPT_BYTES = 1 << 20
POWER_ON_BAUD = 115_200
_MOST_ARRIVALS_KEPT = 2000


class Stretch(NamedTuple):
    """Component of all that was ever sent."""

    start: int
    content: bytes

    @property
    def end(self) -> int:
        return self.start + len(self.content)


class Serial(Component):
    """Reading takes nothing away: each reader keeps its own count of the bytes that it has had."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self.sent = bytearray()
        self._dropped = 0  # from the front of `sent`
        # For a view: what was received, each after how many bytes had been sent.
        self.arrivals: deque[Stretch] = deque(maxlen=_MOST_ARRIVALS_KEPT)
        self.power_on()

    def power_on(self) -> None:
        self.set_modes(2, 1)
        self.baud = POWER_ON_BAUD

    def save(self) -> Any:
        return self._modes, self.baud, self.total

    def load(self, state: Any) -> None:
        modes, self.baud, total = state
        self.set_modes(*modes)
        self.recall(Stretch(total, b""))
        self.arrivals.clear()

    def set_modes(self, tx: int, rx: int) -> None:
        self._modes = tx, rx
        self.sends_text = tx & 3 != 0
        self.sends_controls = tx & 3 == 2
        self.line_end = b"\r\n" if tx & 3 == 3 else b"\n"
        self.echoes_keys = bool(tx & 4)
        self.shows_text = not tx & 8
        self.escape_breaks = not rx & 2

    def send(self, text: bytes) -> None:
        if self.sends_text:
            self.sent += text.replace(b"\n", self.line_end)

    def send_control(self, *sequence: int) -> None:
        if self.sends_controls:
            self.sent.extend(sequence)

    def receive(self, data: bytes) -> None:
        if data:
            self.arrivals.append(Stretch(self.total, data[-_MOST_ARRIVALS_KEPT:]))
        if rx := self._modes[1]:
            for code in data.replace(b"\r", b"\n") if rx & 4 else data:
                self._keyboard.strike(code, self.escape_breaks)

    @property
    def total(self) -> int:
        return self._dropped + len(self.sent)

    def since(self, count: int) -> Stretch:
        """What followed that many bytes, as far back as it is kept."""
        start = min(max(count, self._dropped, self.total - KEPT_BYTES), self.total)
        return Stretch(start, bytes(self.sent[start - self._dropped :]))

    def recall(self, stretch: Stretch) -> None:
        """Take that for the latest that was sent."""
        self._dropped, self.sent[:] = stretch

    def drop_oldest(self) -> None:
        if (excess := len(self.sent) - KEPT_BYTES) > 0:
            del self.sent[:excess]
            self._dropped += excess
