"""A program as the loader has read it, with all that came with it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ..board.image import lines_of, used_size
from ..wording import said
from .reading import ListingError
from .remarks import Remark
from .rows import Row

COMMENT = re.compile(rb"'|REM", re.IGNORECASE)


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

    @property
    def size(self) -> int:
        return used_size(lines_of(self.image))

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
