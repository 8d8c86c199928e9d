"""The board's copy of the open program: made a little at a time, and never edited."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ..board.slots import Loaded, SlotError, Sources
from ..files.listing import Listing, TooLarge
from ..files.reading import ListingError, Source
from ..host.port import Host
from ..machine import Happening
from ..tools.debug.rewind import Job
from ..wording import tr
from .document import Document
from .notes import Notes
from .runner import Runner
from .written import Written

if TYPE_CHECKING:
    from ..tools.copying import Shrunk

# In each frame: while nobody waits for the copy, and while somebody does.
_IDLE_SLICE_SECONDS, _SLICE_SECONDS = 0.003, 0.012


class BoardCopy(Sources):
    """Shrinks or compiles the open program, for the gauge, the pace and SAVE's 1024 bytes.

    It also gives SAVE what was written, to keep beside the slot, and reads that back for LOAD.
    """

    def __init__(self, runner: Runner, document: Document, notes: Notes, host: Host) -> None:
        self._runner = runner
        self._document = document
        self._notes = notes
        self._timer = host.seconds
        self._kept = host.kept
        self.latest: Shrunk | None = None  # it may be unchecked
        self._checked: Shrunk | None = None
        self._subject: Written | None = None
        self._edit: object = None  # that the subject was taken after
        self._job: Iterator[None] = iter(())
        self._loaded: Listing | None = None
        self._saves = 0
        self._was_large = False
        runner.listen(self._follow)
        runner.machine.use_sources(self)

    @property
    def gauge(self) -> str:
        """The program's size and its copy's, in a few words, if it needs a copy."""
        size = self._runner.machine.look.program.size
        if not self._is_needed:
            return ""
        if self.latest:
            return self.latest.gauge
        if self._compiles:
            return tr("{before:,} bytes; choosing the loops to compile…", before=size)
        return tr("{before:,} bytes; … of 1,024 on the board", before=size)

    @property
    def _compiles(self) -> bool:
        return self._document.record.set_up.asks_to_compile

    @property
    def _is_needed(self) -> bool:
        return self._compiles or self._runner.machine.look.program.is_large

    def tick(self) -> None:
        """Make the copy after each edit, and set the source's pace by it.

        The check waits until no program runs.
        """
        look = self._runner.machine.look
        if look.provenance.saves > self._saves:
            self._tell_of_save()
        self._saves = look.provenance.saves
        if look.program.is_large and not self._was_large:
            self._notes.tell(
                tr(
                    "This program is larger than a board's 1,024 bytes. It runs as it is, and "
                    "SAVE and Share make a shrunk copy for the board."
                ),
                logged=False,
            )
        self._was_large = look.program.is_large
        if self._edit != (edit := (look.provenance.arrival, look.provenance.edits)):
            self._edit = edit
            self._take_subject()
        if self._is_needed and not (self.latest and look.is_running):
            is_awaited = self._compiles and not self.latest
            self._work(_SLICE_SECONDS if is_awaited else _IDLE_SLICE_SECONDS)
        # An event would end the future of a run that is paused in its past.
        if not self._runner.pacer.paused and (self.latest or not self._compiles):
            self._runner.machine.charge(self.latest.charges if self.latest else {})

    def when_checked(self, then: Callable[["Shrunk"], None]) -> None:
        """Pause, finish the copy, and hand it on."""
        was_paused = self._runner.pacer.paused

        def finishing() -> Job[None]:
            while not (result := self._finish_a_little()):
                yield None
            self._runner.pacer.paused = was_paused
            then(result)

        self._runner.begin_work(
            finishing(),
            tr("Making the board's copy, and checking it…"),
            resumes=not self._runner.pacer.paused,
        )

    def copy_of(self, image: bytes) -> bytes | None:
        if not self._document.written.needs_copy:
            return image
        if not (result := self._finish_a_little()):
            look = self._runner.machine.look
            text = tr("Making the board's copy, and checking it…")
            self._notes.tell(text, while_=lambda: look.is_mid_statement, logged=False)
            return None
        if not result.fits:
            raise SlotError(_refusal_of(result))
        return result.listing.image

    def source(self) -> bytes:
        return self._document.written.source

    def source_for(self, number: int, copy: bytes) -> Loaded | None:
        if not (content := self._kept.source_of(number, copy)):
            return None
        try:
            listing = self._runner.machine.read(Source("", content))
        except TooLarge as error:  # for this machine to grow to, but it runs all the same
            listing = error.listing
        except ListingError as error:
            self._notes.warn(str(error))
            return None
        self._loaded = listing
        return Loaded(listing.image if listing.needs_copy else copy, listing.pokes)

    def _follow(self, happening: Happening) -> None:
        if happening is Happening.REBUILT:
            self._subject = self._edit = None  # the firmware may have changed
            self._runner.machine.use_sources(self)
        elif happening is Happening.LOADED and self._loaded:
            self._document.record.set_up = self._loaded.set_up
        self._loaded = None

    def _tell_of_save(self) -> None:
        """Say how the slot that has just been written differs from the program."""
        machine, written = self._runner.machine, self._document.written
        if not written.is_more_than_a_slot or not self._document.is_in_slot:
            return
        if written.listing(machine).pokes:
            self._notes.tell(tr("A real board's slot would not keep this program's set-up lines."))
        if written.needs_copy:
            text = tr(
                "Slot {number} gets the board's copy. "
                "LOAD {number} brings back all that you wrote.",
                number=machine.look.last_slot,
            )
            self._notes.tell(text)

    def _finish_a_little(self) -> "Shrunk | None":
        self._take_subject()
        self._work(_SLICE_SECONDS)
        return self._checked

    def _take_subject(self) -> None:
        if self._subject != (written := self._document.written):
            self._subject, self._checked, self.latest = written, None, None
            self._job = self._making(written)

    def _work(self, seconds: float) -> None:
        deadline = self._timer() + seconds
        for _ in self._job:
            if self._timer() >= deadline:
                return

    def _making(self, written: Written) -> Iterator[None]:
        from ..tools.copying import copying  # most programs never need it

        machine = self._runner.machine
        listing, board = written.listing(machine), machine.spare_board()
        listing.slots = {**machine.look.held_slots, **machine.look.lent_slots}
        self.latest = yield from copying(listing, board, checks=False)
        self.latest = self._checked = yield from copying(listing, board)


def _refusal_of(result: "Shrunk") -> str:
    text = tr("The board's copy cannot be made: {why}", why=result.headline)
    for reason in result.obstacles():
        text += "; " + reason
    return text
