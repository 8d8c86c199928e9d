"""Machine: an IchigoJam that does what a person at one does, and the one door to its parts.

docs/api.md describes what is public. The rest is for the package's own tools and views.
"""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any

from ..basic.probe import Countdown
from ..basic.runtime import Happening, Runtime, Wait
from ..basic.scheduler import Scheduler
from ..board import Board
from ..board.clock import NEVER, SECOND, instants
from ..board.firmware import DEFAULT_FIRMWARE, FIRMWARES
from ..board.font import FONT_SIZE
from ..board.i2c import I2CDevice
from ..board.image import Charges
from ..board.memory import ARRAY, LARGE_PROGRAM_SIZE, PCG, PROGRAM_SIZE, wrap
from ..board.pins import FULL_SCALE
from ..board.screen import Writer
from ..board.serial_line import SerialDevice
from ..board.slots import SlotError, SlotStore, Sources
from ..board.sound import Tone
from ..devices import DEVICES
from ..devices.device import Bitmap, Card
from ..devices.eeprom import plug_in_eeprom
from ..files.characters import shown
from ..files.keys import key_codes, text_codes
from ..files.listing import Listing
from ..files.loader import read_listing, refuse_if_large
from ..files.reading import Source
from ..host.kept import store_for
from ..host.processors import processor_for
from ..host.reading import FilePath, read_source
from ..host.web import Gate
from ..wording import said
from . import events
from .attached import Attached
from .history import History
from .look import Look
from .pins import Wiring
from .record import Snapshot
from .unread import UnreadOutput
from .variables import Variables

# Views and commands get these here, since they import nothing from the board.
__all__ = ["DEFAULT_FIRMWARE", "FIRMWARES", "FONT_SIZE", "FULL_SCALE", "Machine", "instants"]
__all__ += ["DEVICES", "Bitmap", "Card", "I2CDevice", "SerialDevice", "Snapshot", "Tone", "Wiring"]
__all__ += ["Happening", "SlotError"]

Key = str | int

_WAITING_FOR = {Wait.PROMPT: "prompt", Wait.INPUT: "input", Wait.BUTTON: "button"}


class Machine:
    """Switched on, at the prompt. Slots are kept in memory unless `slots` names a folder."""

    def __init__(
        self,
        firmware: str = DEFAULT_FIRMWARE,
        slots: FilePath | SlotStore | None = None,
        font: bytes | None = None,
        *,
        devices: Iterable[str] = (),
        pages: FilePath | None = None,
        allow_hosts: Iterable[str] = (),
        large: bool = False,
    ) -> None:
        if firmware not in FIRMWARES:
            raise ValueError(f"no firmware is named {firmware!r}; there are {', '.join(FIRMWARES)}")
        if font is not None and len(font) != FONT_SIZE:
            raise ValueError(f"a font is {FONT_SIZE} bytes, not {len(font)}")
        self._store = store_for(slots)
        capacity = LARGE_PROGRAM_SIZE if large else PROGRAM_SIZE
        self._board = Board(
            FIRMWARES[firmware], font, self._store, processor_for, plug_in_eeprom, capacity
        )
        self.attached = Attached(self._board, devices, Gate(pages, allow_hosts))
        self.devices: Mapping[str, Any] = MappingProxyType(self._board.devices)
        self.core = Scheduler(Runtime(self._board))  # for a tool that watches a machine of its own
        self._unread = UnreadOutput(self.core)
        self.history = History(self.core, self._unread)
        self.look = Look(self.core)
        self._send = self.history.send
        self.attached.send_changes_to(self._send)

    def twin(
        self,
        firmware: str | None = None,
        devices: Iterable[str] | None = None,
        is_spare: bool = False,
    ) -> "Machine":
        """Make another, just switched on, with this one's program, glyphs, slots and devices.

        A spare has no way to the slot folder, the web or a user's own devices.
        """
        board = self._board
        twin = Machine(
            firmware or board.firmware.name,
            None if is_spare else self._store,
            board.memory.font,
            devices=self.devices if devices is None else devices,
            large=board.capacity > PROGRAM_SIZE,
        )
        if not is_spare:
            twin.attached.use(self.attached.gate)
            for device in self.attached.own:
                twin.attach(device)
        glyphs = dict(enumerate(self.peek(PCG, ARRAY - PCG), PCG))
        for number, image in self.look.held_slots.items():
            twin.history.send(events.fill_slot, number, image)
        image, lent = self.look.program.image, self.look.lent_slots
        twin.install(Listing(image, slots=lent, pokes=glyphs, from_slot=self.look.last_slot))
        twin.charge(self.look.program.charges)
        twin.history.send(events.inherit, self.look.provenance.not_run())
        return twin

    def spare_board(self) -> Board:
        """Return a board of this kind, with no way to the slot folder or to any device."""
        return self._board.spare()

    # Loading

    def load(
        self, path: FilePath, encoding: str | None = None, part: int | None = None
    ) -> list[str]:
        """Stop any run and load a file, a folder or a link. Returns the loader's notes."""
        return self._take(self.read(read_source(path), encoding, part))

    def load_text(self, text: str | bytes, part: int | None = None) -> list[str]:
        """`load`, for the contents of a file."""
        return self._take(self.read(Source("", text), part=part))

    def _take(self, listing: Listing) -> list[str]:
        if listing.is_only_set_up:
            listing.image = self.look.program.image
        return self.install(listing)

    def fill_slot(self, number: int, path: FilePath, encoding: str | None = None) -> list[str]:
        """Put a file's program in a slot, for this machine only. The file is never written."""
        return self.hold_in_slot(number, self.read(read_source(path), encoding))

    def read(self, source: Source, encoding: str | None = None, part: int | None = None) -> Listing:
        """The first half of `load`, which changes nothing."""
        return read_listing(source, self._board, encoding, part)

    def install(self, listing: Listing, is_edit: bool = False) -> list[str]:
        """The second half of `load`. After an edit it still counts as the same program."""
        slots, pokes = dict(listing.slots), dict(listing.pokes)
        self._send(events.install, listing.image, slots, pokes, listing.from_slot, is_edit)
        self.charge(listing.charges)
        self.attached.missing.forget()
        return listing.notes

    def charge(self, charges: Charges) -> None:
        """Let the statements of compiled loops cost what their machine code would."""
        if charges != self.look.program.charges:
            self._send(events.charge, charges)

    def revise(self, image: bytes) -> None:
        """Change the program's lines. A run goes on, if its place is still there."""
        self._send(events.revise, image)

    def use_sources(self, sources: Sources) -> None:
        """Let SAVE and LOAD go through that, for programs that are more than a slot holds."""
        self._board.slots.sources = sources

    def forget_failure(self) -> None:
        """Drop the latest error, whose cause has been dealt with."""
        self._send(events.forget_failure)

    def show_picture(self) -> None:
        """Do what VIDEO 1 does."""
        self._send(events.show_picture)

    def take_back_slot(self, number: int) -> None:
        """Let a person's own slot show again, if the open listing has filled it."""
        self._send(events.take_back_slot, number)

    def hold_in_slot(self, number: int, listing: Listing) -> list[str]:
        try:
            self._board.slots.check(number)
        except SlotError as error:
            raise ValueError(str(error)) from error
        refuse_if_large(listing)
        self._send(events.fill_slot, number, listing.image)
        return listing.notes

    # Input

    def type(self, keys: str | bytes) -> None:
        """Queue keys. One is delivered each time the prompt or INPUT waits for one."""
        self._send_keys(events.type_keys, keys)

    def feed(self, keys: str | bytes) -> None:
        """Queue keys for a program: INPUT reads them, and an INKEY that finds none takes one."""
        self._send_keys(events.feed, keys)

    def tap(self, keys: str | bytes) -> None:
        """Strike keys now, without holding them."""
        self._send_keys(events.tap, keys)

    def press(self, key: Key) -> None:
        """Press a key now and hold it: a character, a code, or a name such as "LEFT" or "ESC"."""
        self.hold(key, True)
        self.tap(key_codes(key))

    def release(self, key: Key) -> None:
        self.hold(key, False)

    def hold(self, key: Key, down: bool) -> None:
        """For BTN alone."""
        self._send(events.hold, key_codes(key)[0], down)

    def write_serial(self, data: bytes) -> None:
        """Bytes arrive at the serial port now, and become keys as UART's second number says."""
        self._send_keys(events.receive, data)

    def enter(self, line: bytes) -> None:
        """Take a line as if typed at the prompt, whatever else is on the screen."""
        self._send(events.enter, line)

    def drop_typed_keys(self) -> None:
        self._send(events.drop_typed_keys)

    def toggle_kana(self) -> None:
        self._send(events.toggle_kana)

    def silence(self) -> None:
        """End the tune or the beep, as PLAY alone does, and any device's sound."""
        self._send(events.silence)

    def switch_on(self) -> None:
        """Off and on again."""
        self._send(events.switch_on)

    def seed(self, seed: int) -> None:
        """As SRND does."""
        self._send(events.seed, wrap(seed))

    def poke(self, address: int, data: bytes | int) -> None:
        content = bytes([data & 255] if isinstance(data, int) else data)
        self._send(events.poke, wrap(address), content)

    def attach(self, device: I2CDevice | SerialDevice) -> None:
        """Plug in a device of your own. It is outside the machine, and does not rewind with it."""
        self.attached.attach(device)
        self.history.drop_future()
        if isinstance(device, SerialDevice):
            self._send(events.open_serial_line)

    def _send_keys(self, action: Callable[[Scheduler, bytes], None], keys: str | bytes) -> None:
        if codes := text_codes(keys):
            self._send(action, codes)

    # Time

    def run(self, seconds: float | None = None) -> None:
        """Run until the machine waits for a key and none is left, or for that emulated time."""
        self.history.run(NEVER if seconds is None else self.core.now + instants(seconds))

    def step(self, statements: int = 1) -> None:
        """`run`, but for at most that many statements."""
        if statements > 0:
            self.history.run(probe=Countdown(statements))

    def advance(self, seconds: float) -> None:
        """Let exactly that much emulated time pass, waiting or not."""
        self.history.run(self.core.now + instants(seconds), idle=True)

    def snapshot(self) -> Snapshot:
        """The machine as it is now, at any moment."""
        board = self._board
        return Snapshot(
            self.history.recipe(),
            board.firmware.name,
            board.memory.font,
            self._unread.unread_serial,
            tuple(board.notes),
            self.attached.names,
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Become the machine of that snapshot, which may be another's."""
        if not isinstance(snapshot, Snapshot):
            raise ValueError("only what `snapshot` gave can be restored")
        if snapshot.firmware != self._board.firmware.name:
            raise ValueError(f"the snapshot is of a machine with firmware {snapshot.firmware}")
        if snapshot.font != self._board.memory.font:
            raise ValueError("the snapshot is of a machine with another font")
        if snapshot.devices != self.attached.names:
            raise ValueError("the snapshot is of a machine with other devices")
        self.history.follow(snapshot.recipe)
        self.attached.missing.forget()
        self._unread.set_unread(snapshot.unread_serial, snapshot.unread_notes)
        if self._board.line.devices:
            self._send(events.open_serial_line)

    # Output

    def peek(self, address: int, count: int = 1) -> bytes:
        return self._board.memory.read(address, max(count, 0))

    def read_serial(self) -> bytes:
        """The bytes sent since the last call; at most the last 1 MiB."""
        return self._unread.read_serial()

    def read_notes(self) -> list[str]:
        """What the host should know since the last call, such as the cause of a File error."""
        return [*map(said, self.read_remarks() + self.attached.missing.notes())]

    def read_remarks(self) -> list[str]:
        """Return the notes but for those on missing devices, in words that can be translated."""
        return self._unread.read_notes()

    def read_tones(self) -> list[Tone]:
        """The speaker's changes since the last call."""
        return self._board.sound.read_tones(self.seconds)

    def listen(self, listener: Callable[[Happening], None]) -> None:
        self.core.runtime.listeners.append(listener)

    def listen_to_writers(self, listener: Callable[[Writer | None], None]) -> None:
        """It is told when the keyboard or a message starts to change the screen, and with None
        when that is over."""
        self._board.screen.on_writer = listener

    def screen_text(self) -> str:
        """The screen, a row a line, without trailing spaces."""
        cells, width = self.look.display[:2]
        rows = (cells[at : at + width] for at in range(0, len(cells), width))
        return "\n".join(shown(row).rstrip(" ") for row in rows)

    @property
    def cursor(self) -> tuple[int, int]:
        return self._board.screen.position

    @property
    def seconds(self) -> float:
        """The emulated clock."""
        return self.core.now / SECOND

    @property
    def variables(self) -> Variables:
        """`variables["A"]` and `variables[0]`, to read or set."""
        return Variables(self._board.memory, self.poke)

    @property
    def pins(self) -> Wiring:
        return Wiring(self._board.pins, lambda name, level: self._send(events.wire, name, level))

    @property
    def error(self) -> str | None:
        """The message that ended the line entered last, such as "Divide by 0 in 20"."""
        return str(self.look.failure) if self.look.failure else None

    @property
    def waiting_for(self) -> str | None:
        """One of "prompt", "input", or in SLEEP "button"; None in the middle of a run."""
        return _WAITING_FOR.get(self.core.waiting)
