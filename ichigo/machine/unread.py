"""What a machine has sent out and the host has yet to read, kept true across jumps in time."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..basic.scheduler import Scheduler
from ..board.serial import Stretch

_NOTHING = Stretch(0, b"")


class UnreadOutput:
    def __init__(self, core: Scheduler) -> None:
        self._core, self._board = core, core.runtime.board
        self._read = 0
        self._furthest = _NOTHING  # what had been sent when we went back
        self._is_muted = False

    @property
    def unread_serial(self) -> bytes:
        return self._board.serial.since(self._read).content

    def read_serial(self) -> bytes:
        unread, self._read = self.unread_serial, self._board.serial.total
        return unread

    def read_notes(self) -> list[str]:
        notes = list(self._board.notes)
        self._board.notes.clear()
        return notes

    def set_unread(self, sent: bytes, notes: tuple[str, ...]) -> None:
        serial = self._board.serial
        self._read = serial.total - len(sent)
        if len(sent) > len(serial.sent):
            serial.recall(Stretch(self._read, sent))
        self._board.notes.clear()
        self._board.notes.extend(notes)

    def drop_future(self) -> None:
        self._furthest = _NOTHING

    @contextmanager
    def muted(self, same_past: bool = True) -> Iterator[None]:
        """Nothing that happens on the way is heard, noted or announced."""
        if self._is_muted:
            yield
            return
        runtime, serial = self._core.runtime, self._board.serial
        listeners, runtime.listeners = runtime.listeners, []
        notes = self.read_notes()
        sent = max(self._furthest, serial.since(0), key=lambda it: (it.end, -it.start))
        self._furthest = sent = sent if same_past else _NOTHING
        self._is_muted = True
        try:
            yield
        finally:
            self._is_muted, runtime.listeners = False, listeners
            self._board.notes.clear()
            self._board.notes.extend(notes)
            self._board.sound.start_over(self._core.now)
            if sent.start < serial.total <= sent.end:
                serial.recall(Stretch(sent.start, sent.content[: serial.total - sent.start]))
            self._read = min(self._read, serial.total)
