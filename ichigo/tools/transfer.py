"""Moves a program to or from a real board. There is no protocol: we type, and read the answers."""

import re
from collections.abc import Callable, Iterable
from typing import Protocol

from ..board.memory import PROGRAM, PROGRAM_SIZE
from ..files.writing import as_machine_bytes
from ..wording import tr

# The prompt takes 60 keys a second, and silently drops what its buffer cannot hold.
_KEY_SECONDS, _LINE_SECONDS, _SETTLING_SECONDS = 0.02, 0.05, 0.3
_PATIENCE_SECONDS, _LONGEST_ANSWER = 3, 16_384
_ESCAPE, _CLEAR_LINE = b"\x1b", b"\x18"
# LIST would leave out what lies past the end mark.
_DUMP = b'?"<";:FORI=0TO%d:?HEX$(PEEK(#%X+I),2);:NEXT:?">"\n' % (PROGRAM_SIZE - 1, PROGRAM)


class Cable(Protocol):
    """A serial connection to a real board. Each call may raise OSError."""

    def write(self, data: bytes) -> None: ...

    def read(self, seconds: float) -> bytes:
        """Return what has come in, after waiting that long at most for a first byte."""

    def pause(self, seconds: float) -> None: ...


class RealBoard:
    """Works a real board by typing at its prompt. Any failure is an OSError that says why."""

    def __init__(self, cable: Cable) -> None:
        self._cable = cable

    def interrupt(self) -> None:
        """Get to a clean prompt that answers. An error empties the key buffer, hence the pauses.

        The board reads each line back from its screen, which must therefore have its full size.
        """
        for keys in (_ESCAPE, _CLEAR_LINE + b"CLS\n", b"VIDEO1\n", b"UART1\n", b"OK1\n"):
            self._type(keys)
            self._cable.pause(_SETTLING_SECONDS)
        silence = tr("the board does not answer: check its power, and that TXD and RXD are crossed")
        self._ask(b"?123*45\n", rb"5535", silence)

    def send(self, image: bytes, progress: Callable[[bytes], Iterable[int]] = iter) -> None:
        """Type the program in, and check that it reads back the same."""
        self._type(progress(b"NEW\n" + as_machine_bytes(image)))
        self._cable.pause(_SETTLING_SECONDS)
        if wrong := sum(a != b for a, b in zip(self.fetch(), image, strict=True)):
            raise OSError(tr("{count} bytes arrived wrongly: send it again", count=wrong))

    def fetch(self) -> bytes:
        """Return all 1024 bytes of the board's program."""
        pattern = rb"<([0-9A-F]{%d})>" % (2 * PROGRAM_SIZE)
        found = self._ask(_DUMP, pattern, tr("the board did not list its whole program"))
        self._type(b"UART2\n")  # as at power-on
        return bytes.fromhex(found[1].decode())

    def save(self, slot: int) -> None:
        self._ask(
            b"SAVE%d\n" % slot, rb"Saved", tr("the board did not save in slot {slot}", slot=slot)
        )

    def run(self) -> None:
        self._type(b"RUN\n")

    def _type(self, keys: Iterable[int]) -> None:
        for key in keys:
            self._cable.write(bytes([key]))
            self._cable.pause(_KEY_SECONDS + _LINE_SECONDS * (key == 10))

    def _ask(self, line: bytes, pattern: bytes, complaint: str) -> re.Match[bytes]:
        self._cable.read(0)
        self._type(line)
        answer = b""
        while not (found := re.search(pattern, answer)):
            more = self._cable.read(_PATIENCE_SECONDS)
            if not more or len(answer) > _LONGEST_ANSWER:
                raise OSError(complaint)
            answer += more
        return found
