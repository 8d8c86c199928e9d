"""What the package's own tools and views may see of a machine. Nothing here changes it."""

from contextlib import suppress
from typing import NamedTuple, Protocol

from ..basic.condition import Condition
from ..basic.interpreter import Failure
from ..basic.scheduler import Scheduler
from ..board.image import Line
from ..board.slots import SlotError, SlotStore


class ProgramView(Protocol):
    @property
    def image(self) -> bytes: ...
    @property
    def lines(self) -> list[Line]: ...
    @property
    def size(self) -> int: ...
    @property
    def labels(self) -> tuple[tuple[bytes, int], ...]: ...
    def line_at(self, address: int) -> Line | None: ...
    def text_at(self, address: int) -> bytes: ...
    def statement_at(self, address: int) -> tuple[int, bytes] | None: ...
    def starts_of(self, numbers: frozenset[int]) -> dict[int, list[int]]: ...


class Display(NamedTuple):
    cells: bytes
    width: int
    on: bool
    inverted: bool
    cursor: int  # below 0 if it is hidden
    cursor_in_run: bool
    inserting: bool


class Look:
    def __init__(self, core: Scheduler, store: SlotStore | None) -> None:
        self._core, self._runtime, self._board = core, core.runtime, core.runtime.board
        self._store = store
        self.firmware = self._board.firmware
        self.table = self._runtime.table
        self.program: ProgramView = self._runtime.program

    @property
    def now(self) -> int:
        """The emulated clock, in instants."""
        return self._core.now

    @property
    def processor_time(self) -> int:
        """When the statement under way ends. It is what a probe should read."""
        return self._board.clock.now

    @property
    def display(self) -> Display:
        screen = self._board.screen
        return Display(
            bytes(screen.cells[: screen.size]),
            screen.width,
            screen.on,
            screen.inverted,
            screen.cursor,
            screen.cursor_shown != 0,
            self._board.editor.keys_insert,
        )

    @property
    def kana(self) -> bool:
        return self._board.editor.kana

    @property
    def pin_uses(self) -> int:
        """It grows whenever a pin is used, but for the LED and the button."""
        return self._board.pins.uses

    @property
    def has_keys(self) -> bool:
        """For the prompt."""
        return self._board.keyboard.has_key() or bool(self._board.keyboard.typed)

    @property
    def sound_changes_at(self) -> int | None:
        """None if nothing is playing."""
        return self._board.sound.next_change if self._board.sound.playing else None

    @property
    def failure(self) -> Failure | None:
        return self._core.interpreter.failure

    @property
    def is_running(self) -> bool:
        return self._core.interpreter.running

    @property
    def next_statement(self) -> int | None:
        """Its address; in mid-statement, that statement's."""
        address = self._core.interpreter.next_address
        found = self.is_running and address > 0 and self.program.statement_at(address)
        return found[0] if found else None

    @property
    def loops(self) -> tuple[int, ...]:
        """An address in each open FOR."""
        return tuple(self._runtime.loops)

    @property
    def calls(self) -> tuple[int, ...]:
        """Where each open GOSUB returns to."""
        return tuple(self._runtime.calls)

    @property
    def last_slot(self) -> int:
        return self._runtime.last_slot

    def line_number_at(self, address: int | None) -> int | None:
        line = self.program.line_at(address) if address else None
        return line.number if line else None

    def lasting_image(self, slot: int) -> bytes | None:
        """What that slot will hold when this machine is gone."""
        if self._store and slot not in self._board.slots.held.images:
            with suppress(SlotError):
                return self._store.read(slot)
        return None

    def condition(self, text: bytes) -> Condition:
        return Condition(self._runtime, text)
