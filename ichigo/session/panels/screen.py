"""The board's picture, and the cell of it that has been picked to ask about."""

from ...board.memory import SCREEN
from ...tools.debug.strides import Timer
from ...wording import tr
from ..debugging import Debugging
from ..media.picture import Picture, picture_of
from ..runner import Runner

_BLINKS_A_SECOND = 2


class ScreenPanel:
    """Gives a view the picture, and lets a person pick a cell of it while Debug is on."""

    def __init__(self, runner: Runner, debugging: Debugging, timer: Timer) -> None:
        self._runner = runner
        self._debugging = debugging
        self._timer = timer
        self._picked: tuple[int, object] | None = None  # with the program that it was picked for

    @property
    def cursor_is_lit(self) -> bool:
        machine = self._runner.machine
        is_typing = machine.waiting_for in ("prompt", "input")
        has_cursor = is_typing or machine.look.display.cursor_in_run
        return has_cursor and self._timer() * _BLINKS_A_SECOND % 1 < 0.5

    @property
    def cell(self) -> int | None:
        """The picked cell. It goes with the program, the picture or the debugger."""
        if self._picked and self._picked[1] == self._subject() and self._is_seen(self._picked[0]):
            return self._picked[0]
        return None

    def show(self, has_keys: bool = True) -> Picture:
        """Return the picture. Its cursor shows only while the screen is what takes the keys."""
        return picture_of(self._runner.machine, has_keys and self.cursor_is_lit)

    def pick(self, cell: int | None) -> None:
        """Pick a cell, or let go of the one that is picked."""
        is_new = cell is not None and cell != self.cell and self._is_seen(cell)
        self._picked = (cell, self._subject()) if is_new and cell is not None else None

    def about(self, cell: int | None) -> str:
        """Return a cell's place, address and code in words, or nothing if it cannot be picked."""
        if cell is None or not self._is_seen(cell):
            return ""
        display = self._runner.machine.look.display
        y, x = divmod(cell, display.width)
        return tr(
            "x {x}, y {y}   address #{at:X}   code {code} (#{code:02X})",
            x=x,
            y=y,
            at=SCREEN + cell,
            code=display.cells[cell],
        )

    def ask_who_wrote(self) -> None:
        """Find who wrote the picked cell, and tell the answer in a note."""
        if self.cell is not None:
            self._debugging.find_author(self.cell, self._answer)

    def _answer(self, cell: int, text: str) -> None:
        self._picked = cell, self._subject()
        self._debugging.say(text, while_=lambda: self.cell == cell)

    def _subject(self) -> object:
        return self._runner.machine, self._runner.machine.look.provenance.arrival

    def _is_seen(self, cell: int) -> bool:
        display = self._runner.machine.look.display
        return self._debugging.is_on and display.on and 0 <= cell < len(display.cells)
