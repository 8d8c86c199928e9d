"""What a whole program does: its lines' steps in one row, with each jump leading to a step.

This is the one test of meaning. An edit is kept only if the row stays equal, so no rewrite needs
to know the reader's traps. An edit inside one line passes if that line's steps stay equal.
"""

from collections.abc import Container, Iterator
from itertools import accumulate
from typing import NamedTuple

from ...basic import reader, syntax
from ...basic.keywords import Does, keywords_that
from ...basic.reader import Table
from ...basic.syntax import LabelList, Statement
from ...board.image import AUTO_RUN, HEADER_SIZE, address_of, encode_line, image_of
from ...wording import tr
from .meaning import Reader, Step

Lines = dict[int, bytes]  # each line's text, by its number

JUMPS = keywords_that(Does.NAME_LINE)


class Position(NamedTuple):
    """A statement, and where it stands."""

    number: int
    offset: int
    address: int
    statement: Statement


class Flow(NamedTuple):
    """Reads whole programs, for one board and with some lines that must stay as they are."""

    table: Table
    fixed: Container[int]
    needs_numbers: bool  # whether the program may depend on any line's number

    def reader(self, lines: Lines) -> Reader:
        """Return a reader that knows the labels in those lines."""
        labelled = ((text, number) for number, text in lines.items() if text.startswith(b"@"))
        return Reader(self.table, LabelList((reader.label_at(text), it) for text, it in labelled))

    def meaning(self, lines: Lines) -> list[object]:
        """Return all the program's steps in one row. Two programs with equal rows do the same."""
        rows = self._steps(lines)
        firsts = dict(zip(rows, accumulate(map(len, rows.values()), initial=0), strict=False))
        row: list[object] = [
            _resolved(step, number, len(steps), firsts)
            for number, steps in rows.items()
            for step in steps
        ]
        row.append(next(iter(lines.values()), b"").startswith(AUTO_RUN))
        return [*row, firsts, self.reader(lines).labels] if self.needs_numbers else row

    def places(self, lines: Lines) -> dict[int, Position]:
        """Return the statements, by their first step's place in the row."""
        lines_reader, found = self.reader(lines), {}
        first, address = 0, address_of(image_of(lines.items())) + HEADER_SIZE
        for number, steps in self._steps(lines).items():
            text = lines[number]
            for step, (offset, statement) in lines_reader.first_steps(text).items():
                if step < len(steps):
                    found[first + step] = Position(number, offset, address + offset, statement)
            first, address = first + len(steps), address + len(encode_line(number, text))
        return found

    def _steps(self, lines: Lines) -> dict[int, tuple[Step, ...]]:
        lines_reader, rows = self.reader(lines), {}
        for number, text in lines.items():
            meaning = lines_reader.meaning(text)
            rows[number] = meaning.steps if meaning else ()
            if number in self.fixed or not meaning:
                rows[number] += (Step("as written", (number, text)),)
        return rows


def _resolved(step: Step, number: int, count: int, firsts: dict[int, int]) -> object:
    """Say where a step leads, as a place in the row. Its line has that many steps."""
    first = firsts[number]
    if step.otherwise is not None:
        return step.name, step.parts, first + step.otherwise
    if step.name == "ELSE":
        return step.name, first + count
    if step.name == "CONT":
        return "GOTO", first
    if step.name == "STOP":  # after it, CONT starts its line again
        return step, first
    if step.name in JUMPS and isinstance(target := step.parts[0], int) and target in firsts:
        return step.name, firsts[target]
    return step


def needs_of_numbers(lines: Lines, lines_reader: Reader) -> Iterator[str]:
    """Yield each reason why the lines must keep their numbers, and none may go."""
    for number, text in lines.items():
        meaning = lines_reader.meaning(text)
        if not meaning:
            if _may_name_a_line(text, lines, lines_reader.table):
                yield tr("line {line} cannot be changed", line=number)
            continue
        for step in meaning.steps:
            if step.name in JUMPS and not isinstance(step.parts[0], int):
                yield tr("line {line} jumps to a computed line", line=number)
        for _, statement in lines_reader.statements(text):
            kinds = {it.kind for it in statement.tokens}
            is_plain_jump = statement.name in JUMPS and len(statement.tokens) == 2
            if "@" in kinds and statement.name != syntax.LABEL and not is_plain_jump:
                yield tr("line {line} takes a label's number", line=number)
            elif "LINE()" in kinds or (statement.name == "LRUN" and statement.arguments[1:]):
                keyword = "LRUN" if statement.name == "LRUN" else "LINE()"
                yield tr("line {line} uses {keyword}", line=number, keyword=keyword)


def _may_name_a_line(text: bytes, numbers: Container[int], table: Table) -> bool:
    """Any line's number counts, since the fault may be a mistyped GOTO."""
    return any(
        it.kind in (*keywords_that(Does.JUMP, but_not=Does.ACT), "@", "LINE()")
        or (it.kind == reader.NUMBER and it.value in numbers)
        for it in table.scan(text)
    )
