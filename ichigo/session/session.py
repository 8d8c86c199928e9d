"""A person's time at the machine: all that the views have in common."""

from collections.abc import Callable
from contextlib import suppress

from ..basic.program import LONGEST_LINE
from ..board.image import lines_of
from ..board.sound import Tone
from ..files.characters import printable, to_codes
from ..files.listing import Listing
from ..files.reading import ListingError, Source
from ..files.writing import as_text
from ..host.port import Host
from ..machine import Machine
from ..tools.debugger import Debugger
from ..tools.trace import state_of
from ..wording import tr
from .outputs import Outputs
from .pacing import FLAT_OUT, Pacer
from .recording import Film
from .settings import Settings
from .unsaved import UnsavedWork
from .watch import Watch

_RUN_AFRESH = b"\x13\x0cRUN\n"
_NOTE_SECONDS = 10
_NOTES_SHOWN = 4
_MOST_TYPED_LINES = 2
_BLINKS_A_SECOND = 2


class Session:
    def __init__(
        self, machine: Machine, host: Host, settings: Settings, log: Callable[[str], None]
    ) -> None:
        self.machine, self.host, self.settings, self.log = machine, host, settings, log
        self.debugger = Debugger(machine, host.seconds)
        self.pacer = Pacer(machine, self.debugger, host.seconds, settings.speed, settings.seconds)
        self.outputs = Outputs(machine, host, settings, self.tell)
        self.unsaved = UnsavedWork(machine, host, self.tell, log)
        self._watch = Watch(host, settings.watched) if settings.watched else None
        self._notes: list[tuple[float, str]] = []
        self._quitting = False

    @property
    def is_over(self) -> bool:
        return self._quitting or self.pacer.time_is_up or self.host.is_leaving()

    @property
    def notes(self) -> tuple[str, ...]:
        """Those still to be shown."""
        return tuple(text for until, text in self._notes if until > self.host.seconds())

    @property
    def cursor_is_lit(self) -> bool:
        is_typing = self.machine.waiting_for in ("prompt", "input")
        has_cursor = is_typing or self.machine.look.display.cursor_in_run
        return has_cursor and self.host.seconds() * _BLINKS_A_SECOND % 1 < 0.5

    def status(self) -> list[str]:
        machine, pacer = self.machine, self.pacer
        speed = (
            "paused" if pacer.paused else "max" if pacer.speed == FLAT_OUT else f"x{pacer.speed:g}"
        )
        parts = [f"speed {speed}", f"{machine.seconds:.1f} s"]
        if machine.waiting_for == "button":
            parts.append("asleep: press the button")
        elif not machine.look.display.on:
            parts.append("VIDEO 0: F8 turns it on")
        return parts + ["recording"] * bool(self.outputs.film)

    def tick(self, idle: bool = True) -> list[Tone]:
        """One frame. Returns the speaker's changes."""
        read = self.settings.read
        if self._watch and read and self._watch.has_changed():  # noqa: SIM102
            if self._load(self._watch.name, lambda: read(self.machine)):
                self.machine.type(_RUN_AFRESH)
        if stop := self.pacer.tick(idle):
            self.tell(tr("paused before line {line}; Ctrl+P goes on", line=stop.line))
            self.tell(*state_of(self.machine, self.debugger))
        self.unsaved.keep_up()
        self.tell(*self.machine.read_notes())
        return self.outputs.capture(self.pacer.elapsed)

    def tell(self, *notes: str) -> None:
        for note in map(printable, notes):
            if note not in self.notes:
                self.log(note)
                until = self.host.seconds() + _NOTE_SECONDS
                self._notes = [*self._notes, (until, note)][-_NOTES_SHOWN:]

    def open(self, name: str) -> None:
        self._load(name, lambda: self.machine.read(self.host.read(name), self.settings.encoding))

    def paste(self) -> None:
        """A line or two is typed; more is a listing."""
        text = self.host.clipboard.get()
        lines = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\n").split("\n")
        filled = [line for line in lines if line.strip()]
        if not filled:
            self.tell(tr("there is no text to paste"))
        elif len(filled) <= _MOST_TYPED_LINES and all(map(self._is_one_line, filled)):
            self.machine.type(to_codes("\n".join(filled) + "\n" * (not lines[-1].strip())))
        elif self._load(
            name := tr("the pasted text"), lambda: self.machine.read(Source(name, text))
        ):
            self.unsaved.mark_unsaved()

    def copy(self) -> None:
        if listing := as_text(self.machine.look.program.image):
            self.host.clipboard.put(listing)
        self.tell(tr("copied the program") if listing else tr("there is no program to copy"))

    def save_listing(self) -> None:
        if not (listing := as_text(self.machine.look.program.image).encode()):
            self.tell(tr("there is no program to save"))
        elif self.outputs.write(
            name := self.host.new_name(".bas"), lambda file: file.write(listing)
        ):
            self.unsaved.mark_saved()
            self.tell(tr("wrote {name}", name=name))

    def take_screenshot(self) -> None:
        if self.outputs.write_screenshot(name := self.host.new_name(".png")):
            self.tell(tr("wrote {name}", name=name))

    def toggle_recording(self) -> None:
        if not (film := self.outputs.film):
            self.outputs.film = Film(self.host.new_name(".gif"))
        elif self.outputs.end_film():
            self.tell(tr("wrote {name}", name=film.name))

    def quit(self) -> None:
        self._quitting = True

    def close(self) -> bool:
        """Returns whether the files that were asked for have been written."""
        self.unsaved.keep()
        if self.outputs.film and self.outputs.film.name != self.settings.gif:
            self.toggle_recording()
        return self.outputs.close()

    def _is_one_line(self, text: str) -> bool:
        """Not a link, nor lines that have run together."""
        if len(text) > LONGEST_LINE:
            return False
        with suppress(ListingError):
            listing = self.machine.read(Source("", text))
            return len(lines_of(listing.image)) <= 1 and (
                text.lstrip()[0].isdigit() or "://" not in text
            )
        return True

    def _load(self, name: str, read: Callable[[], Listing]) -> bool:
        try:
            listing = read()
        except ListingError as error:
            self.tell(str(error))
            return False
        self.machine.drop_typed_keys()
        self.tell(*self.machine.install(listing))
        self.tell(tr("loaded {name}: {size} bytes", name=name, size=listing.size))
        return True
