"""The wire from the serial port to the devices that listen on it."""

from collections.abc import Callable
from typing import Any, Protocol, runtime_checkable

from .clock import FRAME, NEVER
from .component import Component
from .keyboard import Keyboard
from .outside import Outside
from .serial import Serial, Stretch


@runtime_checkable
class SerialDevice(Protocol):
    def receive(self, data: bytes) -> bytes | None:
        """Given what the board sent in the last 1/60 s. What it returns arrives as keys."""


class SerialLine(Component):
    """Bytes cross once a frame, so printing stays fast and the slicing of a run changes nothing."""

    def __init__(self, serial: Serial, keyboard: Keyboard, outside: Outside) -> None:
        self._serial, self._keyboard, self._outside = serial, keyboard, outside
        self.built_in: list[Callable[[bytes, int], None]] = []  # given the bytes and the time
        self.devices: list[SerialDevice] = []  # a user's own, which are the outside world
        self.next_change = NEVER
        self._delivered = 0
        self._replies = b""

    def save(self) -> Any:
        undelivered = self._serial.since(self._delivered) if self._is_open else None
        return self.next_change, undelivered, self._replies

    def load(self, state: tuple[int, Stretch | None, bytes]) -> None:
        self.next_change, undelivered, self._replies = state
        if undelivered:
            self._delivered = undelivered.start
            self._serial.recall(undelivered)

    def open(self, time: int) -> None:
        if not self._is_open:
            self._delivered, self.next_change = self._serial.total, (time // FRAME + 1) * FRAME

    @property
    def is_busy(self) -> bool:
        can_reply = bool(self._replies) and self._keyboard.room > 0
        return self._is_open and (can_reply or self._delivered < self._serial.total)

    def catch_up(self, time: int) -> None:
        while self.next_change <= time:
            self.deliver(self.next_change)
            self.next_change += FRAME
            room = self._keyboard.room
            self._serial.receive(self._replies[:room])
            self._replies = self._replies[room:]

    def deliver(self, time: int) -> None:
        if self._is_open and self._delivered < self._serial.total:
            data, self._delivered = self._serial.since(self._delivered).content, self._serial.total
            for receive in self.built_in:
                receive(data, time)
            replies = (device.receive(data) or b"" for device in self.devices)
            self._replies += self._outside.ask("serial", lambda: b"".join(replies))

    @property
    def _is_open(self) -> bool:
        return self.next_change != NEVER
