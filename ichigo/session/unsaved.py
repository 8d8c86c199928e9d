"""Keeps a copy of a program that could not be had again: as it is edited, and before it goes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ..basic.runtime import Happening
from ..files.tidying import tidied
from ..files.writing import as_text
from ..host.port import Host
from ..machine import Machine
from ..wording import tr
from .notes import Notes

_COPY_EVERY_SECONDS = 1


class UnsavedWork:
    def __init__(
        self, machine: Machine, host: Host, notes: Notes, log: Callable[[str], None]
    ) -> None:
        self.machine, self._host = machine, host
        self._notes, self._log = notes, log
        self._copy: str | None = None  # the name of this program's, once it has one
        self._next_copy = 0.0
        self._has_failed = False
        self.is_wanted = True  # not for what comes down a pipe, which is not lost with us
        self.has_named_copies = True  # a browser's are no files
        self.mark_saved()

    @property
    def is_unsaved(self) -> bool:
        image = self.machine.look.program.image
        if not any(image) or image != self._saved:
            return any(image)
        # Another emulator may have saved over the slot, and one held in memory ends with us.
        return self._slot is not None and self.machine.look.lasting_image(self._slot) != image

    def mark_saved(self, slot: int | None = None) -> None:
        """The program as it stands can be had again, from that slot or else from a file."""
        self._saved = self._copied = self.machine.look.program.image
        self._slot, self._is_edited, self._is_copy_due = slot, False, False
        if self._copy and not self.is_unsaved:
            with suppress(OSError):
                self._host.copies.remove(self._copy)
            self._copy = None

    def mark_unsaved(self) -> None:
        self._saved = self._copied = b""
        self.mark_edited()

    def mark_edited(self) -> None:
        self._is_edited = self._is_copy_due = True

    @contextmanager
    def travelling(self) -> Iterator[None]:
        """Going back may undo edits, so their copy is left as it is."""
        self.keep_up(at_once=True)
        before = self.machine.look.program.image
        yield
        if (image := self.machine.look.program.image) != before:
            self._copy, self._copied = None, image

    def keep_up(self, at_once: bool = False) -> None:
        """Called each frame. What a running program POKEs into itself waits until it stops."""
        is_due = self._is_copy_due or self.machine.waiting_for == "prompt"
        if not self.is_wanted or not is_due:
            return
        if self._host.seconds() < self._next_copy and not at_once:
            return
        self._is_copy_due = False
        if (image := self.machine.look.program.image) == self._copied or not any(image):
            return
        self._next_copy = self._host.seconds() + _COPY_EVERY_SECONDS
        if image == self._saved:
            self.mark_saved(self._slot)
        elif (trouble := self._write()) and not self._has_failed:
            self._has_failed = True
            self._notes.warn(trouble)

    def keep(self) -> None:
        """The program is about to go. If it cannot be written, the listing is logged."""
        if self.is_wanted and self.is_unsaved:
            if trouble := self._write():
                self._notes.warn(tr("{trouble}; here it is:", trouble=trouble))
                for line in as_text(self.machine.look.program.image).split("\n")[:-1]:
                    self._log(line)
            elif self.has_named_copies:
                self._notes.tell(tr("the unsaved program is kept as {name}", name=self._copy))
            else:
                self._notes.tell(tr("the unsaved program is kept under Recover"))
        self._copy = None
        self.mark_saved()

    def follow(self, happening: Happening) -> None:
        slot = self.machine.look.last_slot
        if happening is Happening.EDITED:
            self.mark_edited()
        elif happening is Happening.ABOUT_TO_CHAIN and not self._is_edited:
            self._copy = None  # a game that POKEs itself and chains on has lost nobody's typing
        elif happening in (Happening.ABOUT_TO_GO, Happening.ABOUT_TO_CHAIN):
            self.keep()
            self._saved = b""  # typed again, it is new work
        elif happening is Happening.SAVED:
            self.mark_saved(slot)
        else:
            is_lasting = happening is Happening.LOADED and self.machine.look.lasting_image(slot)
            self.mark_saved(slot if is_lasting else None)

    def _write(self) -> str | None:
        """Returns what went wrong, if anything."""
        self._copied = self.machine.look.program.image
        try:
            self._copy = self._host.copies.write(as_text(tidied(self._copied)), self._copy)
        except OSError as error:
            return tr(
                "cannot keep the unsaved program in {name}: {why}",
                name=error.filename,
                why=error.strerror,
            )
        return None
