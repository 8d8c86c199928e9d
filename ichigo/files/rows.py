"""The rows of a listing's file, as codes that remember where they came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ..wording import tr
from .characters import codes_of, exact, plain_forms, printable
from .reading import ListingError

MOST_ROWS = 50_000
_LINE_BREAK = re.compile("\r\n|\n\r(?!\n)|\r|\n")
_DOS_END_MARK = "\x1a"
_SPACES = " \t"
# Strings, labels and comments.
FREE_TEXT = re.compile(r"(\"[^\"]*\"?|@[^:' \t]*|(?:'|R *E *M).*)", re.IGNORECASE | re.DOTALL)
_LOOKALIKE = re.compile("[\tー×÷]")
_OPERATORS = str.maketrans("\tー×÷", " -*/")
EXACT_SPACE = exact(ord(" "))
_EXACT_START = re.compile(f"[0-9]+{EXACT_SPACE}")


@dataclass(frozen=True)
class Row:
    file_line: int
    whole: str  # the file's line
    start: int
    end: int

    @cached_property
    def text(self) -> str:
        text = self.whole[self.start : self.end]
        if not _LOOKALIKE.search(text):
            return text
        pieces = FREE_TEXT.split(text)
        pieces[::2] = [piece.translate(_OPERATORS) for piece in pieces[::2]]
        return "".join(pieces)

    @cached_property
    def codes(self) -> bytes:
        return self.text.encode() if self.text.isascii() else b"".join(map(codes_of, self.text))

    @property
    def is_exact(self) -> bool:
        """Whether we wrote it for a line that typing cannot give. It is stored as it stands."""
        return bool(_EXACT_START.match(self.text))

    @property
    def dropped(self) -> str:
        """The characters that have no code."""
        return "".join(it for it in self.text if not codes_of(it))

    def column(self, offset: int) -> int:
        """Where in the file's line the code at that offset stands, counted from 0."""
        for index, character in enumerate(self.text):
            offset -= len(codes_of(character))
            if offset < 0:
                return self.start + index
        return self.end

    def part(self, start: int, end: int) -> "Row":
        """The row that holds those characters of this one's text."""
        return _trimmed(self.file_line, self.whole, self.start + start, self.start + end)

    def display(self) -> str:
        """The file's line, safe to print, with the same number of characters."""
        return printable(self.whole.replace("\t", " "))


def _trimmed(file_line: int, whole: str, start: int, end: int) -> Row:
    text = whole[start:end]
    start += len(text) - len(text.lstrip(_SPACES))
    if text.count('"') % 2 == 0:  # otherwise the spaces are the end of a string
        end -= len(text) - len(text.rstrip(_SPACES))
    return Row(file_line, whole, start, max(start, end))


def rows_of(text: str) -> Iterator[Row]:
    """Yield the rows that are not blank. `splitlines` and `strip` would eat the board's codes."""
    lines = _LINE_BREAK.split(plain_forms(text).removesuffix(_DOS_END_MARK))
    if len(lines) > MOST_ROWS:
        raise ListingError(
            tr("it has {count:,} lines; the limit is {most:,}", count=len(lines), most=MOST_ROWS)
        )
    for number, line in enumerate(lines, 1):
        if line.strip(_SPACES):
            yield _trimmed(number, line, 0, len(line))
