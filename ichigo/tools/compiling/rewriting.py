"""Writes the BASIC that stays: a call in place of each loop, and a line for each way back.

The shrinker may renumber lines only if it knows every jump. So the text that it is given has a
stand-in for each call, and ends with a GOSUB to each way back, which tells us the new numbers.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from ...basic.errors import Error
from ...basic.lint import statements_of
from ...basic.outline import THE_END, Outline, closure
from ...basic.reader import Table, label_at
from ...basic.syntax import Number, nodes_in
from ...board.image import LARGEST_LINE_NUMBER
from ..shrinking.flow import Lines
from .expressions import constant_of
from .loops import Loop
from .translating import PAUSED, Exit

# Each fails with that error, whatever the variables hold, and changes none of them.
_FAILING: dict[Exit, bytes] = {
    Error.INDEX.name: b"[-1]=0",
    Error.DIVIDE_BY_ZERO.name: b"?1/0",
    Error.ILLEGAL_ARGUMENT.name: b"FORA=ATO~ASTEPA|1",
}
# Our own lines come after this one, where a computed jump that has missed is unlikely to land.
_OUT_OF_THE_WAY = 29_170


class NoRoom(Exception):
    """Says that the board has too few bytes, or too few line numbers, for these loops."""


class _Piece(NamedTuple):
    """Holds what BASIC may run of one line, from one of its statements on."""

    text: bytes
    addresses: list[int]
    falls_off: bool  # it may go on to the next line
    leads_to: list[int]


class Remainder:
    """Holds the program's BASIC with a stand-in for each call of machine code.

    Loops are numbered from 0. The number after the last stands for the call that resumes a loop.
    """

    def __init__(
        self, outline: Outline, loops: Sequence[Loop], exits: Sequence[Exit], keeps_lines: bool
    ) -> None:
        """Lay out the lines. `keeps_lines` says that the program may jump to any line."""
        self._outline, self._loops, self._exits = outline, loops, exits
        self._keeps_lines = keeps_lines
        self._heads = {loop.head: number for number, loop in enumerate(loops)}
        self._touched = {outline.line_of(it) for loop in loops for it in loop.addresses}
        nodes = nodes_in(*(node for it in outline.statements.values() for node in it.arguments))
        numbers = set(map(constant_of, nodes))
        self._mark = next(it for it in count(12345) if it not in numbers)
        self._pieces = self._live_pieces()
        self.copies = Counter(it for piece in self._pieces.values() for it in piece.addresses)
        self.lines: Lines = {}
        self._numbers: dict[Exit, int] = {}
        self._lay_out()

    def _stand_in(self, number: int) -> bytes:
        return b"PWM%d,%d,%d" % (self._mark, self._mark, number)

    def _live_pieces(self) -> dict[int, _Piece]:
        outline, piece = self._outline, cache(self._piece)
        kept = (it for it in outline.lines if self._keeps_lines or it not in self._touched)
        # A comment in the middle of a loop must keep none of the loop in BASIC.
        firsts = (at for it in kept if it.start <= (at := outline.first_statement_of(it)) < it.end)
        waiting = [outline.start, *firsts, *(it for it in self._exits if isinstance(it, int))]
        return {it: piece(it) for it in closure(waiting, lambda it: piece(it).leads_to)}

    def _piece(self, start: int) -> _Piece:
        outline, line = self._outline, self._outline.line_of(start)
        texts, after_else, waiting = dict[int, bytes](), set[int](), [start]
        beyond, targets = list[int](), list[int]()
        while waiting:
            address = waiting.pop()
            if not line.start <= address < line.end:
                beyond.append(address)
            elif address not in texts:
                texts[address] = self._text_at(address)
                if address not in self._heads:
                    waiting += outline.onward(address)
                    targets.append(outline.target(address) or THE_END)
                    if outline.statement(address).name == "IF":
                        after_else.add(outline.otherwise(address))
        text = b":".join(
            b"ELSE" + texts[it] if it in after_else else texts[it] for it in sorted(texts)
        )
        return _Piece(text, list(texts), bool(beyond), beyond + targets)

    def _text_at(self, address: int) -> bytes:
        outline = self._outline
        if (number := self._heads.get(address)) is not None:
            opening = outline.text_of(address) + b":" if self._loops[number].keeps_its_for else b""
            return opening + self._stand_in(number)
        if outline.statement(address).name == "CONT":  # it may now stand in another line
            return b"GOTO%d" % outline.line_of(address).number
        return outline.text_of(address)

    def _lay_out(self) -> None:
        """Put the later pieces of a line just after it, or last if no numbers are safely free."""
        outline, last_rows = self._outline, list[tuple[Exit | None, bytes]]()
        falls_off = False
        for line, following in zip(outline.lines, [*outline.lines[1:], None], strict=True):
            first = outline.first_statement_of(line)
            starts = sorted(it for it in self._pieces if line.start <= it < line.end)
            if line not in self._touched:
                self.lines[line.number] = line.text
            elif first in starts:
                label = label_at(line.text)
                self.lines[line.number] = (label and label + b":") + self._pieces[first].text
            if line.number in self.lines:
                falls_off = first not in starts or self._pieces[first].falls_off
                if first in starts:
                    self._numbers[first] = line.number
            elif starts:
                falls_off = False
            if not (later := [it for it in starts if it != first]):
                continue
            go_on = b"GOTO%d" % following.number if following else b"END"
            rows = list(self._rows_of(later, go_on))
            near = [(None, go_on)] * falls_off + rows[: -1 if rows[-1][0] is None else None]
            has_room = not following or line.number + len(near) < following.number
            if has_room and not self._keeps_lines:
                self._add(near, line.number + 1)
                falls_off = self._pieces[later[-1]].falls_off
            else:
                last_rows += rows
        self._add_ending(last_rows, falls_off)

    def _rows_of(self, starts: list[int], go_on: bytes) -> Iterator[tuple[Exit | None, bytes]]:
        for start in starts:
            yield start, self._pieces[start].text
            if self._pieces[start].falls_off:
                yield None, go_on

    def _add_ending(self, rows: list[tuple[Exit | None, bytes]], falls_off: bool) -> None:
        if falls_off or THE_END in self._exits:
            rows.insert(0, (THE_END, b"END"))
        rows += [it for it in _FAILING.items() if it[0] in self._exits]
        rows.append((PAUSED, self._stand_in(len(self._loops))))
        lowest = _OUT_OF_THE_WAY if self._keeps_lines else 0
        self._add(rows, max(*self.lines, self._outline.lines[-1].number, lowest) + 1)
        index = [self._stand_in(-1), *(b"GOSUB%d" % self._numbers[it] for it in self._exits)]
        self._add([(None, it) for it in index], max(self.lines) + 1)

    def _add(self, rows: Sequence[tuple[Exit | None, bytes]], first_number: int) -> None:
        for number, (way, text) in enumerate(rows, first_number):
            if number > LARGEST_LINE_NUMBER:
                raise NoRoom
            self.lines[number] = text
            if way is not None:
                self._numbers[way] = number

    def without_index(self, shrunk: Lines, table: Table) -> tuple[Lines, dict[Exit, int]]:
        """Return the shrunk lines without their closing GOSUBs, and the line of each exit.

        Those GOSUBs are the index: their targets tell how the shrinker has renumbered the exits.
        """
        number, place = next(it[:2] for it in self._stand_ins(shrunk, table) if it[2] == -1)
        targets = [
            statement.arguments[0].value
            for own, text in shrunk.items()
            for at, statement in statements_of(text, table)
            if (own, at) > (number, place.start) and isinstance(statement.arguments[0], Number)
        ]
        lines = {own: text for own, text in shrunk.items() if own < number}
        if rest := shrunk[number][: place.start].removesuffix(b":"):
            lines[number] = rest
        return lines, dict(zip(self._exits, targets, strict=True))

    def with_calls(self, shrunk: Lines, table: Table, address: int, offsets: list[int]) -> Lines:
        """Put the true calls, of code at that address, in place of the stand-ins."""
        lines = dict(shrunk)
        for number, place, loop in reversed([*self._stand_ins(shrunk, table)]):
            call = b"GOTOUSR(%d,%d)" % (address, offsets[loop])
            lines[number] = lines[number][: place.start] + call + lines[number][place.stop :]
        return lines

    def _stand_ins(self, lines: Lines, table: Table) -> Iterator[tuple[int, slice, int]]:
        """Yield the line of each, its place in the text, and its loop's number."""
        for number, text in lines.items():
            for at, statement in statements_of(text, table):
                match statement.name, *map(constant_of, statement.arguments):
                    case "PWM", self._mark, _, int(loop):
                        yield number, slice(at, at + statement.length), loop
