"""The open program: what it is called, which file it belongs to, and whether it is saved.

All is decided from the program's bytes and the machine's `Provenance`, so it is just as true after
a move in time. A program that could not be had again gets a kept copy.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..basic.program import END_MARK
from ..basic.provenance import Arrival
from ..board.image import lines_of, used_size
from ..board.memory import ARRAY, PCG
from ..files.listing import Listing, SetUp
from ..files.tidying import data_in
from ..host.kept import Copy
from ..host.port import Host
from ..machine import Happening, SlotError
from ..wording import Words, said, tr
from ..wording.system_errors import reason_for
from .notes import Notes
from .open_rows import OpenRows, as_comments
from .runner import Runner
from .written import Written, pokes_of

_COPY_EVERY_SECONDS = 1
_MOST_RECORDS = 64  # a game may chain for ever


class File(NamedTuple):
    """The file that a program belongs to, and that Save writes."""

    name: str
    version: object  # as we last saw it
    holds_more: bool = False  # than the program


@dataclass(eq=False)
class Record:
    """What is known of one program that has been in the machine."""

    saved: int | None  # the digest of a form of it that can be had again
    image: bytes = b""  # as last seen
    set_up: SetUp = field(default_factory=SetUp)
    name: str = ""
    file: File | None = None
    saved_edits: int | None = 0  # how many there had been when it was last seen to be saved
    reloads: int = 0  # of its file, after someone else has written that
    lent: dict[int, bytes] = field(default_factory=dict)  # the slots that its listing has filled
    open_rows: OpenRows = field(default_factory=dict)
    to_keep: bytes = b""  # the text that its copy should hold
    copy: Copy | None = None


def last_part(name: str) -> str:
    """Return a path without its folders, whichever kind of slash it has."""
    *folders, last = re.split(r"[/\\]", name.rstrip("/\\"))
    return last if folders and last else name


class Document:
    """Follows the open program, and keeps a copy of it for as long as it is not saved."""

    def __init__(self, runner: Runner, host: Host, notes: Notes) -> None:
        self._runner = runner
        self._host = host
        self._notes = notes
        self._records: dict[Arrival, Record] = {}
        self._looked_at = runner.machine.look.provenance
        self._next_look = self._next_edit = 0.0
        self._has_failed = False
        self._owed: list[Record] = []  # programs that went while no copy could be written
        self.last_file: str | None = None  # opened or saved, whatever program is open now
        self.keeps_copies = True  # not of what comes down a pipe, which is not lost with us
        runner.listen(self._follow)

    @property
    def record(self) -> Record:
        """What is known of the program that is in the machine now."""
        arrival = self._runner.machine.look.provenance.arrival
        if not (record := self._records.get(arrival)):
            record = Record(saved=None if arrival.is_from_store else arrival.digest)
            self._records = dict([*self._records.items(), (arrival, record)][-_MOST_RECORDS:])
        return record

    @property
    def image(self) -> bytes:
        return self._runner.machine.look.program.image

    @property
    def written(self) -> Written:
        """The open program, with its set-up lines."""
        return Written(self.image, self.record.set_up)

    def written_of(self, record: Record) -> Written:
        """Return the open program, or another as it was when it was last seen."""
        return self.written if record is self.record else Written(record.image, record.set_up)

    @property
    def is_saved(self) -> bool:
        """Whether the program can be had again, from where it came from, a file or a slot."""
        written = self.written
        if as_comments(self.record.open_rows):
            return False
        return written.is_empty or written.digest == self.record.saved or self.is_in_slot

    @property
    def is_in_slot(self) -> bool:
        """Whether the slot that was last used holds the program. Others may save over it."""
        written, slot, kept = self.written, self._runner.machine.look.last_slot, self._host.kept
        with suppress(SlotError):
            if (held := kept.read(slot)) and written.is_more_than_a_slot:
                return kept.source_of(slot, held) == written.source
            return held == written.image
        return False

    @property
    def unkept(self) -> list[bytes]:
        """The texts of the unsaved programs whose copies could not be written."""
        records = (*self._owed, self.record)
        return [it.to_keep for it in records if it.to_keep != (it.copy.content if it.copy else b"")]

    @property
    def title(self) -> str:
        """What a window or a tab is called. A dot marks unsaved work."""
        words = [said(self.record.name), "ichigo"] if self.record.name else ["ichigo"]
        return ("● " if self._has_typing and not self.is_saved else "") + " - ".join(words)

    @property
    def _has_typing(self) -> bool:
        """Whether a person has changed the program since it was last seen to be saved."""
        edits = self._runner.machine.look.provenance.edits
        return self.record.saved_edits != edits or bool(as_comments(self.record.open_rows))

    @property
    def _kept_text(self) -> bytes:
        return (self.written.text + as_comments(self.record.open_rows)).encode()

    def replace(self, listing: Listing, name: str) -> None:
        """Open another program, with no glyph left over from the last."""
        machine = self._runner.machine
        machine.poke(PCG, machine.look.font[PCG:ARRAY])
        pokes = Written(listing.image, listing.set_up).listing(machine).pokes | listing.pokes
        self._install(replace(listing, pokes=pokes), is_edit=False)
        self.adopt(listing.set_up)
        self.record.name = last_part(name)

    def adopt(self, set_up: SetUp) -> None:
        """Take those for the set-up lines that the program in the machine came with."""
        if set_up.rows:
            self.record.set_up = set_up
            self.record.saved = self.written.digest

    def run_set_up(self) -> None:
        """Put in memory what the open program's set-up lines put there."""
        machine = self._runner.machine
        # Each holds only what differs: from memory as it is, and as it is at power-on.
        pokes = pokes_of(self.record.set_up, machine.read) | self.written.listing(machine).pokes
        for address, value in pokes.items():
            machine.poke(address, value)

    def rewrite(self, listing: Listing) -> None:
        """Change many lines at once. It stays the same program, and belongs to the same file."""
        self.keep()
        self.let_copy_be()
        self._install(listing, is_edit=True)
        self.record.set_up = listing.set_up

    def revise(self, image: bytes) -> None:
        """Change some lines. A run goes on if its place is still there, and else a note says so."""
        look = self._runner.machine.look
        was_running = look.is_running
        self._runner.end_work()
        self._runner.machine.revise(image)
        if not look.is_running:
            self._runner.resume()
        if was_running and not look.is_running:
            text = tr("The program has stopped, since the line that it was in has changed.")
            self._notes.tell(text, while_=lambda: not look.is_running and self.image == image)

    def change_set_up(self, set_up: SetUp) -> None:
        """Give the program those set-up lines, as one edit."""
        self.record.set_up = set_up
        self.revise(self.image)

    def bring_back(self, record: Record, written: Written, reloads: int) -> None:
        """Open a program that was here before, with its name and its file."""
        needs_set_up = record is not self.record or record.set_up != written.set_up
        if record is not self.record:
            self._install(Listing(written.image, slots=record.lent), is_edit=False)
            self._records[self._runner.machine.look.provenance.arrival] = record
            record.saved_edits = None
        else:
            self.revise(written.image)
        record.set_up = written.set_up
        if needs_set_up:
            self.run_set_up()
        if record.file and reloads != record.reloads:  # it lacks their edit, so Save must ask
            record.file = record.file._replace(version="from before a reload")

    def mark_saved(self, record: Record, file: File | None) -> None:
        """Note that the program, as it was last seen, is what that file holds."""
        record.saved = self.written_of(record).digest
        record.file = file
        if file:
            record.name = last_part(file.name)
            self.last_file = file.name
        self.keep_up(at_once=True)

    def mark_unsaved(self) -> None:
        """Note that the program has come from somewhere that will not last."""
        self.record.saved = self.record.saved_edits = None
        self.keep_up(at_once=True)

    def keep_up(self, at_once: bool = False) -> None:
        """Follow the edits. What a running program POKEs into itself waits until it stops."""
        machine, before, record = self._runner.machine, self._looked_at, self.record
        record.image = self.image
        provenance, now = machine.look.provenance, self._host.seconds()
        is_due = now >= (self._next_look if provenance == before else self._next_edit)
        if not self.keeps_copies or not (is_due or at_once or provenance.saves != before.saves):
            return
        self._next_look = now + _COPY_EVERY_SECONDS
        self._looked_at = provenance
        is_settled = machine.waiting_for == "prompt" or provenance.edits != before.edits
        if self.is_saved:
            record.saved_edits, record.to_keep = provenance.edits, b""
        elif at_once or is_settled or record.open_rows:
            has_content = machine.look.program.lines or record.set_up.rows or record.open_rows
            record.to_keep = self._kept_text if has_content else record.to_keep
        self._owed = [it for it in self._owed if self._renew_copy(it)]
        if (trouble := self._renew_copy(record)) and not self._has_failed:
            self._notes.warn(trouble)
        self._has_failed = bool(trouble)

    def keep(self) -> None:
        """Keep the program, which is about to go. If that fails, the listing is logged."""
        record = self.record
        if not self.keeps_copies:
            return
        record.to_keep = b"" if self.is_saved else self._kept_text
        if trouble := self._renew_copy(record):
            self._owed.append(replace(record))
            self._notes.warn(tr("{trouble}; here it is:", trouble=trouble))
            for line in record.to_keep.decode().split("\n")[:-1]:
                self._notes.record(line)
        elif record.copy:
            plain = tr("the unsaved program is kept under Recover")
            name = self._host.join(self._host.kept.storage.place, record.copy.name)
            named = tr("the unsaved program is kept as {name}", name=name)
            self._notes.tell(
                Words(lambda has_command_line: said(named if has_command_line else plain))
            )

    def tell_of_lost_data(self, before: Written) -> None:
        """Keep the program as it was, if typing has run into the data after its end."""
        data, image = data_in(before.image), self.image
        if data and used_size(lines_of(image)) + len(END_MARK) > data.start:
            with suppress(OSError):  # Undo has it too
                self._host.kept.keep_unsaved(before.text.encode())
            text = tr("That line has overwritten the data after the program's end.")
            self._notes.warn(text, action="undo")

    def let_copy_be(self) -> None:
        """Leave the program's kept copy as it is. Further edits go in a new one."""
        self.record.to_keep, self.record.copy = b"", None

    def _install(self, listing: Listing, is_edit: bool) -> None:
        self._runner.resume()
        self._runner.machine.drop_typed_keys()
        self._runner.machine.install(listing, is_edit)
        self._runner.machine.show_picture()  # or the next program would run unseen

    def _follow(self, happening: Happening) -> None:
        look = self._runner.machine.look
        self.record.image, self.record.lent = self.image, look.lent_slots
        # A game that POKEs itself and chains on has lost nobody's typing.
        is_lost = happening is Happening.ABOUT_TO_CHAIN and self._has_typing
        if happening is Happening.REBUILT:
            self.run_set_up()
        elif happening is Happening.ABOUT_TO_GO or is_lost:
            self.keep()

    def _renew_copy(self, record: Record) -> str | None:
        """Bring the program's kept copy up to date, and return what went wrong, if anything."""
        kept, old = self._host.kept, record.copy
        try:
            if record.to_keep:
                record.copy = kept.keep_unsaved(record.to_keep, old)
            elif old:
                record.copy = None
                kept.drop_unsaved(old)
        except OSError as error:
            name, why = kept.storage.place, reason_for(error)
            trouble = tr("cannot keep the unsaved program in {name}: {why}", name=name, why=why)
            return trouble if record.to_keep else None
        if record.copy != old:
            self._next_edit = self._host.seconds() + _COPY_EVERY_SECONDS
        return None
