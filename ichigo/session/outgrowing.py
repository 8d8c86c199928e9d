"""Offers to keep a typed line that the board has refused for want of memory."""

from ..basic.errors import Error
from ..basic.interpreter import Failure
from ..basic.reader import NUMBER
from ..board.memory import DIRECT_LINE
from ..files.reading import ListingError
from ..wording import tr
from .document import Document
from .notes import Notes
from .runner import Runner


class Outgrowing:
    """Holds the lines that the board has had no room for, until the person keeps them."""

    def __init__(self, runner: Runner, document: Document, notes: Notes) -> None:
        self._runner = runner
        self._document = document
        self._notes = notes
        self._refused: dict[int, bytes] = {}
        self._arrival: object = None  # of the program that they were typed for

    @property
    def has_lines(self) -> bool:
        """Whether refused lines of the open program are waiting to be kept."""
        look = self._runner.machine.look
        is_same_program = self._arrival == look.provenance.arrival
        return bool(self._refused) and is_same_program and not look.program.is_large

    @property
    def lines(self) -> list[bytes]:
        """The refused lines, as they were typed."""
        return [b"%d %s" % it for it in self._refused.items()] if self.has_lines else []

    def offer(self, failure: Failure) -> bool:
        """Make the offer, and return True, if that error is such a refusal."""
        look = self._runner.machine.look
        text = look.program.text_at(DIRECT_LINE)
        number = look.table.read(text, 0)
        is_refusal = failure.message == Error.OUT_OF_MEMORY.value and number.kind == NUMBER
        if not is_refusal or failure.line or not look.takes_large or look.program.is_large:
            return False
        if not self.has_lines:
            self._refused, self._arrival = {}, look.provenance.arrival
        self._refused[number.value] = text[number.end :].removeprefix(b" ")
        words = tr(
            "Out of memory: a board holds 1024 bytes. You can keep what you typed and go on, "
            "and the board will get a shrunk copy."
        )
        self._notes.tell(words, "error", lambda: self.has_lines, logged=False, action="keep_line")
        return True

    def keep(self) -> None:
        """Store the refused lines that have not been typed anew, and take all from now on."""
        machine, refused, self._refused = self._runner.machine, self._refused, {}
        stored = {line.number for line in machine.look.program.lines}
        machine.let_grow(True)
        try:
            self._document.revise(
                machine.with_lines(it for it in refused.items() if it[0] not in stored)
            )
        except ListingError as error:
            self._notes.warn(str(error))
