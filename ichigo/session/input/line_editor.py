"""Edits the listing's lines in place, with the board's own keys."""

import re
from functools import partial

from ...basic.commands.running import listed
from ...basic.program import LONGEST_LINE
from ...board import codes
from ...board.image import LARGEST_LINE_NUMBER
from ...files.characters import shown
from ...files.editing import with_lines
from ...files.reading import ListingError
from ...wording import tr
from ..dialogs.question import Ask, Choice, Question
from ..document import Document
from ..notes import Notes
from ..open_rows import NEW_LINE, OpenRow, OpenRows
from ..runner import Runner

_LONGEST_ROW = 1000
_NUMBERED = re.compile(rb" *([0-9](?: *[0-9])*) ?(.*)", re.DOTALL)
_COMMAND = re.compile(rb" *(RUN|LIST|SAVE|LOAD|FILES|NEW)[-0-9, ]*", re.IGNORECASE)


class _Taken(ListingError):
    """The text has the number of another line, which storing it would change."""

    def __init__(self, number: int, text: bytes) -> None:
        super().__init__(tr("there is a line {number} already", number=number))
        self.number, self.text = number, text


class LineEditor:
    """Gives the keys to one open row of the listing, and stores that row when it is left.

    A row that cannot be stored stays open with its reason, and belongs to its program.
    """

    def __init__(self, runner: Runner, document: Document, notes: Notes, ask: Ask) -> None:
        self._runner = runner
        self._document = document
        self._notes = notes
        self._ask = ask
        self._active: OpenRow | None = None
        self.caret = 0
        self.is_selected = False  # all of the row
        self._undone = b""

    @property
    def rows(self) -> OpenRows:
        return self._document.record.open_rows

    @property
    def row(self) -> int | None:
        """The number of the row that takes the keys, if one does."""
        return next((number for number, it in self.rows.items() if it is self._active), None)

    @property
    def has_typing(self) -> bool:
        """Whether the row that takes the keys has been changed since it was opened."""
        return self.row is not None and self.rows[self.row].has_typing

    @property
    def can_redo(self) -> bool:
        return self.row is not None and not self.has_typing and bool(self._undone)

    def open(self, number: int, caret: int = _LONGEST_ROW) -> None:
        """Give the keys to that line, or to the row for a new one if there is no such line."""
        if number != self.row:
            self.finish()
            stored = self._stored(number)
            number = number if stored or number in self.rows else NEW_LINE
            self._active = self.rows.setdefault(number, OpenRow(stored or self._offer()))
            if self._active.opened_with is None:
                self._active.opened_with = stored or self._offer()
            self._undone = b""
        self._move_to(caret)

    def finish(self) -> None:
        """Store the row that takes the keys, if that can be done, and let the keys go."""
        if (number := self.row) is not None:
            try:
                self._store(number)
            except ListingError as refusal:
                row = self.rows[number]
                if isinstance(refusal, _Taken) and not refusal.text:
                    del self.rows[number]  # a line half wiped out, and nothing to keep
                else:
                    row.refusal = str(refusal)
                    words = tr("Not stored: {line}", line=shown(row.text))
                    self._notes.warn(words, lambda: self.rows.get(number) is row)
        self._active = None

    def keep_up(self) -> None:
        """Close a row with no typing in it, if its line has been changed in another way."""
        if (number := self.row) and not self.has_typing and not self._owns_line(number):
            del self.rows[number]

    def select_all(self) -> None:
        self.is_selected = True

    def undo(self) -> None:
        """Put the row back as it was when it was opened."""
        if row := self._active:
            self._undone = row.text
            self._put(row, row.opened_with or b"")

    def redo(self) -> None:
        if self._active:
            self._put(self._active, self._undone)

    def strike(self, keys: bytes) -> None:
        """Take a person's keys. They are the machine's unless a row takes them."""
        self.keep_up()
        if len(keys) > 1 and keys[0] in (codes.CLEAR_TEXT, codes.PAGE_UP):  # a function key
            self.finish()
        for at, code in enumerate(keys):
            if (number := self.row) is None:
                self._runner.strike(keys[at:])
                return
            self._take(number, code)

    def _take(self, number: int, code: int) -> None:
        row, caret = self.rows[number], self.caret
        head, tail = (b"", b"") if self.is_selected else (row.text[:caret], row.text[caret:])
        ends = {codes.HOME: 0, codes.END: _LONGEST_ROW}
        if code in (moves := {codes.LEFT: caret - 1, codes.RIGHT: caret + 1, **ends}):
            self._move_to(moves[code])
        elif code in (codes.UP, codes.DOWN):
            self._change_row(number, -1 if code == codes.UP else 1)
        elif code == codes.ESCAPE:
            del self.rows[number]
        elif code == codes.ENTER:
            self._enter()
        elif code == codes.BACKSPACE:
            self._put(row, head[:-1], tail)
        elif code == codes.DELETE:
            self._put(row, head, tail[1:])
        elif bytes([code]).isdigit() and number == NEW_LINE and self._is_only_offered(row):
            row.opened_with = b""  # the number is now the person's own
            self._put(row, bytes([code]))
        elif len(head + tail) >= _LONGEST_ROW:
            self._notes.warn(tr("The row is full, and takes no more."))
        elif code >= codes.SPACE or code == codes.INSERT_SPACE:
            self._put(row, head + bytes([max(code, codes.SPACE)]), tail)

    def _put(self, row: OpenRow, head: bytes, tail: bytes = b"") -> None:
        """Change the row's text, and put the caret between its two parts."""
        row.text, row.refusal = head + tail, _too_long(row, head + tail)
        self._move_to(len(head))

    def _move_to(self, caret: int) -> None:
        self.caret = min(max(caret, 0), len(self._active.text if self._active else b""))
        self.is_selected = False

    def _offer(self) -> bytes:
        """Return the start of a new line: the next number, and a space."""
        lines = self._runner.machine.look.program.lines
        return b"%d " % (
            min(lines[-1].number // 10 * 10 + 10, LARGEST_LINE_NUMBER) if lines else 10
        )

    @staticmethod
    def _is_only_offered(row: OpenRow) -> bool:
        return row.text.rstrip() + b" " == row.opened_with and row.text.endswith(b" ")

    def _command_in(self, number: int) -> bytes:
        """Return the command that stands alone after the number that we offered, if one does."""
        row = self.rows[number]
        text = row.text.removeprefix(row.opened_with or b"")
        return text.strip() if number == NEW_LINE and _COMMAND.fullmatch(text) else b""

    def _enter(self, replaces: bool = False, _typed: str = "") -> None:
        """Store the row, or run its command. A row that is refused keeps the keys."""
        if (number := self.row) is None:
            return
        row = self.rows[number]
        if command := self._command_in(number):
            del self.rows[number]
            self._runner.enter(command)
            return
        was_running = self._runner.machine.look.is_running
        try:
            self._store(number, replaces)
        except _Taken as taken:
            self._ask_about(taken)
        except ListingError as refusal:
            row.refusal = str(refusal)
        else:
            if number == NEW_LINE and row.has_typing and not was_running:
                self.open(NEW_LINE)

    def _ask_about(self, taken: _Taken) -> None:
        text = tr(
            "The program has this line already: {line}", line=shown(self._stored(taken.number))
        )
        label = tr("Replace it") if taken.text else tr("Delete it")
        button = Choice(label, partial(self._enter, True), destroys=True)
        self._ask(Question(tr("Line {line}", line=taken.number), text, [button]))

    def _stored(self, number: int) -> bytes:
        """Return that line as it is listed, or nothing if there is none."""
        lines = self._runner.machine.look.program.lines
        return next((listed(it) for it in lines if it.number == number), b"")

    def _owns_line(self, number: int) -> bool:
        """Say whether the row's line is still as it was when the row was opened."""
        return number != NEW_LINE and self._stored(number) == self.rows[number].opened_with

    def _change_row(self, number: int, step: int) -> None:
        rows = [*(it.number for it in self._runner.machine.look.program.lines), NEW_LINE]
        place = rows.index(number) + step if number in rows else -1
        if 0 <= place < len(rows):
            self.open(rows[place], self.caret)

    def _store(self, opened_at: int, replaces: bool = False) -> None:
        """Store a row and close it, or raise ListingError."""
        row = self.rows[opened_at]
        if row.has_typing and (changes := self._changes_for(opened_at, replaces)):
            self._document.revise(with_lines(self._document.image, changes.items()))
        del self.rows[opened_at]

    def _changes_for(self, opened_at: int, replaces: bool) -> dict[int, bytes]:
        """Return the new text of each line that a row changes. A line with none is deleted."""
        row = self.rows[opened_at]
        own = {opened_at: b""} if self._owns_line(opened_at) else {}
        if not row.text.strip():
            return own
        if self._command_in(opened_at):
            raise ListingError(tr("Enter runs this command. To store it, type a line number."))
        found = _NUMBERED.fullmatch(row.text)
        number = int(found[1].replace(b" ", b"")) if found else 0
        if not found or not 0 < number <= LARGEST_LINE_NUMBER:
            raise ListingError(tr("a line starts with a number from 1 to 32767"))
        if refusal := _too_long(row, row.text):
            raise ListingError(refusal)
        text, stored = found[2] if found[2].strip() else b"", self._stored(number)
        if number not in own and stored not in (b"", row.text) and not replaces:
            raise _Taken(number, text)
        return own | {number: text} if text else {number: b""} if stored else {}


def _too_long(row: OpenRow, text: bytes) -> str:
    """Say by how much the text is too long for that row, or return nothing."""
    if (excess := len(text) - max(LONGEST_LINE, len(row.opened_with or b""))) <= 0:
        return ""
    return tr("this line is too long by {count}; move a part to another line", count=excess)
