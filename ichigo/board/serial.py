"""The serial port: its modes, its pace, and the latest of what it has sent."""

from collections import deque
from typing import Any, NamedTuple

from .clock import SECOND, Clock
from .component import Component
from .firmware import Firmware
from .keyboard import Keyboard

KEPT_BYTES = 1 << 20
POWER_ON_BAUD = 115_200
PORT_BYTES = 2  # that it holds, so that whatever sends a third waits
ITEM_CYCLES = 7000  # BASIC reads for longer than this before it sends anything new
_BYTE_AT_1_BAUD = 10 * SECOND  # with its start and stop bits
_MOST_ARRIVALS_KEPT = 2000


class Stretch(NamedTuple):
    """Holds a part of all that was ever sent."""

    start: int
    content: bytes

    @property
    def end(self) -> int:
        return self.start + len(self.content)


class Serial(Component):
    """Reading takes nothing away: each reader keeps its own count of the bytes that it has had."""

    def __init__(self, keyboard: Keyboard, clock: Clock, firmware: Firmware) -> None:
        self._keyboard, self._clock, self._firmware = keyboard, clock, firmware
        self.waited = 0  # for room in the port: for a stopwatch, and no part of the state
        self.sent = bytearray()
        self._dropped = 0  # from the front of `sent`
        # For a view: what was received, each after how many bytes had been sent.
        self.arrivals: deque[Stretch] = deque(maxlen=_MOST_ARRIVALS_KEPT)
        self.item_ends_line: bool | None = None  # PRINT sets it for each item; `send` clears it
        self.power_on()

    def power_on(self) -> None:
        self.set_modes(2, 1)
        self.baud, self.empty_at = POWER_ON_BAUD, 0

    def save(self) -> Any:
        return self._modes, self.baud, self.empty_at, self.item_ends_line, self.total

    def load(self, state: Any) -> None:
        modes, self.baud, self.empty_at, self.item_ends_line, total = state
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

    @property
    def byte_cycles(self) -> int:
        return _BYTE_AT_1_BAUD // (self.baud * self._clock.cycle)

    def send(self, data: bytes, work: int = 0) -> None:
        """Wait until the port has taken those bytes, and do that many cycles of work meanwhile.

        A statement pays for all its reading at its start, so the clock does not show that a quick
        port empties between items. Only a newline follows its item at once, and waits with it.
        """
        clock, ends_line, self.item_ends_line = self._clock, self.item_ends_line, None
        if data:
            self.sent += data
            now, cycle, byte = clock.now, clock.cycle, self.byte_cycles
            start = self.empty_at if self.empty_at > now else now
            if ends_line is not None and PORT_BYTES * byte <= ITEM_CYCLES:
                start = now + ends_line * len(self.line_end) * byte * cycle
            self.empty_at = start + len(data) * byte * cycle
            if (wait := (self.empty_at - now) // cycle - PORT_BYTES * byte - work) > 0:
                self.waited += wait * cycle
                work += wait
        clock.left -= work

    def as_sent(self, text: bytes) -> bytes:
        return text.replace(b"\n", self.line_end) if self.sends_text else b""

    def send_control(self, *sequence: int) -> None:
        if self.sends_controls:
            self.send(bytes(sequence))

    def receive(self, data: bytes) -> None:
        if data:
            self.arrivals.append(Stretch(self.total, data[-_MOST_ARRIVALS_KEPT:]))
        if rx := self._modes[1]:
            for code in data.replace(b"\r", b"\n") if rx & 4 else data:
                self._keyboard.strike(code, self.escape_breaks)
                if code in self._firmware.flipped_keys:
                    self._keyboard.flip(code)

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
