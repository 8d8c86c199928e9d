"""Edits one line of the listing in place, with the board's own keys."""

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
from ..document import Document, Record
from ..notes import Notes
from ..runner import Runner

NEW_LINE = 0  # the number of the row for one
_NUMBERED = re.compile(rb" *([0-9](?: *[0-9])*) ?(.*)", re.DOTALL)


class _Taken(ListingError):
    """The text has the number of another line, which storing it would change."""

    def __init__(self, number: int, text: bytes) -> None:
        super().__init__(tr("there is a line {number} already", number=number))
        self.number, self.text = number, text


class LineEditor:
    """Holds the line that is open in the listing, and stores it when it is closed.

    A line that cannot be stored is set aside, and comes back in the row for a new one.
    """

    def __init__(self, runner: Runner, document: Document, notes: Notes, ask: Ask) -> None:
        self._runner = runner
        self._document = document
        self._notes = notes
        self._ask = ask
        self.row: int | None = None  # the number of the line that is open
        self.text = self._opened_with = b""  # with its number
        self.caret = 0
        self.set_aside = b""
        self._undone = b""
        self._record: Record | None = None  # of the program that the line belongs to

    @property
    def has_typing(self) -> bool:
        """Whether a line is open, and has been changed since it was opened."""
        return self.row is not None and self.text != self._opened_with

    @property
    def can_redo(self) -> bool:
        return self.row is not None and not self.has_typing and bool(self._undone)

    def open(self, number: int, caret: int = LONGEST_LINE) -> None:
        """Open that line, or the row for a new one if there is none. Finish any other first."""
        if number != self.row:
            self.finish()
            lines = self._runner.machine.look.program.lines
            following = min(lines[-1].number // 10 * 10 + 10, LARGEST_LINE_NUMBER) if lines else 10
            stored = self._stored(number)
            self.row, self._record = number if stored else NEW_LINE, self._document.record
            self.text = self._opened_with = stored or b"%d " % following
            self._undone = b""
            if not stored:
                self.text, self.set_aside, caret = self.set_aside or self.text, b"", LONGEST_LINE
        self.caret = min(max(caret, 0), len(self.text))

    def finish(self) -> None:
        """Close the line. Store it as if it were typed, or set it aside if that cannot be done."""
        self.keep_up()
        try:
            self._store()
        except _Taken as refusal:
            if refusal.text:  # a number alone is a line half wiped out, and nothing to keep
                self._put_aside(str(refusal))
        except ListingError as refusal:
            self._put_aside(str(refusal))
        self.row = None

    def keep_up(self) -> None:
        """Close a line whose program has gone, or has had that line changed in another way."""
        is_changed = self.row and self._stored(self.row) != self._opened_with
        if self.row is not None and (is_changed or self._record is not self._document.record):
            self.give_way()

    def give_way(self) -> None:
        """Close the line without storing it, since its program is no longer the open one."""
        if self.has_typing:
            self._put_aside(tr("the program has changed meanwhile"))
        self.row = None

    def undo(self) -> None:
        """Put the open line back as it was when it was opened."""
        self._undone, self.text = self.text, self._opened_with
        self.caret = len(self.text)

    def redo(self) -> None:
        self.text, self.caret = self._undone, len(self._undone)

    def strike(self, keys: bytes) -> None:
        """Take a person's keys. They are the machine's unless a line is open."""
        self.keep_up()
        if len(keys) > 1 and keys[0] in (codes.CLEAR_TEXT, codes.PAGE_UP):  # a function key
            self.finish()
        if self.row is None:
            self._runner.strike(keys)
        else:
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
            self._enter()
        elif code == codes.BACKSPACE:
            self.caret = max(caret - 1, 0)
            self.text = text[: self.caret] + text[caret:]
        elif code == codes.DELETE:
            self.text = text[:caret] + text[caret + 1 :]
        elif bytes([code]).isdigit() and self._is_only_offered():
            self.text, self.caret = bytes([code]), 1
        elif (code >= codes.SPACE or code == codes.INSERT_SPACE) and len(text) < LONGEST_LINE:
            self.text = text[:caret] + bytes([max(code, codes.SPACE)]) + text[caret:]
            self.caret += 1

    def _is_only_offered(self) -> bool:
        """Say whether the row holds just the number that we offered, and a space."""
        return (
            self.row == NEW_LINE
            and self.text.rstrip() + b" " == self._opened_with
            and self.text.endswith(b" ")
        )

    def _enter(self, replaces: bool = False, _typed: str = "") -> None:
        """Store the line. One that is refused stays open, to be mended."""
        has_more, text = self.row == NEW_LINE and self.has_typing, self.text
        try:
            self._store(replaces)
        except _Taken as taken:
            self._ask_about(taken)
        except ListingError as refusal:
            self._notes.tell(
                str(refusal), "warning", lambda: self.row is not None and self.text == text
            )
        else:
            self.row = None
            if has_more:
                self.open(NEW_LINE)

    def _ask_about(self, taken: _Taken) -> None:
        text = tr(
            "The program has this line already: {line}", line=shown(self._stored(taken.number))
        )
        label = tr("Replace it") if taken.text else tr("Delete it")
        button = Choice(label, partial(self._enter, True), destroys=True)
        self._ask(Question(tr("Line {line}", line=taken.number), text, [button]))

    def _put_aside(self, why: str) -> None:
        text = self.set_aside = self.text
        words = tr(
            "This was not stored, since {why}: {line}  It waits under “+ a new line”.",
            why=why,
            line=shown(text),
        )
        self._notes.tell(words, "warning", lambda: self.set_aside == text)

    def _stored(self, number: int) -> bytes:
        """Return that line as it is listed, or nothing if there is none."""
        lines = self._runner.machine.look.program.lines
        return next((listed(it) for it in lines if it.number == number), b"")

    def _change_row(self, step: int) -> None:
        rows = [*(it.number for it in self._runner.machine.look.program.lines), NEW_LINE]
        place = rows.index(self.row) + step if self.row in rows else -1
        if 0 <= place < len(rows):
            self.open(rows[place], self.caret)

    def _store(self, replaces: bool = False) -> None:
        """Store what has been typed. A line that is wiped out, or only a number, is deleted."""
        if not self.has_typing or not (self.text.strip() or self.row):
            return
        found = _NUMBERED.fullmatch(self.text if self.text.strip() else b"%d" % (self.row or 0))
        number = int(found[1].replace(b" ", b"")) if found else 0
        if not found or not 0 < number <= LARGEST_LINE_NUMBER:
            raise ListingError(tr("a line starts with a number from 1 to 32767"))
        text, stored = found[2] if found[2].strip() else b"", self._stored(number)
        if number != self.row and stored not in (b"", self.text) and not replaces:
            raise _Taken(number, text)
        if text or stored:
            self._document.revise(with_lines(self._document.image, [(number, text)]))
