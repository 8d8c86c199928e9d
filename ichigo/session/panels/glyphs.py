"""Draws the glyphs #E0-#FF. Each change is on the screen at once, and in a POKE of the program."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ...basic.program import LONGEST_LINE
from ...board.image import lines_of
from ...files.glyphs import CODES, SIDE, Dots, cut_into_glyphs, line_for, poke_of
from ...files.life_listing import Cells
from ...files.reading import ListingError
from ...wording import tr
from ..document import Document
from ..input.graphics import how_to_type
from ..notes import Notes
from ..runner import Runner
from ..undo import Undo
from .grid import Grid


class Glyphs(NamedTuple):
    chosen: int
    cells: Cells
    shapes: bytes  # the rows of all 32
    words: list[str]


class GlyphPanel(Grid):
    columns = rows = SIDE

    def __init__(self, runner: Runner, document: Document, undo: Undo, notes: Notes) -> None:
        super().__init__(undo)
        self._runner = runner
        self._document = document
        self._notes = notes
        self.chosen = CODES[0]

    def show(self) -> Glyphs:
        poke = poke_of(self.chosen, lines_of(self._document.image))
        where = tr("Drawing adds a POKE line to the program.")
        if poke:
            where = tr("Line {number} sets it.", number=poke.line.number)
        shapes = b"".join(map(self._shape_of, CODES))
        return Glyphs(self.chosen, self.cells(), shapes, [how_to_type(self.chosen), where])

    def choose(self, code: int) -> None:
        self.chosen = code

    def cells(self) -> Cells:
        shape = self._shape_of(self.chosen)
        return {(x, y) for x in range(SIDE) for y in range(SIDE) if shape[y] << x & 0x80}

    def set(self, cells: Cells, _typed: str = "") -> None:
        shape = bytes(sum(0x80 >> x for x, row in cells if row == y) for y in range(SIDE))
        self._write(self.chosen, shape)

    def take_picture(self, read: Callable[[], Dots]) -> None:
        """Cut it into glyphs, from the chosen one on if there are enough of those."""
        try:
            shapes = cut_into_glyphs(read())
        except ListingError as error:
            self._notes.warn(str(error))
            return
        self.chosen = min(self.chosen, CODES.stop - len(shapes))
        for code, shape in enumerate(shapes, self.chosen):
            if not self._write(code, shape):
                return
        last = self.chosen + len(shapes) - 1
        self._notes.tell(
            tr("The picture is now glyphs {first} to {last}.", first=self.chosen, last=last)
        )

    def follow(self, move: Callable[[], None]) -> None:
        """Undo or redo, and show on the screen what that does to the program's glyphs."""
        before, record = _shapes_in(self._document.image), self._document.record
        move()
        after, font = _shapes_in(self._document.image), self._runner.machine.look.font
        for code in CODES if record is self._document.record else ():
            if before.get(code) != after.get(code):
                shape = after.get(code) or font[SIDE * code : SIDE * (code + 1)]
                self._runner.machine.poke(SIDE * code, shape)

    def _shape_of(self, code: int) -> bytes:
        """The program's own comes first, since it may not have been run yet."""
        own = _shapes_in(self._document.image).get(code)
        return own or self._runner.machine.peek(SIDE * code, SIDE)

    def _write(self, code: int, shape: bytes) -> bool:
        machine = self._runner.machine
        try:
            number, text = line_for(code, shape, machine.look.program.lines)
            if len(b"%d %s" % (number, text)) > LONGEST_LINE:
                raise ListingError(tr("a line can have 200 characters"))
            self._document.revise(machine.with_lines([(number, text)]))
        except ListingError as error:
            self._notes.warn(str(error))
            return False
        machine.poke(SIDE * code, shape)
        return True


@lru_cache(maxsize=2)
def _shapes_in(image: bytes) -> dict[int, bytes]:
    lines = [line for line in lines_of(image) if b"POKE" in line.text.upper()]
    return {code: poke.rows for code in CODES if (poke := poke_of(code, lines))}
