"""A program as the loader has read it, with all that came with it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ..board.image import Charges, is_large, lines_of, used_size
from ..wording import said
from .reading import ListingError
from .remarks import Remark
from .rows import Row

COMMENT = re.compile(rb"'|REM", re.IGNORECASE)
_COMPILE = re.compile(rb"' *ichigo *: *compile *", re.IGNORECASE)


class SetUp(NamedTuple):
    """The rows that were written round a program's lines: set-up lines, and comments.

    A program that the listing puts in another slot is among those before.
    """

    before: tuple[bytes, ...] = ()
    after: tuple[bytes, ...] = ()

    def joined(self, other: "SetUp") -> "SetUp":
        """Return these rows, and then those of the other that are new."""
        new = (it for it in (*other.before, *other.after) if is_plain_row(it))
        return self._replace(after=(*self.after, *(it for it in new if it not in self.rows)))

    def without_comments(self) -> "SetUp":
        before, after = (tuple(it for it in rows if not COMMENT.match(it)) for rows in self)
        return SetUp(before, after)

    def compiling(self, is_on: bool) -> "SetUp":
        """Return these rows with the one that asks for the program to be compiled, or without."""
        before, after = (tuple(it for it in rows if not _COMPILE.fullmatch(it)) for rows in self)
        return SetUp((b"'ichigo: compile",) * is_on + before, after)

    @property
    def asks_to_compile(self) -> bool:
        return any(map(_COMPILE.fullmatch, self.rows))

    @property
    def rows(self) -> tuple[bytes, ...]:
        return (*self.before, *self.after)


def is_plain_row(row: bytes) -> bool:
    """Say whether typing that row leaves the program as it is."""
    return not re.match(rb"[0-9]|(.*:)? *NEW *(:|$)", row, re.IGNORECASE)


@dataclass
class Listing:
    image: bytes  # a large program's is longer than 1024 bytes
    remarks: list[Remark] = field(default_factory=list)
    slots: dict[int, bytes] = field(default_factory=dict)  # to fill for this run only
    pokes: dict[int, int] = field(default_factory=dict)  # into PCG, variables and the screen
    rows: dict[int, Row] = field(default_factory=dict)  # where each line stood in the file
    from_slot: int | None = None
    may_be_shift_jis: bool = False
    parts: list[str] = field(default_factory=list)  # the first line of each, if there are several
    set_up: SetUp = field(default_factory=SetUp)
    charges: Charges = field(default_factory=dict)  # if it asks to be compiled

    @property
    def size(self) -> int:
        return used_size(lines_of(self.image))

    @property
    def needs_copy(self) -> bool:
        """Whether a board is given a copy that is made from it, and not its own bytes."""
        return is_large(self.image) or self.set_up.asks_to_compile

    @property
    def is_only_set_up(self) -> bool:
        """Whether it has no program of its own, and so leaves the one that is there."""
        return bool(self.set_up.rows) and not any(self.image) and not self.slots

    @property
    def notes(self) -> list[str]:
        return [said(remark.text) for remark in self.remarks]


class TooLarge(ListingError):
    """The program does not fit, but the whole of it has been read and can be shrunk."""

    def __init__(self, message: str, listing: Listing) -> None:
        super().__init__(message)
        self.listing = listing
