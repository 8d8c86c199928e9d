"""The open program: what it is called, which file it belongs to, and whether it is saved.

All is decided from the program's bytes and the machine's `Provenance`, so it is just as true after
a move in time. A program that could not be had again gets a kept copy.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..basic.provenance import Arrival
from ..board.memory import ARRAY, PCG
from ..files.listing import Listing, SetUp
from ..host.port import Host
from ..machine import Happening
from ..wording import Words, said, tr
from ..wording.system_errors import reason_for
from .notes import Notes
from .runner import Runner
from .slot_sources import SlotSources
from .written import Written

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
    copy: str | None = None  # the kept copy's name
    copied: Written | None = None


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
        self.slot_sources = SlotSources(host)
        self._records: dict[Arrival, Record] = {}
        self._looked_at = runner.machine.look.provenance
        self._next_look = self._next_copy = 0.0
        self._has_failed = False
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
        """Whether the program can be had again, from where it came from, a file or a slot.

        A slot counts only while it holds the program, since another emulator may save over it.
        """
        written, look = self.written, self._runner.machine.look
        if written.is_empty or written.digest == self.record.saved:
            return True
        held = look.lasting_image(look.last_slot)
        if not written.is_more_than_a_slot:
            return held == written.image
        source = self.slot_sources.content_of(look.last_slot, held)
        return source is not None and source == written.text.encode()

    @property
    def title(self) -> str:
        """What a window or a tab is called. A dot marks unsaved work."""
        words = [said(self.record.name), "ichigo"] if self.record.name else ["ichigo"]
        has_work = self.record.saved_edits != self._runner.machine.look.provenance.edits
        return ("● " if has_work and not self.is_saved else "") + " - ".join(words)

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

    def rewrite(self, listing: Listing) -> None:
        """Change many lines at once. It stays the same program, and belongs to the same file."""
        self.keep()
        self.record.copy = None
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

    def bring_back(self, record: Record, written: Written, reloads: int) -> None:
        """Open a program that was here before, with its name and its file."""
        if record is not self.record:
            self._install(written.listing(self._runner.machine), is_edit=False)
            self._records[self._runner.machine.look.provenance.arrival] = record
            record.saved_edits = None
        else:
            self.revise(written.image)
        record.set_up = written.set_up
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
        machine, before = self._runner.machine, self._looked_at
        self.record.image = self.image
        provenance = machine.look.provenance
        now = self._host.seconds()
        is_due = now >= (self._next_look if provenance == before else self._next_copy)
        if not self.keeps_copies or not (is_due or at_once or provenance.saves != before.saves):
            return
        self._next_look = now + _COPY_EVERY_SECONDS
        self._looked_at = provenance
        record = self.record
        if self.is_saved:
            record.saved_edits = provenance.edits
            self._remove_copy(record)
            return
        is_settled = machine.waiting_for == "prompt" or provenance.edits != before.edits
        is_wanted = at_once or (is_settled and self.written != record.copied)
        has_content = machine.look.program.lines or record.set_up.rows
        if is_wanted and has_content and (trouble := self._write_copy(record)):
            if not self._has_failed:
                self._notes.warn(trouble)
            self._has_failed = True

    def keep(self) -> None:
        """Keep the program, which is about to go. If that fails, the listing is logged."""
        record = self.record
        if not self.keeps_copies:
            return
        if self.is_saved:
            self._remove_copy(record)
        elif trouble := self._write_copy(record):
            self._notes.warn(tr("{trouble}; here it is:", trouble=trouble))
            for line in self.written.text.split("\n")[:-1]:
                self._notes.record(line)
        else:
            plain = tr("the unsaved program is kept under Recover")
            named = tr("the unsaved program is kept as {name}", name=record.copy)
            self._notes.tell(
                Words(lambda has_command_line: said(named if has_command_line else plain))
            )

    def _install(self, listing: Listing, is_edit: bool) -> None:
        self._runner.resume()
        self._runner.machine.drop_typed_keys()
        self._runner.machine.install(listing, is_edit)
        self._runner.machine.show_picture()  # or the next program would run unseen

    def _follow(self, happening: Happening) -> None:
        self.record.image = self.image
        # A game that POKEs itself and chains on has lost nobody's typing.
        has_typing = self.record.saved_edits != self._runner.machine.look.provenance.edits
        if happening is Happening.ABOUT_TO_GO or (
            happening is Happening.ABOUT_TO_CHAIN and has_typing
        ):
            self.keep()

    def _write_copy(self, record: Record) -> str | None:
        """Write the program's kept copy, and return what went wrong, if anything."""
        record.copied = self.written
        self._next_copy = self._host.seconds() + _COPY_EVERY_SECONDS
        try:
            record.copy = self._host.copies.write(self.written.text, record.copy)
        except OSError as error:
            return tr(
                "cannot keep the unsaved program in {name}: {why}",
                name=error.filename,
                why=reason_for(error),
            )
        return None

    def _remove_copy(self, record: Record) -> None:
        if record.copy:
            with suppress(OSError):
                self._host.copies.remove(record.copy)
        record.copy = None
        record.copied = None
