"""A fault in a line, what is known round it, and a small change that may mend it."""

from typing import NamedTuple

from ...basic.lint import statements_of
from ...basic.reader import Table, table_of
from ...basic.syntax import Labels, Statement
from ...board.firmware import Firmware
from .words import masked


class Setting(NamedTuple):
    """All that is known of the program round a line."""

    firmware: Firmware
    numbers: frozenset[int]
    labels: Labels
    names: frozenset[bytes] = frozenset()  # that it gives a value, or means to
    runs_words_together: bool = False

    @property
    def table(self) -> Table:
        return table_of(self.firmware)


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
        return masked(self.text)


def trouble_in(text: bytes, setting: Setting) -> Trouble | None:
    """Return the line's first statement that cannot be read, if it has one."""
    for start, statement in statements_of(text, setting.table, setting.labels):
        if statement.is_bad:
            at = start + (statement.mistake.token.start if statement.mistake else 0)
            return Trouble(text, start, at, statement)
    return None


class Guess(NamedTuple):
    """A replacement of a part of a line, which costs more the less likely it is."""

    cost: float  # about 1 for a common slip, and more for a rarer one
    start: int
    end: int
    new: bytes
    why: str = ""  # without it, the checker's own words stand

    def applied_to(self, text: bytes) -> bytes:
        return text[: self.start] + self.new + text[self.end :]

    def cuts_a_word(self, text: bytes) -> bool:
        """Say whether it starts or ends between two letters."""
        pairs = (text[at - 1 : at + 1] for at in (self.start, self.end))
        return any(len(pair) == 2 and pair.isalpha() for pair in pairs)
