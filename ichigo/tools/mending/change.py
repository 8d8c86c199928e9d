"""A fault in a line, and a small change that may mend it."""

from typing import NamedTuple

from ...basic.syntax import Statement


class Trouble(NamedTuple):
    """The first statement of a line that cannot be read. Offsets are in the line's text."""

    text: bytes
    start: int
    at: int  # where reading stopped
    statement: Statement

    @property
    def cause_start(self) -> int:
        """Where the cause may begin, which is just after the colon before the statement.

        That can be before `start`, since an IF's condition can swallow the start of a mistyped
        word.
        """
        return self.masked.rfind(b":", 0, self.start) + 1

    @property
    def cause_end(self) -> int:
        """Where the cause must have ended: at the next colon, or the end of the line."""
        return (self.masked + b":").index(b":", self.at)

    @property
    def masked(self) -> bytes:
        """The text in capitals, with what is inside its strings blotted out."""
        pieces = self.text.upper().split(b'"')
        pieces[1::2] = [b"_" * len(piece) for piece in pieces[1::2]]
        return b'"'.join(pieces)


class Change(NamedTuple):
    """A replacement of a part of a line, which costs more the less likely it is."""

    cost: float  # about 1 for a common slip, and more for a rarer one
    start: int
    end: int
    new: bytes
    why: str = ""  # without it, the checker's own words stand

    def applied_to(self, text: bytes) -> bytes:
        return text[: self.start] + self.new + text[self.end :]
