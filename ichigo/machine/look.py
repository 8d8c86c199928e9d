"""What the package's own tools and views may see of a machine. Nothing here changes it."""

from itertools import groupby
from typing import NamedTuple

from ..basic.condition import Condition
from ..basic.interpreter import Failure
from ..basic.provenance import Provenance
from ..basic.renumber import Numbering
from ..basic.scheduler import Scheduler
from ..board.i2c import Transfer


class ScreenState(NamedTuple):
    cells: bytes
    width: int
    on: bool
    inverted: bool
    cursor: int  # below 0 if it is hidden
    cursor_in_run: bool
    inserting: bool


class Look:
    def __init__(self, core: Scheduler) -> None:
        self._core, self._runtime, self._board = core, core.runtime, core.runtime.board
        self.firmware = self._board.firmware
        self.font = self._board.memory.font
        self.table = self._runtime.table
        self.program = self._runtime.program

    @property
    def now(self) -> int:
        """The emulated clock, in instants."""
        return self._core.now

    @property
    def processor_time(self) -> int:
        """When the statement under way ends. It is what a probe should read."""
        return self._board.clock.now

    @property
    def waited(self) -> tuple[int, int]:
        """The time waited for frames, and for the serial line. Only differences mean anything."""
        return self._board.clock.waited, self._board.serial.waited

    @property
    def display(self) -> ScreenState:
        screen = self._board.screen
        return ScreenState(
            bytes(screen.cells[: screen.size]),
            screen.width,
            screen.on,
            screen.inverted,
            screen.cursor,
            screen.cursor_shown != 0,
            self._board.editor.keys_insert,
        )

    @property
    def scrolled(self) -> tuple[int, int]:
        """How far the screen has moved left and up. Only the difference of two means anything."""
        return self._board.screen.columns_scrolled, self._board.screen.rows_scrolled

    @property
    def text_at_cursor(self) -> bytes:
        screen = self._board.screen
        cursor = max(screen.cursor, 0)
        return bytes(screen.cells[screen.text_start(cursor) : screen.text_end(cursor)])

    @property
    def provenance(self) -> Provenance:
        return self._runtime.provenance

    @property
    def numbering(self) -> Numbering:
        return self._runtime.numbering

    @property
    def kana(self) -> bool:
        return self._board.editor.kana

    @property
    def pin_uses(self) -> int:
        """It grows whenever a pin is used, but for the LED and the button."""
        return self._board.pins.uses

    @property
    def has_keys(self) -> bool:
        """Whether the prompt has keys still to take."""
        return self._board.keyboard.has_key() or bool(self._board.keyboard.typed)

    @property
    def sound_changes_at(self) -> int | None:
        """When the sound next changes, or None if nothing is playing."""
        sound, pancake = self._board.sound, self._board.devices.get("pancake")
        times = [sound.next_change] if sound.playing else []
        if pancake and pancake.music.is_playing:
            times.append(pancake.music.next_change)
        return min(times, default=None)

    @property
    def is_busy(self) -> bool:
        """Whether a device has bytes still to take or to deliver."""
        return self._board.is_busy

    @property
    def transfers(self) -> list[Transfer]:
        """The latest on the I2C bus."""
        return list(self._board.i2c.latest)

    def traffic(self, most: int) -> list[tuple[bool, bytes]]:
        """The latest on the serial line, in order: whether it was sent, and what."""
        serial, pieces = self._board.serial, []
        start, sent = serial.since(serial.total - most)
        for at, content in serial.arrivals:
            if at >= start:
                pieces += [(True, sent[: at - start]), (False, content)]
                start, sent = at, sent[at - start :]
        runs = groupby((it for it in [*pieces, (True, sent)] if it[1]), key=lambda it: it[0])
        return [(is_sent, b"".join(it for _, it in run)[-most:]) for is_sent, run in runs]

    @property
    def failure(self) -> Failure | None:
        return self._core.interpreter.failure

    @property
    def is_running(self) -> bool:
        return self._core.interpreter.running

    @property
    def is_mid_statement(self) -> bool:
        """Whether it is inside a statement that waits, such as INPUT or USR."""
        return self._core.interpreter.mid_statement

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

    @property
    def lent_slots(self) -> dict[int, bytes]:
        """The slots that the open listing has filled."""
        return dict(self._board.slots.lent.images)

    @property
    def held_slots(self) -> dict[int, bytes]:
        """The slots that are in memory for this run."""
        return dict(self._board.slots.held.images)

    def line_number_at(self, address: int | None) -> int | None:
        line = self.program.line_at(address) if address else None
        return line.number if line else None

    def condition(self, text: bytes) -> Condition:
        return Condition(self._runtime, text)
