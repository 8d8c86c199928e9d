"""Life patterns: RLE, plaintext `.cells`, Life 1.05 and 1.06, and rows of O with dots."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

from ..board.screen import FULL_HEIGHT, FULL_WIDTH
from ..wording import tr
from .characters import printable
from .reading import ListingError
from .rows import Row, rows_of

_HEADER = re.compile(r"x *= *\d+ *, *y *= *\d+(?: *, *rule *= *(.*))?", re.IGNORECASE)
_RULE_COMMENT = re.compile(r"#[rR] +(\S*/\S*)")
_BLOCK = re.compile(r"#P(?: +(-?[0-9]{1,12}) +(-?[0-9]{1,12}))?$")
_CELL = re.compile(r"(-?[0-9]{1,12}) +(-?[0-9]{1,12})$")
_RUN = re.compile(r"([0-9]{0,12})(.)", re.DOTALL)
_CONWAY = re.compile(r"(B3/?S(23|32)|S(23|32)/?B3|(23|32)/3|LIFE(HISTORY)?|CONWAY)(:T32,24)?")
_STRAY = re.compile("[^Oo*.･・ ]")
_ALIVE = re.compile("[Oo*]+")
_OTHER_FORMATS = {"[M2]": "Macrocell", "#MCell": "MCell"}  # by how they start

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


def built_in_patterns() -> dict[str, Pattern]:
    folder = files(__package__) / "life"
    found = {it.name.removesuffix(".rle"): it.read_text("ascii") for it in folder.iterdir()}
    return {name: parse_pattern(found[name]) for name in sorted(found)}


def parse_pattern(content: str) -> Pattern:
    all_rows = list(rows_of(content))
    for mark, kind in _OTHER_FORMATS.items():
        if all_rows and all_rows[0].text.startswith(mark):
            raise ListingError(tr("its format is {kind}: save it as RLE", kind=kind))
    rows = [row for row in all_rows if not row.text.startswith(("#", "!"))]
    for row in all_rows:
        stated = _HEADER.match(row.text) or _RULE_COMMENT.match(row.text)
        if stated and stated[1] and not _CONWAY.fullmatch(stated[1].upper().replace(" ", "")):
            raise ListingError(
                tr("its rule is {rule}, and Life's is B3/S23", rule=printable(stated[1][:40]))
            )
    if all_rows and all_rows[0].text.startswith("#Life 1.06"):
        return _cropped([_listed_cell(row) for row in rows])
    if rows and _HEADER.match(rows[0].text):
        return _cropped(list(_rle_runs(rows[1:], "HISTORY" in rows[0].text.upper())))
    if any("$" in row.text or row.text.endswith("!") for row in rows):
        return _cropped(list(_rle_runs(rows)))
    return _cropped(list(_plain_runs(all_rows)))


def _rle_runs(rows: list[Row], is_history: bool = False) -> Iterator[_Run]:
    """In LifeHistory the odd states live, and the even ones mark where cells have been."""
    alive, dead = ("oACE", "b.BDF") if is_history else ("oOA", "bB.")
    x = y = 0
    for digits, tag in _RUN.findall(re.sub(r"\s", "", "".join(row.text for row in rows))):
        count = int(digits or 1)
        if tag == "!":
            return
        if tag == "$":
            x, y = 0, y + count
            continue
        if tag not in alive + dead:
            raise ListingError(
                tr("'{text}' has no meaning in a two-state RLE pattern", text=_visible(tag))
            )
        if tag in alive and count:
            yield x, y, count
        x += count


def _plain_runs(rows: list[Row]) -> Iterator[_Run]:
    """An empty line is a row of dead cells, a comment is no row at all, and #P moves on."""
    left = shift = 0
    for row in rows:
        if block := _BLOCK.match(row.text):
            left, shift = int(block[1] or 0), int(block[2] or 0) - row.file_line
        elif row.text.startswith("#P"):
            raise ListingError(
                tr("row {row} of the file is not #P with an x and a y", row=row.file_line)
            )
        if row.text.startswith(("#", "!")):
            shift -= 1
            continue
        if stray := _STRAY.search(row.text):
            raise ListingError(
                tr(
                    "row {row} of the file has '{text}'; a pattern is rows of O and ., or RLE",
                    row=row.file_line,
                    text=_visible(stray[0]),
                )
            )
        for run in _ALIVE.finditer(row.whole):
            yield left + run.start(), row.file_line + shift, len(run[0])


def _visible(character: str) -> str:
    return character if character.isprintable() else f"U+{ord(character):04X}"


def _listed_cell(row: Row) -> _Run:
    if not (cell := _CELL.match(row.text)):
        raise ListingError(tr("row {row} of the file is not a cell's x and y", row=row.file_line))
    return int(cell[1]), int(cell[2]), 1


def _cropped(runs: list[_Run]) -> Pattern:
    """The size is checked on the runs, since one run may claim a billion cells."""
    if not runs:
        raise ListingError(tr("it has no live cells"))
    left, top = min(x for x, _, _ in runs), min(y for _, y, _ in runs)
    width = max(x + length for x, _, length in runs) - left
    height = max(y for _, y, _ in runs) + 1 - top
    if width > FULL_WIDTH or height > FULL_HEIGHT:
        raise ListingError(
            tr(
                "the pattern is {width}x{height}, and the screen is 32x24",
                width=width,
                height=height,
            )
        )
    cells = frozenset((x + n - left, y - top) for x, y, length in runs for n in range(length))
    return Pattern(cells, width, height)
