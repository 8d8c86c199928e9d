"""A spare machine on which a listing is put together, so that a refusal changes nothing."""

from ...basic.errors import BasicError
from ...basic.runtime import Runtime, Wait
from ...basic.scheduler import Scheduler
from ...board import Board
from ...board.clock import SECOND
from ...board.memory import DIRECT_LINE, PCG, PROGRAM, PROGRAM_SIZE
from ...wording import tr

SET_UP_SECONDS = 60  # on the emulated clock, for all of a file's set-up lines together


class ScratchMachine:
    """A spare machine that stores a file's lines and runs its set-up lines."""

    def __init__(self, board: Board) -> None:
        """Start with that board's glyphs and variables, so that set-up lines see them."""
        self._board = board.spare(PROGRAM_SIZE)  # set-up lines count on a board's addresses
        self._runtime = Runtime(self._board)
        self._scheduler = Scheduler(self._runtime)
        self._runtime.quiet = True
        self._board.console.clear()
        self.program = self._runtime.program
        self.capacity = board.capacity
        self.table = self._runtime.table
        self.saved = self._board.slots.held.images
        self._board.memory.write(PCG, board.memory.read(PCG, 0x200))
        self._before = self.other_memory

    @property
    def other_memory(self) -> bytes:
        """The bytes of PCG, the variables and the screen."""
        return self._board.memory.read(PCG, PROGRAM - PCG)

    def may_take(self, image: bytes) -> bool:
        """Say whether a program that has outgrown the board may be loaded all the same."""
        return self.capacity > PROGRAM_SIZE and len(image) <= self.capacity

    def store(self, number: int, text: bytes) -> bool:
        """Store a line, and return whether it fitted."""
        try:
            self.program.store(number, text)
        except BasicError:
            return False
        return True

    def run(self, line: bytes) -> str | None:
        """Run a direct line, and return what went wrong, if anything."""
        self._board.memory.write(DIRECT_LINE, line + b"\0")
        self._scheduler.restart(DIRECT_LINE)
        self._scheduler.run(until=SET_UP_SECONDS * SECOND)
        if self._scheduler.waiting is not Wait.PROMPT:
            return tr("stopped: set-up lines may take {most} s in all", most=SET_UP_SECONDS)
        failure = self._scheduler.interpreter.failure
        return failure.message if failure else None

    def pokes(self) -> dict[int, int]:
        """Return the bytes that set-up lines changed in PCG, the variables and the screen."""
        after = self.other_memory
        return {PCG + at: new for at, new in enumerate(after) if new != self._before[at]}
