"""Types a file's rows into a machine, as a careful person would: the program and not the prose."""

import re

from ...basic.commands.running import listed
from ...basic.lint import statements_of
from ...basic.program import LONGEST_LINE
from ...board.image import LONGEST_STORED_TEXT, Line, image_of, lines_of, used_size
from ...board.memory import PROGRAM_SIZE
from ...wording import tr
from ..characters import printable
from ..listing import COMMENT, SetUp
from ..reading import ListingError
from ..remarks import Gravity, Remark, spans
from ..rows import Row
from ..stand_ins import stands_for
from .classify import Entry, Kind, text_offset
from .scratch import ScratchMachine

_CAKE_COMMAND = re.compile(rb"(^|:|THEN|ELSE|[0-9)]) *PC\.[A-Z]", re.IGNORECASE)


def too_large(size: int, capacity: int) -> str:
    """Return the words that refuse a program of that size."""
    if size <= capacity:
        return tr(
            "the program outgrows {most} bytes before its last lines are read", most=PROGRAM_SIZE
        )
    return tr(
        "the program needs {size} bytes, and the machine has {most}", size=size, most=capacity
    )


class Typist:
    """Types entries into a scratch machine, and gathers the program and the remarks on it."""

    def __init__(self, scratch: ScratchMachine) -> None:
        self._scratch = scratch
        self._skipped: set[int] = set()
        self._patched: dict[int, tuple[Line, bytes, Row]] = {}  # as typed, and what changed it
        self.remarks: list[Remark] = []
        self.rows: dict[int, Row] = {}
        self._overflow: dict[int, bytes] = {}  # all the lines, once one has not fitted
        self._stored_by: list[Row] = []  # the set-up lines whose work is in the image
        self._typed: list[bytes] = []
        self._before: list[bytes] = []
        self._after: list[bytes] = []
        self._has_lines = self._has_saved = False  # since the last NEW

    @property
    def set_up(self) -> SetUp:
        """The set-up lines and comments that are kept before and after the program."""
        return SetUp(tuple(self._before), tuple(self._after))

    @property
    def image(self) -> bytes:
        """The program's bytes so far, even if they have outgrown the board."""
        if self._overflow:
            return image_of(line for line in sorted(self._overflow.items()) if line[1])
        return self._scratch.program.image

    @property
    def refusal(self) -> str:
        """Why the board cannot take the program, or nothing if it can."""
        if not self._overflow:
            return ""
        return too_large(used_size(lines_of(self.image)), self._scratch.capacity)

    def enter(self, part: list[Entry]) -> None:
        """Store one listing's numbered lines and run its set-up lines, in the file's order."""
        typed: set[int] = set()  # a later part is expected to replace an earlier one's lines
        for entry in part:
            self.remarks += entry.remarks
            if entry.kind is Kind.LINE:
                self._store(entry, entry.number in typed)
                (typed.discard if entry.is_bare_number else typed.add)(entry.number)
            elif entry.kind is Kind.SET_UP:
                self._run(entry)
            elif entry.kind is not Kind.SILENT:
                self._skipped.add(entry.row.file_line)
            elif COMMENT.match(entry.row.codes):
                self._keep(entry.row.codes[:LONGEST_LINE])
        self._remark_on_patches()

    def sum_up(self) -> None:
        """Add the last remarks: on lines that are not valid BASIC, and on skipped rows."""
        is_for_cake = False
        for line in lines_of(self.image):
            bad = any(it.is_bad for _, it in statements_of(line.text, self._scratch.table))
            if bad and line.number in self.rows:
                text = tr(
                    "the program's line {number} is not valid BASIC; it is stored, and fails if "
                    "it is reached",
                    number=line.number,
                )
                self._remark(self.rows[line.number], text, Gravity.BAD_BASIC)
                is_for_cake |= bool(_CAKE_COMMAND.search(line.text))
        if is_for_cake:
            text = tr("its PC. commands are IchigoCake's BASIC, which this emulator does not run")
            self.remarks.append(Remark(text, Gravity.WARNING))
        count, lines = len(self._skipped), spans(sorted(self._skipped))
        if count == 1:
            self.remarks.append(
                Remark(tr("skipped 1 row that is not program: {lines}", lines=lines))
            )
        elif count:
            text = tr(
                "skipped {count} rows that are not program: {lines}", count=count, lines=lines
            )
            self.remarks.append(Remark(text))

    def _keep(self, row: bytes) -> None:
        self._typed.append(row)
        (self._after if self._has_lines else self._before).append(row)

    def _start_afresh(self) -> None:
        """Take all that has been typed so far as coming before the program."""
        self._before, self._after = list(self._typed), []
        self._has_lines = self._has_saved = False

    def _remark(self, row: Row, text: str, gravity: Gravity = Gravity.WARNING) -> None:
        self.remarks.append(Remark(text, gravity, row.file_line))

    def _store(self, entry: Entry, is_repeat: bool) -> None:
        row, number = entry.row, entry.number
        self._remark_on_patches()
        text = row.codes[text_offset(row) :]
        if not row.is_exact or len(text) > LONGEST_STORED_TEXT:
            _check_length(row)
            text = text.partition(b"\0")[0]
        if is_repeat:
            old = {"number": number, "line": self.rows[number].file_line}
            if text:
                lost = tr("it replaces the program's line {number}, from row {line}", **old)
                self._remark(row, lost, Gravity.LOSS)
            else:
                self._remark(
                    row, tr("it deletes the program's line {number}, from row {line}", **old)
                )
        if dropped := printable(row.dropped[:40]):
            self._remark(row, tr("the machine has no code for {text}: dropped", text=dropped))
        self.rows[number] = row
        if self._has_saved:  # that slot holds the lines so far, and no later ones
            self._typed.append(b"NEW")
            self._start_afresh()
            self._typed += map(listed, self._scratch.program.lines)
        self._typed.append(row.codes)
        self._has_lines = True
        if not self._overflow and not self._scratch.store(number, text):
            self._overflow = {line.number: line.text for line in self._scratch.program.lines}
            self._keep_what_had_no_room(self._before)
        if self._overflow:
            self._overflow[number] = text

    def _keep_what_had_no_room(self, kept: list[bytes]) -> None:
        """Keep the rows that wrote in a board's 1024 bytes, where a large program does not lie."""
        text = tr(
            "a program of over 1024 bytes takes no set-up line that writes at #C00 or above; "
            "give it a line number"
        )
        for row in self._stored_by:
            self._remark(row, text, Gravity.DAMAGE)
            kept.append(row.codes)
        self._stored_by.clear()

    def _remark_on_patches(self) -> None:
        """Name each line that set-up lines have changed. One stand-in may take several POKEs."""
        for line, typed, row in self._patched.values():
            body = line.body_in(self._scratch.program.image)
            if stands_for(typed, body):
                text = tr(
                    "it completes the text of the program's line {number}", number=line.number
                )
                self._remark(row, text, Gravity.INFORMATION)
            elif body != typed:
                text = tr(
                    "it changes the text of the program's line {number}; "
                    "have the lines been edited since it was written?",
                    number=line.number,
                )
                self._remark(row, text, Gravity.DAMAGE)
        self._patched.clear()

    def _run(self, entry: Entry) -> None:
        row, program = entry.row, self._scratch.program
        _check_length(row)
        if entry.is_new:
            self._remark_on_patches()
        saved, before = dict(self._scratch.saved), program.image
        other_memory = self._scratch.other_memory
        typed = [] if entry.is_new else [it for it in program.lines if it.number in self.rows]
        if trouble := self._scratch.run(row.codes):
            self._remark(row, trouble)
        if self._overflow and entry.is_new:
            raise ListingError(self.refusal)  # it acts on lines that are not all there
        if self._overflow and self._scratch.saved != saved:
            self._scratch.saved.clear()
            self._scratch.saved.update(saved)
            self._remark(row, tr("SAVE was not run, since the program is too large for a slot"))
        self._has_saved |= self._scratch.saved != saved
        if entry.is_new:
            self._typed.append(row.codes)
            self._stored_by.clear()
            self._start_afresh()
        elif program.image == before or self._scratch.other_memory != other_memory:
            self._keep(row.codes)
        else:  # what it did is in the image, and is written anew from there
            self._typed.append(row.codes)
            self._stored_by.append(row)
        if self._overflow:
            self._keep_what_had_no_room(self._after)
            return
        for line in typed if (after := program.image) != before else ():
            if line.body_in(after) != line.body_in(before):
                self._patched.setdefault(line.address, (line, line.body_in(before), row))
        for slot, image in self._scratch.saved.items():
            if saved.get(slot) != image:
                text = tr("SAVE fills slot {number} for this run only", number=slot)
                self._remark(row, text, Gravity.INFORMATION)


def _check_length(row: Row) -> None:
    if len(row.codes) > LONGEST_LINE:
        raise ListingError(
            tr(
                "row {line} of the file is {count} characters long, and the limit is {most}",
                line=row.file_line,
                count=len(row.codes),
                most=LONGEST_LINE,
            )
        )
