"""The Board dialog: the board's copy of the program, and the way to and from a real board."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ...files.characters import plain_forms, printable
from ...files.listing import Listing
from ...host.port import Host
from ...tools.debug.rewind import Job
from ...wording import said, tr
from ...wording.system_errors import cannot_write
from ..board_copy import BoardCopy
from ..document import Document
from ..notes import Notes
from ..runner import Runner
from ..written import Written
from .opening import Opening
from .question import Ask, Choice, Question
from .saving import Saving

if TYPE_CHECKING:
    from ...tools.copying import Shrunk
    from ...tools.transfer import RealBoard

Move = Callable[["RealBoard"], Job[None]]


def report_of(result: "Shrunk") -> str:
    """Return the report on a board's copy as text, with a capital at the start of each row."""
    lines = (said(it, with_options=False) for it in result.report())
    return "\n".join(it[:1].upper() + it[1:] for it in lines)


@dataclass
class BoardDialog:
    """Shows the board's copy, and sends it to a real board or fetches that board's program."""

    _runner: Runner
    _document: Document
    _board_copy: BoardCopy
    _opening: Opening
    _saving: Saving
    _host: Host
    _notes: Notes
    _ask: Ask
    _port: str = ""  # that was used last

    def show(self) -> None:
        self._board_copy.when_checked(self._show)

    def _show(self, result: "Shrunk") -> None:
        question = Question(tr("Board"), report_of(result), informs=True)
        if not self._document.written.needs_copy:
            question.text = tr("It fits as it is: {size:,} of 1,024 bytes.", size=result.before)
        fetch = Choice(tr("Fetch"), lambda _: self._connect(self._fetching, tr("Fetching…")))
        is_on = self._document.record.set_up.asks_to_compile
        switch = Choice(tr("Turn Compile off") if is_on else tr("Turn Compile on"), self._switch)
        text = Written(result.listing.image, result.listing.set_up.without_comments()).text
        if not result.before:
            question.text, question.buttons = tr("There is no program to send yet."), [fetch]
        elif not result.fits:
            question.buttons = [switch, fetch]
        else:
            question.listing = sorted(text.splitlines(), key=lambda it: not it[:1].isdigit())
            question.buttons = [
                Choice(tr("Send…"), lambda _: self._ask_for_slot(result.listing)),
                fetch,
                switch,
                Choice(tr("Copy"), lambda _: self._saving.copy_text(text)),
                Choice(tr("Save a copy"), lambda _: self._saving.save_beside(text)),
            ]
        self._ask(question)

    def _switch(self, _typed: str) -> None:
        set_up = self._document.record.set_up
        self._document.change_set_up(set_up.compiling(not set_up.asks_to_compile))
        self.show()

    def _ask_for_slot(self, listing: Listing, why_not: str = "") -> None:
        def send(runs: bool, typed: str) -> None:
            slots = {str(it): it for it in self._runner.machine.look.firmware.slots}
            if (name := plain_forms(typed).strip()) and name not in slots:
                self._ask_for_slot(listing, tr("There is no slot {number}. ", number=name[:9]))
            else:
                sending = partial(self._sending, listing, slots.get(name), runs)
                self._connect(sending, tr("Sending…"))

        text = why_not + tr(
            "To SAVE it on the board too, type a slot's number. "
            "What the board loses is kept under Recover."
        )
        buttons = [
            Choice(tr("Send and RUN"), partial(send, True)),
            Choice(tr("Send"), partial(send, False)),
        ]
        self._ask(Question(tr("Board"), printable(text), buttons, entry=""))

    def _connect(self, move: Move, words: str) -> None:
        """Begin the move on the only port that there is, or else ask which."""

        def begin(port: str, _typed: str = "") -> None:
            self._port, resumes = port, not self._runner.pacer.paused
            self._runner.begin_work(self._moving(move, port, resumes), words, resumes=resumes)

        if len(ports := self._host.ports()) == 1:
            begin(*ports)
            return
        text = tr("Choose the board's port, or type its name.")
        if not ports:
            text = tr("No USB serial port was found. Plug the board in, or type a port's name.")
        items = [Choice(printable(f"{it}  {ports[it]}"), partial(begin, it)) for it in ports]
        button = Choice(
            tr("Connect"), lambda it: begin(it.strip()) if it else self._connect(move, words)
        )
        self._ask(Question(tr("Board"), text, [button], items, entry=self._port))

    def _moving(self, move: Move, port: str, resumes: bool) -> Job[None]:
        from ...tools.transfer import RealBoard  # most sessions have no board

        board = None
        try:
            board = RealBoard(self._host.connect(port), self._host.seconds)
            yield from move(board)
        except OSError as error:
            self._ask(Question(tr("Board"), printable(said(str(error), with_options=False))))
        finally:
            if board and board.is_half_written:
                text = tr("The board has only a part of the program. Its own is under Recover.")
                self._notes.warn(text, action="recover")
        self._runner.pacer.paused &= not resumes

    def _sending(
        self, listing: Listing, slot: int | None, runs: bool, board: "RealBoard"
    ) -> Job[None]:
        yield from board.sending(listing, slot, runs, self._keep)
        self._ask(Question(tr("Board"), tr("The program has arrived, and reads back the same.")))

    def _keep(self, text: bytes) -> None:
        try:
            self._host.kept.keep_unsaved(text)
        except OSError as error:  # so the board is left as it is
            raise OSError(cannot_write(self._host.kept.storage.place, error)) from error

    def _fetching(self, board: "RealBoard") -> Job[None]:
        if any(image := (yield from board.fetching())):
            self._opening.recover(tr("the board's program"), Listing(image), {})
        else:
            self._notes.warn(tr("the board has no program; LOAD one there first"))
