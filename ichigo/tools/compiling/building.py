"""Makes the board's 1024 bytes for a choice of loops: shrunk BASIC, and then the code."""

from collections.abc import Sequence
from typing import NamedTuple

from ...basic.keywords import PLAIN_JUMPS
from ...basic.outline import THE_END, Outline
from ...basic.program import END_MARK, LONGEST_LINE, labels_of
from ...basic.reader import table_of
from ...board import Board
from ...board.image import LONGEST_STORED_TEXT, encode_line, image_of, lines_of
from ...board.memory import PROGRAM, PROGRAM_SIZE
from ...files.listing import Listing
from ...wording import tr
from ..debug.rewind import finished
from ..shrinking import shrinking
from ..shrinking.dependence import dependence_of
from ..shrinking.flow import Lines
from ..shrinking.meaning import Reader
from .assembler import TooFar
from .loops import Loop, Obstacle
from .rewriting import Draft, NoRoom
from .translating import Translation, Untranslatable


class Build(NamedTuple):
    """Holds a compiled image, the sizes of its parts, and where to compare it with the source."""

    image: bytes
    text_size: int
    code_size: int
    loop_sizes: list[int]
    stations: dict[int, int]  # statements that both versions reach equally often: source to copy


class Builder:
    """Builds images of one program, each with a choice of its loops turned into machine code."""

    def __init__(self, image: bytes, board: Board) -> None:
        self._image, self._board, self._table = image, board, table_of(board.firmware)
        self.outline = Outline(image, self._table)
        stored = self.outline.lines
        reader = Reader(self._table, labels_of(stored))
        lines = {line.number: line.text for line in stored}
        self.needs = finished(dependence_of(image, lines, board.firmware, reader))

    def obstacle_to(self, loop: Loop) -> Obstacle | None:
        """Return the statement that keeps a loop in BASIC, if any does."""
        if loop.obstacle:
            return loop.obstacle
        for address in sorted(loop.addresses):
            line = self.outline.line_of(address)
            if why := self.needs.fixed_lines.get(line.number):
                return Obstacle(address, tr("its line must stay as it is, since {why}", why=why))
            if any(it.kind == "LINE()" for it in self._table.scan(line.text)):
                return Obstacle(address, tr("its line uses LINE()"))
        try:
            Translation(self.outline, [loop])
        except Untranslatable as error:
            return Obstacle(error.address, tr("its brackets nest too deeply"))
        return None

    def build(self, loops: Sequence[Loop], room: int = PROGRAM_SIZE) -> Build:
        """Return a build with those loops compiled, or raise NoRoom if it exceeds `room` bytes.

        The source's bytes past `room` stay as they are.
        """
        translation = Translation(self.outline, loops)
        try:
            least = len(translation.link(lambda _: 1).content)
        except TooFar as error:
            raise NoRoom from error
        if least > room:
            raise NoRoom
        draft = Draft(self.outline, loops, translation.exits, bool(self.needs.on_numbers))
        shrunk, numbers = draft.without_index(self._shrunk(draft.lines), self._table)
        code = translation.link(numbers.__getitem__)

        def text_for(address: int) -> bytes:
            lines = draft.with_calls(shrunk, self._table, address, code.offsets)
            if any(len(b"%d%s" % it) > LONGEST_LINE for it in lines.items()):
                raise NoRoom
            return b"".join(encode_line(*it) for it in lines.items()) + END_MARK

        text = text_for(PROGRAM + len(text_for(PROGRAM)))  # any such address has four digits
        if len(text + code.content) > room:
            raise NoRoom
        rest = self._image[room:] if len(self._image) == PROGRAM_SIZE else b""
        image = (text + code.content).ljust(PROGRAM_SIZE - len(rest), b"\0") + rest
        starts = {line.number: line.start for line in lines_of(image)}
        stations = {it: starts[numbers[it]] for it in self._stations(loops, draft)}
        return Build(image, len(text), len(code.content), code.sizes, stations)

    def _shrunk(self, lines: Lines) -> Lines:
        if any(len(text) > LONGEST_STORED_TEXT for text in lines.values()):
            raise NoRoom
        result = finished(shrinking(Listing(image_of(lines.items())), self._board, checks=False))
        return {line.number: line.text for line in lines_of(result.listing.image)}

    def _stations(self, loops: Sequence[Loop], draft: Draft) -> list[int]:
        """Return the ways out whose statement stands once in the BASIC, and in no code."""
        ways = [way for loop in loops for own in loop.ways.values() for way in own]
        inside = {way.address for way in ways if not isinstance(way, int)}
        return [
            it
            for it in {way for way in ways if isinstance(way, int)} - inside - {THE_END}
            if draft.copies[it] == 1 and self.outline.statement(it).name not in PLAIN_JUMPS
        ]
