"""Edits one line of the listing in place, with the board's own keys."""

import re

from ...basic.commands.running import listed
from ...basic.program import LONGEST_LINE
from ...board import codes
from ...board.image import LARGEST_LINE_NUMBER
from ...files.reading import ListingError
from ...wording import tr
from ..document import Document
from ..notes import Notes
from ..runner import Runner

NEW_LINE = 0  # the number of the row for one
_NUMBERED = re.compile(rb" *([0-9](?: *[0-9])*) ?(.*)", re.DOTALL)


class LineEditor:
    def __init__(self, runner: Runner, document: Document, notes: Notes) -> None:
        self._runner = runner
        self._document = document
        self._notes = notes
        self.row: int | None = None  # the number of the line that is open
        self.text = self._opened_with = b""  # with its number
        self.caret = 0

    def open(self, number: int, caret: int = LONGEST_LINE) -> None:
        if number != self.row:
            if not self.finish():
                return
            lines = self._runner.machine.look.program.lines
            line = next((it for it in lines if it.number == number), None)
            following = min(lines[-1].number // 10 * 10 + 10, LARGEST_LINE_NUMBER) if lines else 10
            self.row = number if line else NEW_LINE
            self.text = self._opened_with = listed(line) if line else b"%d " % following
            caret = caret if line else LONGEST_LINE
        self.caret = min(max(caret, 0), len(self.text))

    def finish(self) -> bool:
        """Store the line as if it were typed, and close. If it cannot be stored, stay open."""
        if self.row is not None and self.text != self._opened_with:
            try:
                self._store()
            except ListingError as error:
                text = self.text
                self._notes.tell(
                    str(error), "warning", lambda: self.row is not None and self.text == text
                )
                return False
        self.row = None
        return True

    def strike(self, keys: bytes) -> None:
        """Take a person's keys. They are the machine's unless a line is open."""
        is_function_key = len(keys) > 1 and keys[0] in (codes.CLEAR_TEXT, codes.PAGE_UP)
        if self.row is None or (is_function_key and self.finish()):
            self._runner.strike(keys)
        elif not is_function_key:
            for code in keys:
                self._take(code)

    def _take(self, code: int) -> None:
        text, caret = self.text, self.caret
        moves = {codes.LEFT: caret - 1, codes.RIGHT: caret + 1, codes.HOME: 0, codes.END: len(text)}
        if code in moves:
            self.caret = min(max(moves[code], 0), len(text))
        elif code in (codes.UP, codes.DOWN):
            self._change_row(-1 if code == codes.UP else 1)
        elif code == codes.ESCAPE:
            self.row = None
        elif code == codes.ENTER:
            has_more = self.row == NEW_LINE and text != self._opened_with
            if self.finish() and has_more:
                self.open(NEW_LINE)
        elif code == codes.BACKSPACE:
            self.caret = max(caret - 1, 0)
            self.text = text[: self.caret] + text[caret:]
        elif code == codes.DELETE:
            self.text = text[:caret] + text[caret + 1 :]
        elif (code >= codes.SPACE or code == codes.INSERT_SPACE) and len(text) < LONGEST_LINE:
            self.text = text[:caret] + bytes([max(code, codes.SPACE)]) + text[caret:]
            self.caret += 1

    def _change_row(self, step: int) -> None:
        rows = [*(it.number for it in self._runner.machine.look.program.lines), NEW_LINE]
        place = rows.index(self.row) + step if self.row in rows else -1
        if 0 <= place < len(rows):
            self.open(rows[place], self.caret)

    def _store(self) -> None:
        """A line that has been wiped out is deleted, as one with only its number is."""
        found = _NUMBERED.fullmatch(self.text if self.text.strip() else b"%d" % (self.row or 0))
        number = int(found[1].replace(b" ", b"")) if found else 0
        if found and 0 < number <= LARGEST_LINE_NUMBER:
            text = found[2] if found[2].strip() else b""
            self._document.revise(self._runner.machine.with_lines([(number, text)]))
        elif self.text.strip():
            raise ListingError(tr("a line starts with a number from 1 to 32767"))
