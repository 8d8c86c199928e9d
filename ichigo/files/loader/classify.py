"""Tells a file's rows apart: the program's lines, set-up lines, and prose.

A row that starts with a number is a line, even if it is bad BASIC. It is prose if it is a date or
an item of a list, if it has more than ASCII outside strings, comments and labels, or if code fences
hold numbered lines and it lies outside them. A row that can be cut at spaces into three or more
valid lines with rising numbers is cut into the most lines. A bare number is prose unless it stands
among the program's lines.

A row with no number is a set-up line if it has only `Does.SET_UP` commands. A PRINT that ends a
row of POKEs, as glyph editors write, is left out. Comments, fences, LIST and OK get no note.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import compress, pairwise

from ...basic import reader
from ...basic.keywords import Does, keywords_that
from ...basic.lint import statements_of
from ...basic.program import LONGEST_LINE
from ...board.image import LARGEST_LINE_NUMBER
from ...board.memory import PROGRAM_SIZE
from ...wording import tr
from ..characters import printable
from ..reading import ListingError
from ..remarks import Gravity, Remark
from ..rows import FREE_TEXT, Row, rows_of
from .run_on import Cut, cut_run_on

MOST_LINES = 3000  # that look like BASIC; far more than 1024 bytes can hold
MOST_CHARACTERS = 65_536
MOST_SET_UP_TOKENS, _TOKENS_A_STATEMENT = 36_000, 12  # each is parsed and compiled
_LONGEST_RUN_ON = 8 * PROGRAM_SIZE
_MOST_TRIED_CHARACTERS = 30_000  # in cutting run-on lines

_NUMBERED = re.compile(r"[0-9]")
_DATE = re.compile(r"(\d{4}[-/.] ?\d\d?([-/.] ?\d\d?)?|\d\d?[-/.]\d\d?[-/.]\d{2,4})(?!\d)")
_LIST_ITEM = re.compile(r"[0-9]+[.)]")
_LIKE_WORDS = re.compile(r"[a-z]{2}|[.!?]$|^[0-9 ]+$")
_FENCE = re.compile(r"```|~~~")
_SILENT = re.compile(r"'|REM|//|/\*|\*/|```|~~~|(LIST|OK)$", re.IGNORECASE)
_SET_UP = keywords_that(Does.SET_UP)
_MAY_SET_UP = re.compile(rf"[: ]*({'|'.join(_SET_UP)}|CLEAR|\[|[A-Z] *=)", re.IGNORECASE)
_LAST_COMMAND = re.compile(
    r"(?<! ) +((RUN|LIST|(SAVE|LRUN) *[0-9]*)(?![^ ])|(OK|GOTO *[0-9]*)$)", re.IGNORECASE
)
_MOST_LAST_COMMANDS = 4  # that are tried in one row


class Kind(Enum):
    """What a row of a file is taken for."""

    LINE = auto()
    SET_UP = auto()
    MISTYPED = auto()  # a set-up line that would fail
    NUMBERED_PROSE = auto()  # or a damaged line
    PROSE = auto()
    SILENT = auto()


@dataclass
class Entry:
    """A row of a file, with its kind and any remarks on it."""

    row: Row
    kind: Kind
    number: int = 0
    is_new: bool = False  # a set-up line with NEW in it
    remarks: list[Remark] = field(default_factory=list)

    @property
    def is_bare_number(self) -> bool:
        return self.kind is Kind.LINE and text_offset(self.row) == len(self.row.codes)

    def touches(self, other: "Entry | None") -> bool:
        """Say whether no row of the file, not even a blank one, lies between the two."""
        return other is not None and abs(other.row.file_line - self.row.file_line) <= 1


def text_offset(row: Row) -> int:
    """Return where a numbered row's stored text starts: after the number and one space."""
    if row.is_exact:
        return row.codes.index(b" ") + 1
    end = reader.DEFAULT_TABLE.read(row.codes, 0).end
    return end + (row.codes[end : end + 1] == b" ")


def foreign_characters(row: Row) -> str:
    """Return the row's characters beyond ASCII that are outside strings, comments and labels."""
    return "" if row.text.isascii() else re.sub(r"[\0-\x7f]+", "", FREE_TEXT.sub("", row.text))


def _is_prose(row: Row) -> bool:
    if row.is_exact:
        return False
    return bool(_DATE.match(row.text) or _LIST_ITEM.match(row.text) or foreign_characters(row))


def _line_number(row: Row) -> int:
    """Return the row's line number, or 0 if it has none. The board reads on over spaces."""
    digits = re.match("[0-9 ]*", row.text)
    number = digits[0].replace(" ", "").lstrip("0") if digits else ""
    return int(number) if 0 < len(number) <= 5 and int(number) <= LARGEST_LINE_NUMBER else 0


def _fenced(rows: list[Row]) -> list[bool]:
    """Say for each row whether it may be program.

    All may, unless code fences hold numbered lines.
    """
    inside, found = False, []
    for row in rows:
        is_fence = bool(_FENCE.match(row.text)) and "```" not in row.text.lstrip("`")
        inside ^= is_fence
        found.append(inside or is_fence)
    fenced = compress(rows, found)
    has_program = not inside or sum(bool(_FENCE.match(row.text)) for row in rows) > 1
    has_program = has_program and any(_line_number(row) and not _is_prose(row) for row in fenced)
    return found if has_program else [True] * len(rows)


def _check_limits(rows: list[Row]) -> None:
    basic = [it for it in rows if _NUMBERED.match(it.text) or _MAY_SET_UP.match(it.text)]
    if len(basic) > MOST_LINES:
        raise ListingError(
            tr(
                "it has {count:,} lines of BASIC; the limit is {most:,}",
                count=len(basic),
                most=MOST_LINES,
            )
        )
    if (size := sum(min(len(it.text), LONGEST_LINE) for it in basic)) > MOST_CHARACTERS:
        raise ListingError(
            tr(
                "it has {count:,} characters of BASIC; the limit is {most:,}",
                count=size,
                most=MOST_CHARACTERS,
            )
        )


class Classifier:
    """Decides what each row of one file is, and refuses a file that takes too much work."""

    def __init__(self, table: reader.Table) -> None:
        self._table = table
        self._tried = self._set_up_size = 0
        self._valid: dict[str, bool] = {}

    def classify(self, text: str) -> list[Entry]:
        """Return an entry for each row, or several for a row whose lines have run together."""
        entries = list(self._entries([*rows_of(text)]))
        _set_bare_numbers_aside(entries)
        return entries

    def _entries(self, rows: list[Row]) -> Iterator[Entry]:
        fenced = _fenced(rows)
        _check_limits([row for row in compress(rows, fenced) if not _SILENT.match(row.text)])
        for row, may_be_program in zip(rows, fenced, strict=True):
            if _SILENT.match(row.text):
                yield Entry(row, Kind.SILENT)
            elif not may_be_program:
                yield Entry(row, Kind.PROSE)
            else:
                yield from self._cut_apart(row) or [self._entry(row)]

    def is_basic(self, text: str) -> bool:
        """Say whether it is a numbered line with no mistake in it."""
        return len(text) <= 2 * LONGEST_LINE and any(map(self._is_good_line, rows_of(text)))

    def set_strays_aside(self, entries: list[Entry]) -> bool:
        """On a web page, take bad BASIC that stands apart from the listing for prose.

        Return whether there is a listing at all.
        """
        lines = [it for it in entries if it.kind is Kind.LINE and not it.is_bare_number]
        good = [at for at, entry in enumerate(lines) if self._is_good_line(entry.row)]
        for start, end in pairwise([-1, *good, len(lines)]):
            before = lines[start] if start >= 0 else None
            after = lines[end] if end < len(lines) else None
            for entry in lines[start + 1 : end]:
                if _continues(entry, before, after):
                    before = entry
                else:
                    entry.kind = Kind.PROSE
        _set_bare_numbers_aside(entries)
        return bool(good)

    def _entry(self, row: Row) -> Entry:
        if number := _line_number(row):
            return Entry(row, Kind.NUMBERED_PROSE if _is_prose(row) else Kind.LINE, number)
        if not _MAY_SET_UP.match(row.text) or len(row.text) > PROGRAM_SIZE:
            return Entry(row, Kind.SILENT if _SILENT.match(row.text) else Kind.PROSE)
        if foreign := foreign_characters(row):
            is_mistyped = not any(map(str.isalpha, foreign)) and self._has_no_words(row)
            return Entry(row, Kind.MISTYPED if is_mistyped else Kind.PROSE)
        starts, statements = zip(*statements_of(row.codes, self._table), strict=True)
        self._set_up_size += sum(_TOKENS_A_STATEMENT + len(it.tokens) for it in statements)
        if self._set_up_size > MOST_SET_UP_TOKENS:
            raise ListingError(
                tr("it has too many set-up lines, by row {row} of the file", row=row.file_line)
            )
        names = [it.name for it in statements]
        if names[-1] == "PRINT" and "POKE" in names:  # a glyph editor's, to show the glyph
            row = row.part(0, row.column(starts[-1]) - row.start)
            statements = statements[:-1]
        if any(it.name not in _SET_UP and not it.is_bad for it in statements):
            return Entry(row, Kind.PROSE)
        if statements[-1].is_bad:
            return Entry(row, Kind.MISTYPED if self._has_no_words(row) else Kind.PROSE)
        return Entry(row, Kind.SET_UP, is_new="NEW" in names)

    def _has_no_words(self, row: Row) -> bool:
        """Say whether the row looks like BASIC and not a sentence.

        `POKE #F00.1` is meant for BASIC, and `Let me see` and `[1] - [9]` are not.
        """
        kinds = [token.kind for token in self._table.scan(row.codes)]
        words = (reader.VARIABLE, reader.VARIABLE) in pairwise(kinds)
        return reader.NUMBER in kinds and not words and (kinds[0] != "[" or "=" in kinds)

    def _cut_apart(self, row: Row) -> list[Entry]:
        """Return an entry for each line that has run together in the row, or else nothing."""
        if not _NUMBERED.match(row.text) or row.is_exact or len(row.text) > _LONGEST_RUN_ON:
            return []
        cut, last = self._best_cut(row), None
        for command in [*_LAST_COMMAND.finditer(row.text)][::-1][:_MOST_LAST_COMMANDS]:
            other = self._best_cut(row.part(0, command.start()))
            if other and (not cut or len(other.starts) > len(cut.starts)):
                cut, last = other, command
        if cut is None:
            return []
        lines = row.part(0, last.start()) if last else row
        entries = [self._entry(_piece(lines, *span)) for span in pairwise(cut.starts)]
        entries[0].remarks += _remarks_on(row, cut)
        if last:
            entries.append(self._entry(row.part(*last.span())))
            if (output := row.part(last.end(), len(row.text))).text:
                entries.append(Entry(output, Kind.PROSE))
        return entries

    def _best_cut(self, row: Row) -> Cut | None:
        return cut_run_on(row.text, lambda start, end: self._is_valid(_piece(row, start, end)))

    def _is_valid(self, row: Row) -> bool:
        if row.text not in self._valid:
            self._spend(row)
            self._valid[row.text] = self._is_good_line(row)
        return self._valid[row.text]

    def _is_good_line(self, row: Row) -> bool:
        if not _line_number(row) or len(row.text) > 2 * LONGEST_LINE:
            return False
        text = row.codes[text_offset(row) :]
        if not text or _is_prose(row):
            return False
        return not any(it.is_bad for _, it in statements_of(text, self._table))

    def _spend(self, row: Row) -> None:
        self._tried += len(row.text)
        if self._tried > _MOST_TRIED_CHARACTERS:
            raise ListingError(
                tr(
                    "row {row} of the file is too long and tangled to be cut into lines",
                    row=row.file_line,
                )
            )


def _set_bare_numbers_aside(entries: list[Entry]) -> None:
    """Take a bare number for output or a page's number, unless it stands among program lines.

    It does if it comes straight after one, or after a blank row and before a higher line.
    """
    is_in_program = False
    for before, entry, after in zip([None, *entries], entries, [*entries[1:], None], strict=False):
        if entry.is_bare_number:
            leads = after is not None and after.kind is Kind.LINE and after.number > entry.number
            opens = leads and (is_in_program or entry.touches(after))
            if not (is_in_program if entry.touches(before) else opens):
                entry.kind = Kind.PROSE
        if entry.kind not in (Kind.SILENT, Kind.SET_UP):
            is_in_program = entry.kind is Kind.LINE


def _continues(entry: Entry, before: Entry | None, after: Entry | None) -> bool:
    if not before and not after:  # with no good line to go by, only its look can tell
        return not _LIKE_WORDS.search(FREE_TEXT.sub("", entry.row.text))
    if (before and entry.number <= before.number) or (after and entry.number >= after.number):
        return False
    gaps = [abs(it.row.file_line - entry.row.file_line) for it in (before, after) if it]
    return len(gaps) == 2 or gaps[0] <= 1


def _piece(row: Row, start: int, end: int) -> Row:
    return row.part(start, end - (end < len(row.text)))  # less the space that joined them


def _remarks_on(row: Row, cut: Cut) -> Iterator[Remark]:
    count = len(cut.starts) - 1
    text = tr("{count} lines that ran together were cut apart", count=count)
    yield Remark(text, Gravity.INFORMATION, row.file_line)
    if cut.tie_at is not None:
        text = tr(
            "it can be cut in two ways at column {column}, near '{near}': check the LIST",
            column=row.start + cut.tie_at + 1,
            near=printable(row.text[cut.tie_at : cut.tie_at + 20]),
        )
        yield Remark(text, Gravity.WARNING, row.file_line)
