"""Gets a program into the machine: from a file, an example, a kept copy or the clipboard."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeVar

from ...basic.program import LONGEST_LINE
from ...board.image import lines_of
from ...files.characters import printable, to_codes
from ...files.editing import with_lines
from ...files.listing import Listing
from ...files.reading import ListingError, NotUnicode, SeveralListings, Source
from ...files.remarks import Gravity
from ...host.port import Host
from ...wording import said, tr
from ...wording.examples import title_of
from ..document import Document, File, last_part
from ..input.line_editor import LineEditor
from ..notes import Notes
from ..open_rows import OpenRows
from ..runner import Runner
from ..settings import Settings
from .file_chooser import FileChooser
from .question import Ask, Choice, Question
from .saving import holds_more

_Result = TypeVar("_Result")

_MOST_TYPED_LINES = 2
_NEWS_SECONDS = 10


class Origin(NamedTuple):
    """Where a listing comes from."""

    source: Source
    lasts: bool = True  # it can be opened again, as pasted text cannot
    version: object = None  # of its file, if Save may write that
    encoding: str | None = None


@dataclass
class Opening:
    """Opens or pastes a program, asks about any choice in it, and tells what was loaded."""

    _runner: Runner
    _document: Document
    _host: Host
    _settings: Settings
    _notes: Notes
    _editor: LineEditor
    _ask: Ask
    _undecoded: Origin | None = None

    def browse(self) -> None:
        """Ask for a file, and open it."""
        chooser = FileChooser(self._host, self._ask, tr("Open"), self.open)
        chooser.show(self._host.folder_of(self._document.last_file))

    def open(self, name: str) -> None:
        if origin := self._read_file(name):
            self.load(origin)

    def open_as_shift_jis(self) -> None:
        """Open again the file that was last found not to be Unicode."""
        if self._undecoded:
            self.load(self._undecoded._replace(encoding="cp932"))

    def choose_example(self) -> None:
        items = [
            self._choice(f"{name} - {said(title_of(name), with_options=False)}", Origin(source))
            for name, source in self._host.examples().items()
        ]
        self._ask(Question(tr("Examples"), items=items))

    def paste(self) -> None:
        self.take_text(self._host.clipboard.get())

    def take_text(self, text: str) -> None:
        """Take pasted text. A line or two are typed, and more are read as a listing."""
        lines = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\n").split("\n")
        filled = [line for line in lines if line.strip()]
        origin = Origin(Source(tr("the pasted text"), text), lasts=False)
        if not filled:
            self._notes.tell(tr("there is no text to paste"))
        elif self._editor.row is not None and len(filled) == 1:
            self._editor.strike(to_codes(filled[0]))
        else:
            self._editor.finish()
            self._take_lines(filled, "" if lines[-1].strip() else "\n", origin)

    def _take_lines(self, filled: list[str], ending: str, origin: Origin) -> None:
        machine = self._runner.machine
        if len(filled) <= _MOST_TYPED_LINES and self._is_for_typing(filled):
            self._runner.resume()
            machine.type(to_codes("\n".join(filled) + ending))
        elif self._document.written.is_empty:
            self.load(origin)
        elif listing := self._attempt(lambda: machine.read(origin.source)):
            buttons = [
                Choice(tr("Add"), lambda _: self._add(origin.source.name, listing)),
                Choice(tr("Replace"), lambda _: self.load(origin)),
            ]
            text = tr(
                "Add the pasted lines to the program, or replace it? "
                "A line with the same number is replaced either way."
            )
            self._ask(Question(tr("Paste"), text, buttons))

    def take_over(self, listing: Listing, is_running: bool) -> None:
        """Adopt the program that the command line has loaded."""
        settings = self._settings
        self._document.adopt(listing.set_up)
        self._announce(settings.title or tr("the program"), listing, is_running)
        if settings.file and (origin := self._read_file(settings.file)):
            self._adopt(origin)
            self._undecoded = origin
            if listing.parts and settings.offers_parts and not is_running:
                self._offer_parts(origin, listing.parts)

    def reload(self, name: str, read: Callable[[], Listing]) -> None:
        """Take a watched file's new version and run it, unless it is our own Save."""
        file = self._document.record.file
        if file and file.name == name and file.version == self._host.version(name):
            return
        origin = self._read_file(name) if name == self._settings.file else None
        if listing := self._attempt(read):
            if not self._document.is_saved:
                text = tr(
                    "{name} has changed. Your own edits are under Recover.", name=last_part(name)
                )
                self._notes.warn(text, action="recover")
            if (file and file.name) in (name, None):
                self._document.rewrite(listing)
                self._document.record.reloads += 1
            else:  # another file has been opened since
                self._document.replace(listing, name)
            self._adopt(origin or Origin(Source(name, "")))
            self._runner.run()
            self._announce(name, listing, is_running=True)

    def load(self, origin: Origin, part: int | None = None, offers_parts: bool = True) -> None:
        """Open a listing in place of the program, or tell why it cannot be read.

        If it has several parts and `offers_parts` is true, ask which one instead.
        """
        try:
            encoding = origin.encoding or self._settings.encoding
            listing = self._runner.machine.read(origin.source, encoding, part)
        except NotUnicode as error:
            self._undecoded = origin
            self._notes.tell(str(error), "warning", self._while_as_it_is(), action="shift_jis")
            return
        except ListingError as error:
            if offers_parts and isinstance(error, SeveralListings):
                self._offer_parts(origin, error.parts)
            else:
                self._notes.warn(str(error))
            return
        if offers_parts and listing.parts:
            self._offer_parts(origin, listing.parts)
            return
        self._editor.finish()
        if listing.is_only_set_up and any(self._document.image):
            self._add(origin.source.name, listing)
            return
        self._document.replace(listing, origin.source.name)
        self._adopt(origin)
        self._undecoded = origin
        self._announce(origin.source.name, listing)

    def recover(self, name: str, listing: Listing, rows: OpenRows) -> None:
        """Open a kept copy, with the rows that were open in it."""
        self._editor.finish()
        self._document.replace(listing, name)
        self._document.record.open_rows = rows
        self._document.mark_unsaved()
        self._announce(name, listing)

    def _read_file(self, name: str) -> Origin | None:
        version = self._host.version(name)  # first, or a change made meanwhile would go unseen
        source = self._attempt(lambda: self._host.read(name))
        return Origin(source, version=version) if source else None

    def _adopt(self, origin: Origin) -> None:
        document, (name, content) = self._document, origin.source
        if not origin.lasts:
            document.mark_unsaved()
        elif origin.version is not None and isinstance(content, bytes):
            file = File(name, origin.version, holds_more(name, content, document.written))
            document.mark_saved(document.record, file)
        else:
            document.mark_saved(document.record, None)

    def _announce(self, name: str, listing: Listing, is_running: bool = False) -> None:
        """Say what has been loaded, for as long as that is news."""
        is_loaded, until = self._while_as_it_is(), self._host.seconds() + _NEWS_SECONDS

        def is_news() -> bool:
            has_run = self._runner.machine.look.provenance.latest_run is not None
            return is_loaded() and (not has_run or (is_running and self._host.seconds() < until))

        has_listing = self._settings.has_buttons  # which marks the bad lines itself
        for text, gravity in ((it.text, it.gravity) for it in listing.remarks):
            if gravity is Gravity.INFORMATION or (gravity is Gravity.BAD_BASIC and has_listing):
                self._notes.record(text)
            else:
                action = "shift_jis" if listing.may_be_shift_jis else ""
                self._notes.tell(text, "warning", is_loaded, action=action)
        text = tr("Loaded {name}: {size} bytes.", name=last_part(name), size=listing.size)
        if listing.set_up.without_comments().rows:
            text += tr(" Its set-up lines have run, and are kept with it.")
        if not is_running:
            text += tr(" Press Run.") if self._settings.has_buttons else tr(" Press F5 to run it.")
        self._notes.tell(text, while_=is_news, logged=False)

    def _while_as_it_is(self) -> Callable[[], bool]:
        image = self._document.image
        return lambda: self._document.image == image

    def _offer_parts(self, origin: Origin, parts: list[str]) -> None:
        items = [
            self._choice(f"{number}:  {title[:60]}", origin, number)
            for number, title in enumerate(parts, 1)
        ]
        name = printable(last_part(origin.source.name))
        text = tr("{name} holds {count} listings. Which one?", name=name, count=len(parts))
        self._ask(Question(tr("Open"), text, [self._choice(tr("All, in order"), origin)], items))

    def _choice(self, label: str, origin: Origin, part: int | None = None) -> Choice:
        """Return a button or a list item that opens that listing, or that part of it."""
        return Choice(label, lambda _: self.load(origin, part, offers_parts=False))

    def _add(self, name: str, listing: Listing) -> None:
        lines = [(it.number, it.text) for it in lines_of(listing.image)]
        if image := self._attempt(partial(with_lines, self._document.image, lines)):
            set_up = self._document.record.set_up.joined(listing.set_up)
            both = replace(listing, image=image, rows={}, set_up=set_up)
            both.slots = self._runner.machine.look.lent_slots | listing.slots
            self._document.rewrite(both)
            self._announce(name, both)

    def _attempt(self, read: Callable[[], _Result]) -> _Result | None:
        try:
            return read()
        except ListingError as error:
            self._notes.warn(str(error))
            return None

    def _is_for_typing(self, lines: list[str]) -> bool:
        """Say whether those lines may simply be typed.

        A link may not, nor lines that have run together, nor one program over another.
        """
        machine, text = self._runner.machine, "\n".join(lines)
        if max(map(len, lines)) > LONGEST_LINE:
            return False
        with suppress(ListingError):
            listing = machine.read(Source("", text))
            if (count := len(lines_of(listing.image))) and listing.set_up.rows:
                return False  # typed, its set-up line would not be kept
            numbered = sum(line.lstrip()[0].isdigit() for line in lines)
            return count <= (min(numbered, 1) if machine.look.program.lines else numbered)
        return True
