"""What has been kept: the copies under Recover, and the slots in their folder."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ...board.image import lines_of
from ...board.slots import about_lent
from ...files.characters import printable, shown
from ...files.listing import Listing
from ...files.loader.images import slot_image
from ...files.reading import ListingError, Source
from ...host.kept import Copy
from ...host.port import Host
from ...wording import tr
from ...wording.system_errors import cannot_write
from ..document import Document
from ..notes import Notes
from ..open_rows import OpenRows, parted
from ..runner import Runner
from ..undo import Undo
from .file_chooser import FileChooser
from .opening import Opening
from .question import Ask, Choice, Question

_PREVIEWED_LINES = 4


def _preview(image: bytes) -> str:
    """Return enough of a program to know it by."""
    lines = [f"{it.number} {shown(it.text)}"[:60] for it in lines_of(image)]
    if len(lines) > _PREVIEWED_LINES:
        lines[_PREVIEWED_LINES - 1 :] = [tr("… {count} lines in all", count=len(lines))]
    return "\n".join(lines)


def _labelled(name: str, lines: str) -> str:
    """Return a list item's label: the name, and the start of the program's first line."""
    return f"{name}    {lines.partition(chr(10))[0][:40]}"


@dataclass
class Kept:
    """Shows the Recover and Slots dialogs, and opens what is chosen in them."""

    _runner: Runner
    _document: Document
    _undo: Undo
    _opening: Opening
    _host: Host
    _notes: Notes
    _ask: Ask

    def mention(self) -> None:
        """Say at the start that there is unsaved work. With a program open, only today's counts."""
        since = "" if self._document.written.is_empty else f"{self._host.local_time():%Y-%m-%d}"
        if any(it.slot is None and it.time >= since for it in self._host.kept.copies()):
            text = tr("Programs that were not saved are under Recover.")
            self._notes.tell(text, logged=False, action="recover")

    def recover(self) -> None:
        """Offer the kept copies, the newest first."""
        items = []
        for copy in self._host.kept.copies():
            with suppress(ListingError):
                items.append(self._choice_of(copy))
        text = tr("These copies were kept of programs that were not saved, or were saved over.")
        if not items:
            text = tr("No copy has been kept yet.")
        self._ask(Question(tr("Recover"), text, items=items))

    def show_slots(self) -> None:
        place = self._host.kept.storage.place
        chooser = FileChooser(
            self._host, self._ask, tr("Use this folder"), self._use_folder, shows_files=False
        )
        other = Choice(tr("Another folder"), lambda _: chooser.show(place))
        text = tr("SAVE keeps programs in {folder}", folder=printable(place))
        self.offer_slots(text, [other], self._load)

    def offer_slots(
        self, text: str, buttons: list[Choice], choose: Callable[[int, bytes], None]
    ) -> None:
        """Ask for one of the slots, which are shown as FILES has them."""
        look, items = self._runner.machine.look, []
        own = {number: it.image for number, it in self._host.kept.slots().items()}
        passing = look.held_slots | look.lent_slots
        for number, image in sorted((own | passing).items()):
            name = tr("{number}, for now:", number=number) if number in passing else f"{number}:"
            chosen = partial(lambda slot, _: choose(*slot), (number, image))
            items.append(Choice(_labelled(name, _preview(image)), chosen, _preview(image)))
        if look.lent_slots:
            text = about_lent(look.lent_slots) + "\n" + text
        self._ask(Question(tr("Slots"), text, buttons, items))

    def _choice_of(self, copy: Copy) -> Choice:
        """Return the item that opens a kept copy."""
        content: str | bytes = copy.content
        rows: OpenRows = {}
        if not slot_image(copy.content):
            content, rows = parted(copy.content.decode(errors="replace"))
        source = Source(copy.name, content)
        listing = self._runner.machine.read(source) if content else Listing(b"")
        when = copy.time
        if copy.slot is not None:
            when += "  " + tr("slot {number}, before it was saved over", number=copy.slot)
        lines = "\n".join([_preview(listing.image), *(shown(it.text)[:60] for it in rows.values())])
        lines = lines.lstrip("\n")
        return Choice(
            _labelled(when, lines), lambda _: self._opening.recover(copy.name, listing, rows), lines
        )

    def _load(self, number: int, _image: bytes) -> None:
        self._runner.enter(b"LOAD %d" % number)

    def _use_folder(self, folder: str) -> None:
        """Change to another folder of slots, and start afresh, as the next pupil would want.

        Unsaved work stays in the last folder.
        """
        if folder == self._host.kept.storage.place:
            return
        self._document.keep()
        try:
            self._host.use_slot_folder(folder)
        except OSError as error:
            self._notes.warn(cannot_write(folder, error))
            return
        self._document.let_copy_be()
        self._document.mark_saved(self._document.record, None)
        self._runner.restart()
        self._document.replace(Listing(b"", from_slot=0), "")
        self._runner.machine.switch_on()
        self._undo.past.clear()
        self._undo.future.clear()
        self._notes.tell(tr("SAVE keeps programs in {folder}", folder=folder))
