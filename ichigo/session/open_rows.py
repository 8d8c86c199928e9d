"""Typing in the listing that is not stored yet, and the comments that carry it in a kept copy."""

import re
from dataclasses import dataclass

from ..files.characters import codes_of, written

NEW_LINE = 0  # the number of the row for one
_COMMENT = re.compile(r"^'unstored ([0-9]{1,5}): (.*)\n", re.MULTILINE)


@dataclass
class OpenRow:
    """A row of the listing that has been opened. Its texts start with the line's number."""

    text: bytes
    opened_with: bytes | None = None  # it is not known for a row that comes from a copy
    refusal: str = ""  # why it could not be stored

    @property
    def has_typing(self) -> bool:
        return self.text != self.opened_with


OpenRows = dict[int, OpenRow]  # by the number of the line that each was opened at


def as_comments(rows: OpenRows) -> str:
    """Return a comment for each row that has been typed in."""
    typed = ((number, row.text) for number, row in rows.items() if row.has_typing)
    return "".join(f"'unstored {number}: {written(text)}\n" for number, text in typed)


def parted(text: str) -> tuple[str, OpenRows]:
    """Return a kept copy's program, and the rows that were open in it."""
    found = _COMMENT.findall(text)
    rows = {int(number): OpenRow(b"".join(map(codes_of, typed))) for number, typed in found}
    return _COMMENT.sub("", text), rows
