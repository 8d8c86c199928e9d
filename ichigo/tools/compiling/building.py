"""Makes the board's 1024 bytes for a choice of loops: shrunk BASIC, and then the code."""

from collections.abc import Sequence
from typing import NamedTuple

from ...basic.keywords import PLAIN_JUMPS
from ...basic.outline import THE_END
from ...basic.own_text import TextUse, follower_of, use_of_text
from ...basic.program import END_MARK, LONGEST_LINE, labels_of
from ...basic.reader import table_of
from ...board import Board
from ...board.image import LONGEST_STORED_TEXT, encode_line, image_of, lines_of
from ...board.memory import DIRECT_LINE, END, PROGRAM, PROGRAM_SIZE
from ...files.listing import Listing
from ...wording import tr
from ..debug.rewind import finished
from ..shrinking import shrinking
from ..shrinking.dependence import dependence_of
from ..shrinking.flow import Lines
from ..shrinking.meaning import Reader
from .assembler import TooFar
from .loops import Loop, Obstacle
from .rewriting import NoRoom, Remainder
from .translating import Translation, Untranslatable

_LATER_MEMORY = range(DIRECT_LINE, END)


class Build(NamedTuple):
    """Holds a compiled image, the sizes of its parts, and where to compare it with the source."""

    image: bytes
    text_size: int
    code_size: int
    loop_sizes: list[int]
    stations: dict[int, int]  # statements that both versions reach equally often: source to copy


class Builder:
    """Builds images of one program, each with a choice of its loops turned into machine code."""

    def __init__(self, listing: Listing, board: Board) -> None:
        self._image, self._board, self._table = listing.image, board, table_of(board.firmware)
        self._follower = follower_of(listing.image, self._table, listing.pokes)
        self.outline, self.use = self._follower.outline, use_of_text(self._follower)
        reader = Reader(self._table, labels_of(self.outline.lines))
        lines = {line.number: line.text for line in self.outline.lines}
        self._needs = finished(dependence_of(self._image, lines, board.firmware, reader, self.use))

    @property
    def refusal(self) -> str:
        """The reason why no code may follow the program's text, if there is one."""
        past = tr("the program may read on past its end from a string's address")
        return self._needs.on_text or (past if self.use.passes_the_end else "")

    def obstacle_to(self, loop: Loop) -> Obstacle | None:
        """Return the statement that keeps a loop in BASIC, if any does."""
        if loop.obstacle:
            return loop.obstacle
        for address in sorted(loop.addresses):
            line = self.outline.line_of(address)
            if why := self._needs.fixed_lines.get(line.number):
                return Obstacle(address, tr("its line must stay as it is, since {why}", why=why))
            if any(it.kind == "LINE()" for it in self._table.scan(line.text)):
                return Obstacle(address, tr("its line uses LINE()"))
            reaches = self._follower.reaches_of(address)
            if any(not it.origin.string_end and it.span.overlaps(_LATER_MEMORY) for it in reaches):
                return Obstacle(address, tr("a 1.2.3 board has no memory above #1081"))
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
        remainder = Remainder(self.outline, loops, translation.exits, bool(self._needs.on_numbers))
        shrunk, numbers = remainder.without_index(self._shrunk(remainder.lines), self._table)
        code = translation.link(numbers.__getitem__)

        def text_for(address: int) -> bytes:
            lines = remainder.with_calls(shrunk, self._table, address, code.offsets)
            if any(len(b"%d%s" % it) > LONGEST_LINE for it in lines.items()):
                raise NoRoom
            return b"".join(encode_line(*it) for it in lines.items()) + END_MARK

        text = text_for(PROGRAM + len(text_for(PROGRAM)))  # any such address has four digits
        if len(text + code.content) > room:
            raise NoRoom
        rest = self._image[room:] if len(self._image) == PROGRAM_SIZE else b""
        image = (text + code.content).ljust(PROGRAM_SIZE - len(rest), b"\0") + rest
        starts = {line.number: line.start for line in lines_of(image)}
        stations = {it: starts[numbers[it]] for it in self._stations(loops, remainder)}
        return Build(image, len(text), len(code.content), code.sizes, stations)

    def _shrunk(self, lines: Lines) -> Lines:
        if any(len(text) > LONGEST_STORED_TEXT for text in lines.values()):
            raise NoRoom
        listing, use = Listing(image_of(lines.items())), TextUse(lines=self.use.lines)
        result = finished(shrinking(listing, self._board, checks=False, use=use))
        return {line.number: line.text for line in lines_of(result.listing.image)}

    def _stations(self, loops: Sequence[Loop], remainder: Remainder) -> list[int]:
        """Return the ways out whose statement stands once in the BASIC, and in no code."""
        ways = [way for loop in loops for own in loop.ways.values() for way in own]
        inside = {way.address for way in ways if not isinstance(way, int)}
        return [
            it
            for it in {way for way in ways if isinstance(way, int)} - inside - {THE_END}
            if remainder.copies[it] == 1 and self.outline.statement(it).name not in PLAIN_JUMPS
        ]
