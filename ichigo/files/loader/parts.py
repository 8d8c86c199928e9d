"""Splits a file that holds several listings, as lesson notes do."""

from ..characters import printable
from .classify import Entry, Kind

_PROSE = (Kind.PROSE, Kind.NUMBERED_PROSE)


def split_parts(entries: list[Entry]) -> list[list[Entry]]:
    """Return the entries of each listing in the file.

    A listing starts at NEW, or where the numbers fall back after a blank line or prose.
    """
    starts = [0]
    last_number = last_file_line = 0
    new_at = gap_at = None  # since the last numbered line
    for index, entry in enumerate(entries):
        is_fence = entry.kind is Kind.SILENT and entry.row.text.startswith(("```", "~~~"))
        if entry.row.file_line > last_file_line + 1 or entry.kind in _PROSE or is_fence:
            gap_at = index
        last_file_line = entry.row.file_line
        if entry.is_new and new_at is None:
            new_at = index
        if entry.kind is Kind.LINE and not entry.is_bare_number:
            start = new_at or (gap_at if entry.number <= last_number else None)
            if start and last_number:
                starts.append(start)
            last_number, new_at, gap_at = entry.number, None, None
    return [entries[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def title_of(part: list[Entry]) -> str:
    """Return the listing's first line, to know it by."""
    return next((printable(it.row.text) for it in part if it.kind is Kind.LINE), "")
