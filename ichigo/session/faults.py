"""The open program's faults, mends and warnings, and the notes that tell of them."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, partial

from ..basic.commands.running import listed
from ..basic.errors import Error
from ..basic.interpreter import Failure
from ..basic.provenance import Arrival
from ..board.memory import DIRECT_LINE
from ..files.characters import shown
from ..files.editing import with_lines
from ..files.reading import ListingError
from ..tools.check import setting_of
from ..tools.debug.strides import Timer
from ..tools.mending import Fault, Setting, fault_in_number, finding_faults
from ..tools.mending.harm import still_to_run
from ..tools.mending.words import names_set_in
from ..tools.pitfalls import Pitfall, finding_pitfalls
from ..wording import said, tr
from .causes import explanation_of, with_mend
from .document import Document
from .input.romaji import has_kana
from .notes import Notes
from .runner import Runner
from .screen_rows import renew_on_screen, row_without_a_number

_SEARCH_SECONDS = 0.003  # in each frame
_CHECK_SECONDS = 0.01  # in which a frame checks new lines at once; the rest wait for later ones
_MOST_KEPT = 4000  # more than a program has lines
_MOST_TOLD = 3  # of the lines that change in one frame


@lru_cache(maxsize=16)
def _shared(setting: Setting) -> Setting:
    """Return the first setting that was equal, so that no key compares all the lines' numbers."""
    return setting


class Faults:
    """Finds each line's faults a little at a time, explains an error, and carries out Fix."""

    def __init__(self, runner: Runner, document: Document, notes: Notes, timer: Timer) -> None:
        self._runner = runner
        self._document = document
        self._notes = notes
        self._timer, self._ticked_at = timer, timer()
        self._found: dict[tuple[bytes, Setting, int], list[Fault]] = {}
        self._searches: dict[Hashable, Iterator[None]] = {}
        self._explained: Failure | None = None
        self._explanation, self._told_of = "", b""
        self._version: tuple[Arrival | None, int] = None, 0  # with the count of edits
        self._texts: dict[int, bytes] = {}  # of each line, as the last edit left them
        self._displaced: dict[tuple[int, bytes], bytes] = {}  # by a line with a slip in its number
        self._long_names: set[bytes] = set()  # that have been set since this program came
        self._pitfalls: dict[tuple[int, bytes], list[Pitfall]] = {}
        self.fix_error: Callable[[], None] | None = None

    def setting(self) -> Setting:
        """Return what the checker needs to know of the open program."""
        look = self._runner.machine.look
        setting = setting_of(look.program.lines, look.firmware)
        names = setting.names | names_set_in(look.program.text_at(DIRECT_LINE), look.table)
        self._long_names.update(it for it in names if len(it) > 1)
        return _shared(setting._replace(names=setting.names | self._long_names))

    def of(self, text: bytes, setting: Setting, number: int) -> list[Fault] | None:
        """Return a line's faults, or None while a mend is still being searched for."""
        key = text, setting, number
        if key not in self._found and key not in self._searches:
            self._searches[key] = self._finding_faults(*key)
            if self._timer() < self._ticked_at + _CHECK_SECONDS:
                self._search(key)
        return self._found.get(key)

    def warnings_of(self, text: bytes, number: int) -> tuple[str, ...]:
        """Return a line's warnings, as far as they have been found."""
        return tuple(said(it.message) for it in self._pitfalls.get((number, text), ()))

    def tick(self) -> None:
        """Search a little more, and tell of any new error or slip in typing."""
        self._follow_edits()
        self._ticked_at = self._timer()
        deadline = self._ticked_at + _SEARCH_SECONDS
        while self._searches and self._timer() < deadline:
            self._search(next(reversed(self._searches)))
        if self._has_run_nothing():
            why = tr("a line with no number runs at once, and is not kept")
            words = tr("There is no program to run: {why}", why=why)
            self._notes.tell(words, while_=self._has_run_nothing, logged=False)
        if (failure := self._runner.machine.look.failure) is not self._explained:
            self._explanation = ""
            self.fix_error = None
            if not failure or failure.message == Error.BREAK.value or self._explain(failure):
                self._explained = failure

    def fix(self, number: int) -> None:
        """Store the line as it was probably meant."""
        if fault := self._mends().get(number):
            self._store(number, fault)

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
        for number, fault in list(mends.items())[:1]:
            self._tell_of_an_edit(
                tr("Did you mean {line} ?", line=fault.meant(number)), "fix_error"
            )
        self._told_of = image

    def _tell_of_an_edit(self, words: str, action: str) -> None:
        self._told_of = image = self._document.image
        self._notes.tell(
            words,
            "warning",
            lambda: self._document.image == image and not self.fix_error,
            action=action,
        )

    def _has_run_nothing(self) -> bool:
        look = self._runner.machine.look
        is_idle = not look.program.size and look.provenance.latest_run is None
        return is_idle and look.program.text_at(DIRECT_LINE).strip().upper() == b"RUN"

    def _follow_edits(self) -> None:
        """Look at the program anew when a person has changed it, or another has come."""
        look, (arrival, edits), old = self._runner.machine.look, self._version, self._texts
        self._version = look.provenance.arrival, look.provenance.edits
        if self._version == (arrival, edits):
            return
        self._texts = {line.number: line.text for line in look.program.lines}
        self._searches[Pitfall] = self._finding_pitfalls(look.program.image, self._texts)
        if look.provenance.arrival != arrival:
            self._long_names.clear()
        if look.provenance.edits:
            setting = self.setting()
            for number, text in sorted(self._texts.items() - old.items())[-_MOST_TOLD:]:
                self._tell_if_astray(number, text, old.get(number, b""), setting)

    def _finding_pitfalls(self, image: bytes, texts: dict[int, bytes]) -> Iterator[None]:
        found = yield from finding_pitfalls(image, self._runner.machine.look.table)
        self._pitfalls = {(number, texts[number]): it for number, it in found.items()}

    def _tell_if_astray(self, number: int, text: bytes, old: bytes, setting: Setting) -> None:
        """Tell of what has just been typed, if it did not go where it was meant to."""
        if fault := fault_in_number(number, text, setting):
            self._displaced[number, text] = old
            words = with_mend(fault.why, fault, number)
            if old and fault.new_number != number:
                words = tr("Line {line} was replaced: {why}", line=number, why=words)
            self._tell_of_an_edit(words, "fix_error" if fault.mended else "undo")
        elif not old and (row := row_without_a_number(self._runner.machine, number)):
            why = tr("a line with no number runs at once, and is not kept")
            self._tell_of_an_edit(f"{shown(row)}: " + why, "")

    def _mends(self) -> dict[int, Fault]:
        """Return each fault that has a mend, by its line's number.

        A slip in a number comes first, since it has a note of its own, with Fix beside it.
        """
        setting, lines = self.setting(), self._runner.machine.look.program.lines
        lines.sort(key=lambda it: (it.number, it.text) not in self._displaced)
        found = ((line.number, self.of(line.text, setting, line.number)) for line in lines)
        return {number: it[-1] for number, it in found if it and it[-1].mended}

    def _finding_faults(self, text: bytes, setting: Setting, number: int) -> Iterator[None]:
        found = yield from finding_faults(text, setting, number)
        if len(self._found) > _MOST_KEPT:
            self._found.clear()
        self._found[text, setting, number] = found

    def _search(self, key: Hashable) -> None:
        if next(self._searches[key], "done"):
            del self._searches[key]

    def _explain(self, failure: Failure) -> bool:
        """Tell why the run failed. Return False if that has to wait for the search."""
        setting = self.setting()
        if not (found := explanation_of(failure, self._runner.machine, setting, self.of)):
            return False
        words, text, fault, remarks = found
        for remark in remarks[:-1]:
            self._notes.warn(remark)
        if fault and fault.mended and failure.line:
            self.fix_error = partial(self._store, failure.line, fault)
        elif fault and fault.mended:
            rest = still_to_run(text, fault.mended, setting.table, setting.labels)
            if rest is not None:
                self.fix_error = partial(self._store, 0, fault._replace(mended=rest))
        self._explanation = words
        self._notes.tell(
            words,
            "error",
            lambda: self._explanation == words,
            logged=bool(remarks),
            action="fix_error" if self.fix_error else "",
        )
        return True

    def _store(self, number: int, fault: Fault) -> None:
        machine, text = self._runner.machine, fault.mended or b""
        if machine.look.kana and self._explanation and not has_kana(text):
            machine.toggle_kana()
        if not number:
            self._runner.enter(text)
            return
        old = [it for it in machine.look.program.lines if it.number == number]
        # A line that moves to its right number gives back the one that it replaced.
        lines = {it.number: self._displaced.get((number, it.text), b"") for it in old}
        lines[fault.new_number or number] = text
        try:
            self._document.revise(image := with_lines(self._document.image, lines.items()))
        except ListingError as error:
            self._notes.warn(str(error))
            return
        for line in old:
            renew_on_screen(machine, listed(line), b"%d %s" % (fault.new_number or number, text))
        words = tr("Fixed: {line}", line=fault.meant(number))
        self._notes.tell(words, while_=lambda: self._document.image == image and not machine.error)
