"""A person's time at the machine: all that the window and the terminal view have in common."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..basic.program import LONGEST_LINE
from ..board.atomic import write_atomically
from ..board.image import lines_of
from ..board.sound import Tone
from ..files.characters import printable, to_codes
from ..files.listing import read_listing
from ..files.reading import ListingError
from ..files.writing import as_text
from ..machine import Machine
from .outputs import Outputs
from .pacing import Pacer
from .picture import picture_of
from .recording import Film, save_screenshot
from .rescue import dated, keep_unsaved
from .settings import Settings

_RUN_AFRESH = b"\x13\x0cRUN\n"
_NOTE_SECONDS = 10
_NOTES_SHOWN = 4
_MOST_TYPED_LINES = 2
_BLINKS_A_SECOND = 2


class Session:
    def __init__(self, machine: Machine, settings: Settings, log: Callable[[str], None]) -> None:
        self.machine, self.settings, self.log = machine, settings, log
        self.pacer = Pacer(machine, settings.speed, settings.seconds)
        self.outputs = Outputs(machine, self.tell, settings.screenshot, settings.gif, settings.wav)
        self._notes: list[tuple[float, str]] = []
        self._quitting = False
        machine.runtime.before_discard = self._rescue

    @property
    def is_over(self) -> bool:
        return self._quitting or self.pacer.time_is_up

    @property
    def notes(self) -> tuple[str, ...]:
        """Those still to be shown."""
        return tuple(text for until, text in self._notes if until > time.monotonic())

    @property
    def has_cursor(self) -> bool:
        return (
            self.machine.waiting_for in ("prompt", "input")
            or self.machine.board.screen.cursor_shown != 0
        )

    @property
    def cursor_is_lit(self) -> bool:
        return self.has_cursor and time.monotonic() * _BLINKS_A_SECOND % 1 < 0.5

    def status(self) -> list[str]:
        machine = self.machine
        parts = [f"speed {self.pacer.label}", f"{machine.seconds:.1f} s"]
        if machine.waiting_for == "button":
            parts.append("asleep: press the button")
        elif not machine.board.screen.on:
            parts.append("VIDEO 0: F8 turns it on")
        return parts + ["recording"] * bool(self.outputs.film)

    def tick(self) -> list[Tone]:
        """One frame. Returns the speaker's changes."""
        watch = self.settings.watch
        if watch and watch.has_changed() and self.open(watch.path, self.settings.reload):
            self.machine.type(_RUN_AFRESH)
        tones = self.outputs.capture(self.pacer.tick())
        self.machine.read_serial()
        self.tell(*self.machine.read_notes())
        return tones

    def tell(self, *notes: str) -> None:
        for note in map(printable, notes):
            if note not in self.notes:
                self.log(note)
                self._notes = [*self._notes, (time.monotonic() + _NOTE_SECONDS, note)][
                    -_NOTES_SHOWN:
                ]

    def open(self, path: Path, load: Callable[[Machine], list[str]] | None = None) -> bool:
        try:
            notes = load(self.machine) if load else self.machine.load(path, self.settings.encoding)
        except ListingError as error:
            self.tell(str(error))
            return False
        self._loaded(path.name, notes)
        return True

    def paste(self, text: str) -> None:
        """A line or two is typed; more is a listing."""
        lines = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\n").split("\n")
        filled = [line for line in lines if line.strip()]
        if not filled:
            self.tell("there is no text to paste")
        elif len(filled) <= _MOST_TYPED_LINES and all(map(self._is_one_line, filled)):
            self.machine.type(to_codes("\n".join(filled) + "\n" * (not lines[-1].strip())))
        else:
            try:
                self._loaded("the pasted listing", self.machine.load_text(text))
                self.machine.runtime.saved_image = b""  # no file holds it
            except ListingError as error:
                self.tell(f"the pasted text: {error}")

    def listing(self) -> str:
        return as_text(self.machine.runtime.program.image)

    def save_listing(self) -> None:
        listing = self.listing()
        if not listing:
            self.tell("there is no program to save")
            return
        with self._writing(dated(Path.cwd(), "ichigo", ".bas")) as path:
            write_atomically(path, listing.encode())
            self.machine.runtime.mark_saved(None)

    def take_screenshot(self) -> None:
        with self._writing(dated(Path.cwd(), "ichigo", ".png")) as path:
            save_screenshot(picture_of(self.machine.board), path)

    def toggle_recording(self) -> None:
        if self.outputs.film:
            with self._writing(self.outputs.film.path):
                self.outputs.end_film()
        else:
            self.outputs.film = Film(dated(Path.cwd(), "ichigo", ".gif"))

    def quit(self) -> None:
        self._quitting = True

    def close(self) -> None:
        self._rescue()
        if self.outputs.film and self.outputs.film.path != self.settings.gif:
            self.toggle_recording()
        self.outputs.close()

    def _is_one_line(self, text: str) -> bool:
        """Not a link, nor lines that have run together."""
        if len(text) > LONGEST_LINE:
            return False
        with suppress(ListingError):
            lines = lines_of(read_listing(text, self.machine.board.firmware).image)
            return len(lines) <= 1 and not text.startswith("http")
        return True

    def _loaded(self, name: str, notes: list[str]) -> None:
        self.machine.board.keyboard.typed.clear()
        self.tell(*notes, f"loaded {name}: {self.machine.runtime.program.size} bytes")

    def _rescue(self) -> None:
        first, *listing = keep_unsaved(self.machine) or [""]
        if first:
            self.tell(first)
        for line in listing:
            self.log(line)

    @contextmanager
    def _writing(self, path: Path) -> Iterator[Path]:
        try:
            yield path
        except OSError as error:
            self.tell(f"cannot write {path}: {error.strerror}")
        else:
            self.tell(f"wrote {path}")
