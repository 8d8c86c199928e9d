"""What has been kept: the copies under Recover, and the slots in their folder."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ...board.image import lines_of
from ...files.characters import printable, shown
from ...files.listing import Listing
from ...files.reading import ListingError
from ...host.port import Host
from ...wording import tr
from ...wording.system_errors import reason_for
from ..document import Document, last_part
from ..notes import Notes
from ..runner import Runner
from ..undo import Undo
from .file_chooser import FileChooser
from .opening import Opening, Origin
from .question import Ask, Choice, Question

_PREVIEWED_LINES = 4


def preview(image: bytes) -> str:
    """Return enough of a program to know it by."""
    lines = [f"{it.number} {shown(it.text)}"[:60] for it in lines_of(image)]
    if len(lines) > _PREVIEWED_LINES:
        lines[_PREVIEWED_LINES - 1 :] = [tr("… {count} lines in all", count=len(lines))]
    return "\n".join(lines)


def labelled(name: str, image: bytes) -> str:
    """Return a list item's label: the name, and the start of the program's first line."""
    return f"{name}    {preview(image).partition(chr(10))[0][:40]}"


class Kept:
    """Shows the Recover and Slots dialogs, and opens what is chosen in them."""

    def __init__(
        self,
        runner: Runner,
        document: Document,
        undo: Undo,
        opening: Opening,
        host: Host,
        notes: Notes,
        ask: Ask,
    ) -> None:
        self._runner = runner
        self._document = document
        self._undo = undo
        self._opening = opening
        self._host = host
        self._notes = notes
        self._ask = ask

    def mention(self) -> None:
        """Say at the start that there is unsaved work. With a program open, only today's counts."""
        copies, today = self._host.copies, f"{self._host.local_time():%Y-%m-%d}"
        since = "" if self._document.written.is_empty else today
        unsaved = (it for it in copies.names() if last_part(it).startswith("unsaved"))
        if any(copies.time_of(it) >= since for it in unsaved):
            text = tr("Programs that were not saved are under Recover.")
            self._notes.tell(text, logged=False, action="recover")

    def recover(self) -> None:
        """Offer the kept copies, the newest first."""
        copies, items = self._host.copies, []
        for name in sorted(self._recoverable(), key=copies.time_of)[::-1]:
            with suppress(ListingError):
                source, when = self._host.read(name), copies.time_of(name)
                image = self._runner.machine.read(source).image
                if (number := last_part(name).partition(".")[0]).isdecimal():
                    when += "  " + tr("slot {number}, before its last SAVE", number=number)
                choice = self._opening.choice(labelled(when, image), Origin(source, lasts=False))
                items.append(choice._replace(detail=preview(image)))
        text = tr("These copies were kept of programs that were not saved, or were saved over.")
        if not items:
            text = tr("No copy has been kept yet.")
        self._ask(Question(tr("Recover"), text, items=items))

    def show_slots(self) -> None:
        look, items = self._runner.machine.look, []
        for number in look.slot_numbers:
            if (image := look.lasting_image(number)) and lines_of(image):
                label = labelled(f"{number}:", image)
                items.append(Choice(label, partial(self._load, number), preview(image)))
        text = tr("SAVE keeps programs in {folder}", folder=printable(self._host.slot_folder))
        chooser = FileChooser(
            self._host, self._ask, tr("Use this folder"), self._use_folder, shows_files=False
        )
        other = Choice(tr("Another folder"), lambda _: chooser.show(self._host.slot_folder))
        self._ask(Question(tr("Slots"), text, [other], items))

    def _recoverable(self) -> Iterator[str]:
        """Yield the copies' names. A source that is kept stands in for the bytes made from it."""
        sources, look = self._document.slot_sources, self._runner.machine.look
        for name in self._host.copies.names():
            with suppress(ListingError):
                number = last_part(name).partition(".")[0]
                content = self._host.read(name).content if number.isdecimal() else None
                if not (isinstance(content, bytes) and sources.content_of(int(number), content)):
                    yield name
        for name, slot in sources.names().items():
            if name != sources.name_of(slot, look.lasting_image(slot) or b""):
                yield name

    def _load(self, number: int, _typed: str) -> None:
        self._runner.enter(b"LOAD %d" % number)

    def _use_folder(self, folder: str) -> None:
        """Change to another folder of slots, and start afresh, as the next pupil would want.

        Unsaved work stays in the last folder.
        """
        if folder == self._host.slot_folder:
            return
        self._document.keep()
        try:
            self._host.use_slot_folder(folder)
        except OSError as error:
            self._notes.warn(tr("cannot write {name}: {why}", name=folder, why=reason_for(error)))
            return
        self._document.record.copy = None
        self._document.mark_saved(self._document.record, None)
        self._runner.restart(slots=folder)
        self._document.replace(Listing(b"", from_slot=0), "")
        self._runner.machine.switch_on()
        self._undo.past.clear()
        self._undo.future.clear()
        self._notes.tell(tr("SAVE keeps programs in {folder}", folder=folder))
