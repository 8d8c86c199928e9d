"""Makes the board's 1024 bytes for a choice of loops: shrunk BASIC, and then the code."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from ...basic.keywords import PLAIN_JUMPS
from ...basic.outline import THE_END
from ...basic.own_text import TextUse, follower_of, use_of_text
from ...basic.program import END_MARK, LONGEST_LINE, labels_of
from ...basic.reader import table_of
from ...board import Board
from ...board.image import (
    LARGEST_LINE_NUMBER,
    LONGEST_STORED_TEXT,
    Charges,
    encode_line,
    image_of,
    lines_of,
)
from ...board.memory import DIRECT_LINE, END, PROGRAM, PROGRAM_SIZE
from ...files.listing import Listing
from ...wording import tr
from ..debug.rewind import finished
from ..shrinking import shrinking
from ..shrinking.dependence import dependence_of
from ..shrinking.flow import Lines
from ..shrinking.meaning import Reader
from .assembler import TooFar
from .expressions import TooDeep
from .loops import Loop, Obstacle
from .rewriting import NoRoom, Remainder
from .translating import Translation

_LATER_MEMORY = range(DIRECT_LINE, END)


class Build(NamedTuple):
    """Holds a compiled image, the sizes of its parts, and where to compare it with the source."""

    image: bytes
    text_size: int
    code_size: int
    loop_sizes: list[int]
    stations: dict[int, int]  # statements that both versions reach equally often: source to copy
    charges: Charges

    @property
    def size(self) -> int:
        return self.text_size + self.code_size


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
        except TooDeep as error:
            return Obstacle(error.args[0], tr("its brackets nest too deeply"))
        return None

    def building(
        self, loops: Sequence[Loop], room: int = PROGRAM_SIZE
    ) -> Generator[None, None, Build]:
        """Make a build with those loops compiled, in which the source's bytes past `room` stay.

        Its size may exceed `room`. NoRoom is raised if it cannot be made at all.
        """
        translation = Translation(self.outline, loops)
        try:
            translation.link(lambda _: LARGEST_LINE_NUMBER)
        except TooFar as error:
            raise NoRoom from error
        remainder = Remainder(self.outline, loops, translation.exits, bool(self._needs.on_numbers))
        shrunk = yield from self._shrinking(remainder.lines)
        shrunk, numbers = remainder.without_index(shrunk, self._table)
        code = translation.link(numbers.__getitem__)

        def text_for(address: int) -> bytes:
            lines = remainder.with_calls(shrunk, self._table, address, code.offsets)
            if any(len(b"%d%s" % it) > LONGEST_LINE for it in lines.items()):
                raise NoRoom
            return b"".join(encode_line(*it) for it in lines.items()) + END_MARK

        text = text_for(PROGRAM + len(text_for(PROGRAM)))  # any such address has four digits
        rest = self._image[room:] if len(self._image) == PROGRAM_SIZE else b""
        image = (text + code.content).ljust(PROGRAM_SIZE - len(rest), b"\0") + rest
        starts = {line.number: line.start for line in lines_of(image)}
        stations = {it: starts[numbers[it]] for it in self._stations(loops, remainder)}
        charges = self._charges(translation.instructions, loops)
        return Build(image, len(text), len(code.content), code.sizes, stations, charges)

    def _charges(self, instructions: dict[int, int], loops: Sequence[Loop]) -> Charges:
        """Name the statements by their text. A loop's FOR keeps its cost, for the call of USR."""
        outline, opening = self.outline, {it.head for it in loops if it.nexts}
        counts = {it: count for it, count in instructions.items() if it not in opening}
        counts |= {it: 0 for it in sorted(outline.idle) if outline.statement_from(it) in counts}
        return {outline.line_of(it).name_of(it): max(count, 1) for it, count in counts.items()}

    def _shrinking(self, lines: Lines) -> Generator[None, None, Lines]:
        if any(len(text) > LONGEST_STORED_TEXT for text in lines.values()):
            raise NoRoom
        listing, use = Listing(image_of(lines.items())), TextUse(lines=self.use.lines)
        result = yield from shrinking(listing, self._board, checks=False, use=use)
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
