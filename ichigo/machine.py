"""Machine: an IchigoJam that does what a person at one does. docs/api.md has examples."""

from os import PathLike
from pathlib import Path

from .basic.runtime import Runtime, Wait
from .basic.scheduler import Scheduler
from .basic.variables import Variables
from .board import Board, codes
from .board.clock import NEVER, SECOND, instants
from .board.firmware import DEFAULT_FIRMWARE, FIRMWARES
from .board.font import FONT_SIZE
from .board.memory import wrap
from .board.pins import Pins
from .board.slot_folder import SlotError
from .files.characters import shown
from .files.keys import key_codes, text_codes
from .files.listing import Listing, read_listing, read_listing_file

FilePath = str | PathLike[str]
Key = str | int

_WAITING_FOR = {Wait.TIME: None, Wait.PROMPT: "prompt", Wait.INPUT: "input", Wait.BUTTON: "button"}


class Machine:
    """Switched on, at the prompt. Slots are kept in memory unless `slots` names a folder."""

    def __init__(
        self,
        firmware: str = DEFAULT_FIRMWARE,
        slots: FilePath | None = None,
        font: bytes | None = None,
    ) -> None:
        if firmware not in FIRMWARES:
            raise ValueError(f"no firmware is named {firmware!r}; there are {', '.join(FIRMWARES)}")
        if font is not None and len(font) != FONT_SIZE:
            raise ValueError(f"a font is {FONT_SIZE} bytes, not {len(font)}")
        # The package's own views and tools use these three; they are not public API.
        self.board = Board(FIRMWARES[firmware], None if slots is None else Path(slots), font)
        self.runtime = Runtime(self.board)
        self.scheduler = Scheduler(self.runtime)

    def load(self, path: FilePath, encoding: str | None = None) -> list[str]:
        """Stop any run and load a listing or slot image. Returns the loader's notes."""
        return self.install(self._read(path, encoding))

    def load_text(self, text: str | bytes) -> list[str]:
        """`load`, for the contents of a file."""
        return self.install(read_listing(text, self.board.firmware, like=self.board))

    def fill_slot(self, number: int, path: FilePath, encoding: str | None = None) -> list[str]:
        """Put a file's program in a slot, for this machine only. The file is never written."""
        listing = self._read(path, encoding)
        try:
            self.board.slots.hold(number, listing.image)
        except SlotError as error:
            raise ValueError(str(error)) from error
        return listing.notes

    def type(self, keys: str | bytes) -> None:
        """Queue keys. One is delivered each time the prompt or INPUT waits for one."""
        self.board.keyboard.typed.extend(text_codes(keys))

    def feed(self, keys: str | bytes) -> None:
        """Queue keys for a program: INPUT reads them, and an INKEY that finds none takes one."""
        self.board.keyboard.fed.extend(text_codes(keys))

    def press(self, key: Key) -> None:
        """Press a key now and hold it: a character, a code, or a name such as "LEFT" or "ESC"."""
        sent = key_codes(key)
        self.board.keyboard.hold(sent[0], True)
        self.tap(sent)

    def release(self, key: Key) -> None:
        self.board.keyboard.hold(key_codes(key)[0], False)

    def tap(self, keys: str | bytes) -> None:
        """Strike keys now, without holding them."""
        keyboard, running = self.board.keyboard, self.scheduler.interpreter.running
        for code in text_codes(keys):
            if code != codes.ESCAPE or running or keyboard.has_line_waiting():
                keyboard.strike(code, self.board.serial.escape_breaks)

    def write_serial(self, data: bytes) -> None:
        """Bytes arrive at the serial port now, and become keys as UART's second number says."""
        serial = self.board.serial
        if serial.receives:
            self.tap(data.replace(b"\r", b"\n") if serial.return_is_newline else data)

    def run(self, seconds: float | None = None) -> None:
        """Run until the machine waits for a key and none is left, or for that emulated time."""
        self.scheduler.run(NEVER if seconds is None else self.scheduler.now + instants(seconds))

    def step(self, statements: int = 1) -> None:
        """`run`, but for at most that many statements."""
        self.scheduler.step(statements)

    def advance(self, seconds: float) -> None:
        """Let exactly that much emulated time pass, waiting or not."""
        self.scheduler.run(self.scheduler.now + instants(seconds), idle=True)

    def seed(self, seed: int) -> None:
        """As SRND does."""
        self.board.random.seed(wrap(seed))

    def peek(self, address: int, count: int = 1) -> bytes:
        return self.board.memory.read(address, max(count, 0))

    def poke(self, address: int, data: bytes | int) -> None:
        self.board.memory.write(address, bytes([data & 255] if isinstance(data, int) else data))

    def read_serial(self) -> bytes:
        """The bytes sent since the last call; at most the last 1 MiB."""
        return self.board.serial.read()

    def read_notes(self) -> list[str]:
        """What the host should know since the last call, such as the cause of a File error."""
        notes = list(self.board.notes)
        self.board.notes.clear()
        return notes

    def screen_text(self) -> str:
        """The screen, a row a line, without trailing spaces."""
        screen = self.board.screen
        rows = (screen.cells[at : at + screen.width] for at in range(0, screen.size, screen.width))
        return "\n".join(shown(bytes(row)).rstrip(" ") for row in rows)

    @property
    def cursor(self) -> tuple[int, int]:
        return self.board.screen.position

    @property
    def seconds(self) -> float:
        """The emulated clock."""
        return self.scheduler.now / SECOND

    @property
    def variables(self) -> Variables:
        """`variables["A"]` and `variables[0]`, to read or set."""
        return Variables(self.board.memory)

    @property
    def error(self) -> str | None:
        """The message that ended the line entered last, such as "Divide by 0 in 20"."""
        failure = self.scheduler.interpreter.failure
        return str(failure) if failure else None

    @property
    def waiting_for(self) -> str | None:
        """One of "prompt", "input", or in SLEEP "button"; None in the middle of a run."""
        return _WAITING_FOR[self.scheduler.waiting]

    @property
    def pins(self) -> Pins:
        return self.board.pins

    def install(self, listing: Listing) -> list[str]:
        """`load`, for a listing that the package's own tools have read or changed."""
        runtime, board = self.runtime, self.board
        runtime.before_discard()
        self.scheduler.restart()
        self.scheduler.interpreter.failure = None
        board.sound.stop()
        runtime.program.replace(listing.image)
        runtime.stopped_in = 0
        runtime.mark_saved(None)
        if listing.from_slot is not None:
            runtime.last_slot = listing.from_slot
        for slot, image in listing.slots.items():
            board.slots.hold(slot, image)
        for address, value in listing.pokes.items():
            board.memory.poke(address, value)
        return listing.notes

    def _read(self, path: FilePath, encoding: str | None) -> Listing:
        return read_listing_file(Path(path), self.board.firmware, encoding, self.board)
