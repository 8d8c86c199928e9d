"""The program as a view lists it, with all that is known about each line."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ...basic.commands.running import listed
from ...basic.parser import parse
from ...basic.program import END_MARK
from ...board.image import Line
from ...board.memory import PROGRAM_SIZE
from ...files.characters import shown
from ...files.tidying import data_in
from ...tools.mending import Fault
from ...wording import said, tr
from ..board_copy import BoardCopy
from ..debugging import Debugging
from ..faults import Faults
from ..input.line_editor import LineEditor
from ..open_rows import NEW_LINE
from ..runner import Runner
from .colouring import LINE_NUMBER, Tip, colouring

_LINE_NUMBER = re.compile(rb"(-?[0-9]{1,5} )?")


class ListedLine(NamedTuple):
    """One row of the listing. Its codes start with its number, and places count in those."""

    number: int
    codes: bytes = b""
    text: str = ""
    margin: int = 0  # the length of the number and its space
    colours: str = ""
    tips: tuple[Tip, ...] = ()
    caret: int | None = None  # while it is being edited
    refusal: str = ""  # why it is open, and not stored
    findings: tuple[str, ...] = ()
    faulty: tuple[tuple[int, int], ...] = ()
    meant: str = ""  # the line that Fix would store
    warnings: tuple[str, ...] = ()
    size: int = 0  # in bytes, on the board
    is_compiled: bool = False  # so some of it runs at the pace of machine code
    percent: int = 0  # of the time
    breakpoint: str = ""  # in words, if it has one
    marked: tuple[int, int] | None = None  # what is selected, is about to run, or was asked for
    is_running: bool = False
    is_blamed: bool = False  # by an error or a watch

    def tip_at(self, place: int) -> str:
        """Return the meaning of the keyword at that place, or nothing."""
        return next((it.text for it in self.tips if it.start <= place < it.end), "")


class Mark(NamedTuple):
    """The line that a view should bring into sight whenever this changes."""

    number: int
    is_urgent: bool  # so it is shown even to someone who is reading other lines
    detail: object  # of the line, which may change its height or move its caret


class ListedProgram(NamedTuple):
    """What the listing shows. `room` is the gauge's words."""

    room: str
    lines: list[ListedLine]  # the last is the row for a new one
    is_debugging: bool
    mark: Mark | None


@dataclass
class ListingPanel:
    """Gathers each line's colours, faults, size and debugging marks for a view to draw."""

    _runner: Runner
    _debugging: Debugging
    _faults: Faults
    _editor: LineEditor
    _board_copy: BoardCopy

    def show(self) -> ListedProgram:
        runner, look, setting = self._runner, self._runner.machine.look, self._faults.setting()
        is_debugging, lines = self._debugging.is_on, []
        running = runner.debugger.line
        if look.is_running and look.processor_time > look.now and not runner.pacer.paused:
            running = look.line_number_at(runner.meter.latest_statement)  # as in a WAIT
        blame = look.failure or self._debugging.blame
        shares = runner.meter.shares() if is_debugging else {}
        room, sizes = self._sizes()
        copy = self._board_copy.latest
        compiled = {number for number, _, _ in copy.charges} if copy else set()
        conditions = runner.debugger.breakpoints
        for line in look.program.lines:
            if line.number in self._editor.rows:
                lines.append(self._open_row(line.number))
                continue
            row = self._coloured(line.number, listed(line))
            row = _with_faults(row, self._faults.of(line.text, setting, line.number) or [])
            row = row._replace(
                warnings=self._faults.warnings_of(line.text, line.number),
                size=sizes.get(line.number, 0),
                is_compiled=line.number in compiled,
                percent=round(100 * shares.get(line.number, 0)),
                breakpoint=_in_words(conditions.get(line.number)),
                marked=self._next_statement(line, row.margin),
                is_running=line.number == running,
                is_blamed=blame is not None and line.number == blame.line,
            )
            lines.append(row)
        without_a_line = self._editor.rows.keys() - {it.number for it in lines} - {NEW_LINE}
        lines += map(self._open_row, sorted(without_a_line))
        is_new = NEW_LINE in self._editor.rows
        lines.append(self._open_row(NEW_LINE) if is_new else ListedLine(NEW_LINE))
        return ListedProgram(room, lines, is_debugging, self._mark(lines))

    def _mark(self, lines: list[ListedLine]) -> Mark | None:
        """Choose the open line, or else the blamed one, or else the running one."""
        line = max(lines, key=lambda it: (it.caret is not None, it.is_blamed, it.is_running))
        is_held = line.caret is not None or line.is_blamed
        if not (is_held or line.is_running):
            return None
        return Mark(
            line.number,
            is_held or self._runner.pacer.paused,
            (line.caret, line.meant, line.refusal),
        )

    def _sizes(self) -> tuple[str, dict[int, int]]:
        """Return the gauge's words, and the bytes that each line takes on the board."""
        program, copy = self._runner.machine.look.program, self._board_copy.latest
        if not (gauge := self._board_copy.gauge):
            room = tr("{count} bytes free", count=PROGRAM_SIZE - program.size)
            if data := data_in(program.image):
                free = data.start - program.size - len(END_MARK)
                room = tr("{count} bytes free, before {data} of data", count=free, data=len(data))
            return room, {line.number: line.end - line.address for line in program.lines}
        return gauge, copy.costs if copy else {}

    def _coloured(self, number: int, codes: bytes) -> ListedLine:
        found = _LINE_NUMBER.match(codes)
        margin = found.end() if found else 0
        colours, tips = colouring(codes[margin:], self._runner.machine.look.table)
        tips = tuple(it._replace(start=margin + it.start, end=margin + it.end) for it in tips)
        return ListedLine(number, codes, shown(codes), margin, LINE_NUMBER * margin + colours, tips)

    def _open_row(self, number: int) -> ListedLine:
        """Return a row that is open.

        The keyword at the caret is explained below it, since a finger cannot point.
        """
        editor = self._editor
        row = self._coloured(number, editor.rows[number].text)
        refusal = said(editor.rows[number].refusal)
        if number != editor.row:
            return row._replace(refusal=refusal or tr("This is not stored yet."))
        tip = row.tip_at(editor.caret - 1)
        return row._replace(
            caret=editor.caret,
            refusal=refusal,
            findings=(tip,) if tip else (),
            marked=(0, len(row.codes)) if editor.is_selected else None,
        )

    def _next_statement(self, line: Line, margin: int) -> tuple[int, int] | None:
        look = self._runner.machine.look
        blame = self._debugging.blame
        address = (blame and blame.address) or look.next_statement
        if not self._runner.pacer.paused or not address or not line.start <= address < line.end:
            return None
        start = address - line.start
        return margin + start, margin + start + parse(line.text[start:], look.table).length


def _with_faults(row: ListedLine, faults: list[Fault]) -> ListedLine:
    last = len(row.codes) - 1  # a statement that ends too soon is marked at its last character
    return row._replace(
        findings=tuple(said(it.message) for it in faults),
        faulty=tuple((min(row.margin + it.start, last), row.margin + it.end) for it in faults),
        meant=faults[-1].meant(row.number) if faults else "",
    )


def _in_words(condition: bytes | None) -> str:
    if condition is None:
        return ""
    if condition:
        return tr("Pauses when {condition}", condition=shown(condition))
    return tr("Pauses every time. Add a condition…")
