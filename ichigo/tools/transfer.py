"""Moves a program to or from a real board. There is no protocol: we type, and read the answers.

Nothing here waits. Each move is a job, which yields until its next key is due.
"""

import re
from collections.abc import Callable
from contextlib import closing

from ..board.image import lines_of
from ..board.memory import PROGRAM, PROGRAM_SIZE
from ..files.listing import Listing
from ..files.tidying import tidied
from ..files.writing import as_machine_bytes, as_set_up_lines, as_text
from ..host.port import Cable
from ..wording import tr
from .debug.rewind import Job
from .debug.strides import Timer

# The prompt takes 60 keys a second, and silently drops what its buffer cannot hold.
_KEY_SECONDS, _LINE_SECONDS, _SETTLING_SECONDS = 0.02, 0.05, 0.3
_MOST_MADE_UP_SECONDS = 0.05  # after a late frame. A hidden tab's keys must not all come at once
_PATIENCE_SECONDS, _LONGEST_ANSWER = 3, 16_384
_ESCAPE, _CLEAR_LINE = b"\x1b", b"\x18"
# The board reads each line back from its screen, which must therefore have its full size.
_TO_A_CLEAN_PROMPT = (_ESCAPE, _CLEAR_LINE + b"CLS\n", b"SWITCH0\n", b"VIDEO1\n", b"UART1:OK1\n")
# LIST would leave out what lies past the end mark.
_DUMP = b'?"<";:FORI=0TO%d:?HEX$(PEEK(#%X+I),2);:NEXT:?">"\n' % (PROGRAM_SIZE - 1, PROGRAM)
# Each space that the board has received has flipped its BTN(SPACE).
_AS_AT_POWER_ON = b"POKE#1002,0:UART2\n"


class RealBoard:
    """Works a real board by typing at its prompt, and closes the cable after one job.

    Any failure is an OSError that says why.
    """

    def __init__(self, cable: Cable, timer: Timer) -> None:
        self._cable = cable
        self._timer = timer
        self._due = 0.0  # the time for the next key
        self._done: float | None = None
        self.is_half_written = False

    def fetching(self) -> Job[bytes]:
        """Fetch all 1024 bytes of the board's program."""
        with closing(self._cable):
            yield from self._interrupting()
            image = yield from self._dumping()
            yield from self._typing(_AS_AT_POWER_ON)
            return image

    def sending(
        self, listing: Listing, slot: int | None, runs: bool, keep: Callable[[bytes], object]
    ) -> Job[None]:
        """Type the program in, check that it reads back the same, and SAVE or RUN it if asked.

        `keep` is first given the text of each program that the board is about to lose.
        """
        with closing(self._cable):
            yield from self._interrupting()
            yield from self._rescuing(listing, keep)
            self.is_half_written = True
            if slot is not None:
                yield from self._typing(b"NEW\nLOAD%d\n" % slot, _SETTLING_SECONDS)
                yield from self._rescuing(listing, keep)
            keys = b"NEW\n" + as_machine_bytes(listing.image)
            yield from self._typing(keys, _SETTLING_SECONDS, counts=True)
            arrived = yield from self._dumping()
            if wrong := sum(a != b for a, b in zip(arrived, listing.image, strict=True)):
                raise OSError(tr("{count} bytes arrived wrongly: send it again", count=wrong))
            self.is_half_written = False
            if slot is not None:
                complaint = tr("the board did not save in slot {slot}", slot=slot)
                yield from self._asking(b"SAVE%d\n" % slot, rb"Saved", complaint)
            yield from self._typing(as_set_up_lines(listing.pokes) + _AS_AT_POWER_ON)
            yield from self._typing(b"RUN\n" if runs else b"")

    def _interrupting(self) -> Job[None]:
        """Get to a prompt that answers. An error empties the key buffer, hence the pauses."""
        while not self._cable.is_open:
            self._cable.poll()
            yield None
        for keys in _TO_A_CLEAN_PROMPT:
            yield from self._typing(keys, _SETTLING_SECONDS)
        silence = tr("the board does not answer: check its power, and that TXD and RXD are crossed")
        yield from self._asking(b"?123*45\n", rb"5535", silence)

    def _rescuing(self, listing: Listing, keep: Callable[[bytes], object]) -> Job[None]:
        image = yield from self._dumping()
        if lines_of(image) and image != listing.image:
            keep(as_text(tidied(image)).encode())

    def _dumping(self) -> Job[bytes]:
        pattern = rb"<([0-9A-F]{%d})>" % (2 * PROGRAM_SIZE)
        complaint = tr("the board has stopped answering: check its power and the cable")
        return bytes.fromhex((yield from self._asking(_DUMP, pattern, complaint))[1].decode())

    def _typing(self, keys: bytes, rest: float = 0, counts: bool = False) -> Job[None]:
        """Type the keys, and leave that long before any more. With `counts`, they are progress."""
        for at, key in enumerate(keys, 1):
            while self._timer() < self._due:
                yield self._done
            self._cable.poll()  # or what the board says meanwhile would fill the port's buffer
            self._cable.write(bytes([key]))
            self._due = max(self._due, self._timer() - _MOST_MADE_UP_SECONDS)
            self._due += _KEY_SECONDS + _LINE_SECONDS * (key == 10)
            self._done = at / len(keys) if counts else self._done
        self._due += rest

    def _asking(self, line: bytes, pattern: bytes, complaint: str) -> Job[re.Match[bytes]]:
        yield from self._typing(line)
        answer, heard_at = b"", self._timer()
        while not (found := re.search(pattern, answer)):
            yield self._done
            if more := self._cable.poll():
                answer, heard_at = answer + more, self._timer()
            if self._timer() > heard_at + _PATIENCE_SECONDS or len(answer) > _LONGEST_ANSWER:
                raise OSError(complaint)
        return found
