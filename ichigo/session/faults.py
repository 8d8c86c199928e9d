"""The program's faults and their mends, and the one explanation of an error."""

from collections.abc import Callable, Generator
from functools import cache, partial

from ..basic.commands.running import listed
from ..basic.errors import Error
from ..basic.interpreter import Failure
from ..basic.parser import parse
from ..basic.reader import Table
from ..board.memory import DIRECT_LINE
from ..files.characters import shown
from ..files.editing import with_lines
from ..files.reading import ListingError
from ..tools.check import setting_of
from ..tools.debug.strides import Timer
from ..tools.mending import Fault, Setting, finding_faults
from ..tools.mending.harm import still_to_run
from ..wording import Words, said, tr
from .causes import cause_of
from .document import Document
from .input.romaji import Romaji
from .notes import Notes
from .runner import Runner
from .screen_rows import renew_on_screen

_SEARCH_SECONDS = 0.003  # in each frame
_MOST_KEPT = 500
_COME_WITH_A_REMARK = (Error.FILE.value, Error.OUT_OF_MEMORY.value, Error.SEGMENTATION_FAULT.value)


class Faults:
    """Finds each line's faults a little at a time, explains an error, and carries out Fix."""

    def __init__(self, runner: Runner, document: Document, notes: Notes, timer: Timer) -> None:
        self._runner = runner
        self._document = document
        self._notes = notes
        self._timer = timer
        self._found: dict[tuple[bytes, Setting], list[Fault]] = {}
        self._searches: dict[tuple[bytes, Setting], Generator[None, None, list[Fault]]] = {}
        self._explained: Failure | None = None
        self._explanation, self._told_of = "", b""
        self.fix_error: Callable[[], None] | None = None

    def setting(self) -> Setting:
        """Return what the checker needs to know of the open program."""
        look = self._runner.machine.look
        return setting_of(look.program.lines, look.firmware)

    def of(self, text: bytes, setting: Setting) -> list[Fault] | None:
        """Return a line's faults, or None while a mend is still being searched for."""
        key = text, setting
        if key not in self._found and key not in self._searches:
            self._searches[key] = finding_faults(text, setting)
            self._search(key)
        return self._found.get(key)

    def tick(self) -> None:
        """Search a little more for mends, and explain any new error."""
        deadline = self._timer() + _SEARCH_SECONDS
        while self._searches and self._timer() < deadline:
            self._search(next(reversed(self._searches)))
        if (failure := self._runner.machine.look.failure) is not self._explained:
            self._explanation = ""
            self.fix_error = None
            if not failure or failure.message == Error.BREAK.value or self._explain(failure):
                self._explained = failure

    def fix(self, number: int) -> None:
        """Store the line as it was probably meant."""
        if mended := self._mends().get(number):
            self._store(number, mended)

    @property
    def can_fix(self) -> bool:
        return bool(self.fix_error or self._mends())

    def fix_next(self) -> None:
        """Mend what caused the latest error, or else the first line that has a mend."""
        if self.fix_error:
            self.fix_error()
        elif mends := self._mends():
            self._store(*next(iter(mends.items())))

    def tell_of_a_slip(self) -> None:
        """After each edit, offer the first mend in a note."""
        provenance, image = self._runner.machine.look.provenance, self._document.image
        if not provenance.edits or self._told_of == image:
            return
        mends = self._mends()
        if self._searches:
            return
        self._told_of = image
        for number, text in list(mends.items())[:1]:
            words = tr("Did you mean {line} ?", line=f"{number} {shown(text)}")
            self._notes.tell(
                words,
                "warning",
                lambda: self._document.image == image and not self.fix_error,
                action="fix_error",
            )

    def _mends(self) -> dict[int, bytes]:
        """Return each faulty line as it was probably meant, by its number."""
        setting, lines = self.setting(), self._runner.machine.look.program.lines
        found = ((line.number, self.of(line.text, setting)) for line in lines)
        return {number: it[-1].mended for number, it in found if it and it[-1].mended}

    def _search(self, key: tuple[bytes, Setting]) -> None:
        try:
            next(self._searches[key])
        except StopIteration as end:
            del self._searches[key]
            if len(self._found) > _MOST_KEPT:
                self._found.clear()
            self._found[key] = end.value

    def _explain(self, failure: Failure) -> bool:
        """Tell why the run failed. Return False if that has to wait for the search."""
        machine, setting = self._runner.machine, self.setting()
        program, table = machine.look.program, machine.look.table
        line = program.line_at(failure.address)
        text = line.text if line else program.text_at(DIRECT_LINE)
        _, rest = program.statement_at(failure.address) or (0, b"")
        statement = parse(rest, table, setting.labels)
        can_be_a_slip = failure.message not in (Error.TOO_LONG.value, Error.OUT_OF_MEMORY.value)
        if (faults := self.of(text, setting) if statement.is_bad and can_be_a_slip else []) is None:
            return False
        remarks = machine.read_remarks() if failure.message in _COME_WITH_A_REMARK else []
        for remark in remarks[:-1]:
            self._notes.warn(remark)
        why, mended = remarks[-1] if remarks else cause_of(failure, statement, machine), None
        if faults and (letters := _without_kana(text, table)) != text:
            why = tr("kana mode was on, so the keyword came out in kana")
            mended = None if self.of(letters, setting) != [] else letters
        elif faults:
            why = Words(lambda _: said(faults[-1].message).partition(": ")[2])
            mended = faults[-1].mended
        explanation = f"{failure}: " + why
        if mended:
            number = f"{failure.line} " if failure.line else ""
            if said(why).endswith(("?", "？")):  # it has asked already
                explanation += tr(" That makes it {line}", line=number + shown(mended))
            else:
                explanation += tr(". Did you mean {line} ?", line=number + shown(mended))
            fixed = mended if failure.line else still_to_run(text, mended, table, setting.labels)
            if fixed is not None:
                self.fix_error = partial(self._store, failure.line, fixed)
        self._explanation = explanation
        self._notes.tell(
            explanation,
            "error",
            lambda: self._explanation == explanation,
            logged=bool(remarks),
            action="fix_error" if self.fix_error else "",
        )
        return True

    def _store(self, number: int | None, text: bytes) -> None:
        machine = self._runner.machine
        if machine.look.kana and self._explanation and not _has_kana(text):
            machine.toggle_kana()
        if not number:
            self._runner.enter(text)
            return
        old = [listed(it) for it in machine.look.program.lines if it.number == number]
        try:
            self._document.revise(image := with_lines(self._document.image, [(number, text)]))
        except ListingError as error:
            self._notes.warn(str(error))
            return
        new = b"%d %s" % (number, text)
        for row in old:
            renew_on_screen(machine, row, new)
        words = tr("Fixed: {line}", line=shown(new))
        self._notes.tell(words, while_=lambda: self._document.image == image and not machine.error)


def _has_kana(text: bytes) -> bool:
    return any(0xA1 <= code < 0xE0 for code in text)


def _without_kana(text: bytes, table: Table) -> bytes:
    """Put back the keywords, outside strings, that romaji has turned into kana."""
    pieces = text.split(b'"')
    for kana, keyword in _keywords_in_kana(table):
        pieces[::2] = [piece.replace(kana, keyword) for piece in pieces[::2]]
    return b'"'.join(pieces)


@cache
def _keywords_in_kana(table: Table) -> list[tuple[bytes, bytes]]:
    """Return what romaji makes of each keyword, paired with the keyword, the longest first."""
    pairs = []
    for keyword in sorted((it.rstrip("()") for it in table.spellings), key=len, reverse=True):
        romaji = Romaji()
        kana = b"".join(map(romaji.feed, keyword)) + romaji.flush()
        if keyword[1:].isalpha() and _has_kana(kana):
            pairs.append((kana, keyword.encode()))
    return pairs
