"""Draws the glyphs #E0-#FF. Each change is on the screen at once, and in a POKE of the program."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ...basic.own_text import reach_into_text
from ...board.image import lines_of, used_size
from ...board.memory import ARRAY, PCG
from ...files.editing import with_lines
from ...files.glyph_clashes import other_user_of
from ...files.glyph_lines import GlyphPoke, Lines, first_used, poke_of, with_glyph
from ...files.glyphs import CODES, SIDE, Dots, cut_into_glyphs
from ...files.life_listing import Cells
from ...files.reading import ListingError
from ...machine import Happening
from ...wording import tr
from ..document import Document, Record
from ..input.graphics import how_to_type
from ..notes import Notes
from ..runner import Runner
from ..undo import Undo
from .grid import Grid


class Glyphs(NamedTuple):
    """What the Draw tab shows: the chosen glyph's dots, all the glyphs, and some words."""

    chosen: int
    cells: Cells
    shapes: bytes  # the rows of all 32
    words: list[str]


class GlyphPanel(Grid):
    """The Draw tab, whose grid edits one glyph at a time."""

    columns = rows = SIDE

    def __init__(self, runner: Runner, document: Document, undo: Undo, notes: Notes) -> None:
        super().__init__(undo)
        self._runner = runner
        self._document = document
        self._notes = notes
        self._choice: tuple[Record, int] | None = None
        self._left_over = b""  # the glyphs as the last program left them
        runner.listen(self._note_leftovers)

    @property
    def chosen(self) -> int:
        """The glyph in the grid. Until one is chosen for this program, it is one that it uses."""
        if self._choice and self._choice[0] is self._document.record:
            return self._choice[1]
        return _first_used(self._document.image)

    def show(self) -> Glyphs:
        where = tr("Drawing adds a POKE to the program.")
        if poke := _pokes_in(self._document.image).get(self.chosen):
            where = tr("Line {number} sets it.", number=poke.place[0])
        shapes = b"".join(map(self._shape_of, CODES))
        return Glyphs(self.chosen, self.cells(), shapes, [how_to_type(self.chosen), where])

    def choose(self, code: int) -> None:
        self._choice = self._document.record, code

    def cells(self) -> Cells:
        shape = self._shape_of(self.chosen)
        return {(x, y) for x in range(SIDE) for y in range(SIDE) if shape[y] << x & 0x80}

    def set(self, cells: Cells, _typed: str = "") -> None:
        """Give the chosen glyph those dots, on the screen and in the program."""
        shape = bytes(sum(0x80 >> x for x, row in cells if row == y) for y in range(SIDE))
        self._write(self.chosen, [shape])

    def take_picture(self, read: Callable[[], Dots]) -> None:
        """Cut a picture into glyphs, from the chosen one on if there are enough of those."""
        try:
            shapes = cut_into_glyphs(read())
        except ListingError as error:
            self._notes.warn(str(error))
            return
        first = min(self.chosen, CODES.stop - len(shapes))
        if self._write(first, shapes):
            last = first + len(shapes) - 1
            self._notes.tell(
                tr("The picture is now glyphs {first} to {last}.", first=first, last=last)
            )

    def follow(self, move: Callable[[], None]) -> None:
        """Undo or redo, and show on the screen what that does to the program's glyphs."""
        before, record = _pokes_in(self._document.image), self._document.record
        move()
        after = _pokes_in(self._document.image)
        for code in before.keys() | after.keys() if record is self._document.record else ():
            shape = after[code].rows if code in after else self._built_in(code)
            if code not in before or before[code].rows != shape:
                self._runner.machine.poke(SIDE * code, shape)

    def _note_leftovers(self, happening: Happening) -> None:
        if happening is Happening.ABOUT_TO_GO:
            self._left_over = self._runner.machine.peek(PCG, ARRAY - PCG)

    def _built_in(self, code: int) -> bytes:
        return self._runner.machine.look.font[SIDE * code : SIDE * (code + 1)]

    def _shape_of(self, code: int) -> bytes:
        """Return a glyph's rows. The program's POKE comes first, since it may not have run yet."""
        if poke := _pokes_in(self._document.image).get(code):
            return poke.rows
        shape, at = self._runner.machine.peek(SIDE * code, SIDE), SIDE * code - PCG
        return self._built_in(code) if shape == self._left_over[at : at + SIDE] else shape

    def _write(self, first: int, shapes: list[bytes]) -> bool:
        """Give those shapes to the glyphs from that one on: to all of them, or to none."""
        machine, before = self._runner.machine, self._document.image
        old = lines = _lines_in(before)
        try:
            for code, shape in enumerate(shapes, first):
                lines = with_glyph(lines, code, shape)
            after = with_lines(before, lines.items() - old.items())
        except ListingError as error:
            self._notes.warn(str(error), lambda: self._document.image == before)
            return False
        self.choose(first)
        self._document.revise(after)
        machine.poke(SIDE * first, b"".join(shapes))
        if harm := next(self._harms_of(before, after, range(first, first + len(shapes))), ""):
            words = harm + tr(" Undo takes the drawing back.")
            document, record = self._document, self._document.record
            self._notes.warn(
                words,
                lambda: document.record is record and _lines_in(document.image) != old,
                "undo",
            )
        return True

    def _harms_of(self, before: bytes, after: bytes, codes: range) -> Iterator[str]:
        """Say what the program may have lost by the drawing of those glyphs."""
        table = self._runner.machine.look.table
        old, new = (used_size(lines_of(it)) for it in (before, after))
        if old != new and (reach := reach_into_text(before, table)):
            yield tr(
                "Drawing has moved the program's text, and line {line} uses an address inside it.",
                line=reach.line,
            )
        if line := other_user_of(codes, before, table, _pokes_in(before)):
            yield tr("Line {line} uses this glyph's memory too.", line=line)


def _lines_in(image: bytes) -> Lines:
    return {line.number: line.text for line in lines_of(image)}


@lru_cache(maxsize=2)
def _first_used(image: bytes) -> int:
    return first_used(_lines_in(image)) or CODES[0]


@lru_cache(maxsize=2)
def _pokes_in(image: bytes) -> dict[int, GlyphPoke]:
    lines = _lines_in(image)
    return {code: poke for code in CODES if (poke := poke_of(code, lines))}
