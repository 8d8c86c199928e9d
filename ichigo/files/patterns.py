"""Life patterns: RLE, plaintext `.cells`, and rows of O with dots."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..board.screen import FULL_HEIGHT, FULL_WIDTH
from .characters import printable
from .reading import ListingError, decode, naming, read_file
from .rows import Row, rows_of

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).with_name("life").glob("*.rle"))}

_HEADER = re.compile(r"x *= *\d+ *, *y *= *\d+(?: *, *rule *= *(.*))?", re.IGNORECASE)
_RULE_COMMENT = re.compile(r"#r +(\S*/\S*)")
_RUN = re.compile(r"([0-9]{0,12})(.)", re.DOTALL)
_CONWAY = re.compile(r"(B3/?S(23|32)|S(23|32)/?B3|(23|32)/3|LIFE|CONWAY)(:T32,24)?")
_STRAY = re.compile("[^Oo*.･・\xa5 ]")  # #A5 is ･ in Shift_JIS
_ALIVE = re.compile("[Oo*]+")

_Run = tuple[int, int, int]  # x, y and length of a row of live cells


@dataclass(frozen=True)
class Pattern:
    """Cropped to its live cells."""

    cells: frozenset[tuple[int, int]]
    width: int
    height: int

    def centred(self) -> set[tuple[int, int]]:
        left, top = (FULL_WIDTH - self.width) // 2, (FULL_HEIGHT + 1 - self.height) // 2
        return {(left + x, top + y) for x, y in self.cells}


def read_pattern(path: Path, encoding: str | None = None) -> Pattern:
    with naming(path):
        return parse_pattern(decode(read_file(path), encoding))


def parse_pattern(content: str | bytes) -> Pattern:
    all_rows = list(rows_of(content))
    rows = [row for row in all_rows if not row.text.startswith(("#", "!"))]
    for row in all_rows:
        stated = _HEADER.match(row.text) or _RULE_COMMENT.match(row.text)
        if stated and stated[1] and not _CONWAY.fullmatch(stated[1].upper().replace(" ", "")):
            raise ListingError(f"its rule is {printable(stated[1][:40])}, and Life's is B3/S23")
    if rows and _HEADER.match(rows[0].text):
        return _cropped(list(_rle_runs(rows[1:])))
    if any("$" in row.text or row.text.endswith("!") for row in rows):
        return _cropped(list(_rle_runs(rows)))
    return _cropped(list(_plain_runs(all_rows)))


def _rle_runs(rows: list[Row]) -> Iterator[_Run]:
    x = y = 0
    for digits, tag in _RUN.findall(re.sub(r"\s", "", "".join(row.text for row in rows))):
        count = int(digits or 1)
        if tag == "!":
            return
        if tag == "$":
            x, y = 0, y + count
            continue
        if tag not in "boBOA.":
            raise ListingError(f"'{printable(tag)}' has no meaning in a two-state RLE pattern")
        if tag in "oOA" and count:
            yield x, y, count
        x += count


def _plain_runs(rows: list[Row]) -> Iterator[_Run]:
    """An empty line is a row of dead cells, and a comment is no row at all."""
    comments = 0
    for row in rows:
        if row.text.startswith(("#", "!")):
            comments += 1
            continue
        if stray := _STRAY.search(row.text):
            raise ListingError(
                f"line {row.file_line} has '{printable(stray[0])}'; a pattern is rows of O and ., "
                "or RLE"
            )
        for run in _ALIVE.finditer(row.whole):
            yield run.start(), row.file_line - comments, len(run[0])


def _cropped(runs: list[_Run]) -> Pattern:
    """The size is checked on the runs, since one run may claim a billion cells."""
    if not runs:
        raise ListingError("it has no live cells")
    left, top = min(x for x, _, _ in runs), runs[0][1]
    width, height = max(x + length for x, _, length in runs) - left, runs[-1][1] + 1 - top
    if width > FULL_WIDTH or height > FULL_HEIGHT:
        raise ListingError(
            f"the pattern is {width}x{height}, and the screen is {FULL_WIDTH}x{FULL_HEIGHT}"
        )
    cells = frozenset((x + n - left, y - top) for x, y, length in runs for n in range(length))
    return Pattern(cells, width, height)
