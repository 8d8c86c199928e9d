"""A person's time at the machine: all that the views have in common."""

from collections.abc import Callable
from functools import partial

from ..basic.runtime import Happening
from ..board.firmware import FIRMWARES
from ..board.sound import Tone
from ..files.keys import key_codes
from ..host.port import Host
from ..machine import Machine
from ..tools.debugger import Debugger, Stop
from ..tools.meter import Meter
from ..wording import tr
from .debugging import Debugging
from .explaining import explained
from .life_editor import LifeEditor
from .notes import Level, Notes
from .opening import Opening
from .outputs import Outputs
from .pacing import FLAT_OUT, Pacer
from .plugging import Plugging
from .questions import Choice, Question
from .recording import Film
from .saving import Saving
from .settings import Settings
from .source_view import SourceView
from .stopwatch import Stopwatch
from .unsaved import UnsavedWork
from .watch import Watch

_RUN_AFRESH = b"\x13\x0cRUN\n"
_BLINKS_A_SECOND = 2


class Session:
    """A change of firmware or devices replaces `machine` and its tools: keep no hold of them."""

    def __init__(
        self, machine: Machine, host: Host, settings: Settings, log: Callable[[str], None]
    ) -> None:
        self.host, self.settings = host, settings
        self.notes = Notes(host.seconds, log)
        self.title = settings.title
        self.question: Question | None = None
        self.pacer = Pacer(host.seconds, settings.speed, settings.seconds)
        self.outputs = Outputs(machine, host, settings, self.notes.warn)
        self.unsaved = UnsavedWork(machine, host, self.notes, log)
        self.unsaved.has_named_copies = not settings.site
        self.opening, self.saving = Opening(self), Saving(self)
        self.debugging, self.source = Debugging(self), SourceView(self)
        self.stopwatch, self.life = Stopwatch(self), LifeEditor(self)
        self.plugging = Plugging(self)
        machine.sockets.gate.never_waits = settings.speed != FLAT_OUT
        self._watch = Watch(host, settings.watched) if settings.watched else None
        self._failure: object = None
        self._quitting = False
        self._take(machine)

    @property
    def is_over(self) -> bool:
        return self._quitting or self.pacer.time_is_up or self.host.is_leaving()

    @property
    def cursor_is_lit(self) -> bool:
        is_typing = self.machine.waiting_for in ("prompt", "input")
        has_cursor = is_typing or self.machine.look.display.cursor_in_run
        return has_cursor and self.host.seconds() * _BLINKS_A_SECOND % 1 < 0.5

    @property
    def uses_pins(self) -> bool:
        """Since the program was loaded."""
        return self.machine.look.pin_uses != self._pin_uses

    def status(self) -> list[str]:
        machine, parts = self.machine, [tr("{seconds} s", seconds=f"{self.machine.seconds:.1f}")]
        if self.pacer.paused:
            parts.append(tr("paused"))
        elif machine.waiting_for == "button":
            parts.append(tr("asleep: press the button"))
        elif not machine.look.display.on:
            parts.append(tr("VIDEO 0: F8 turns it on"))
        return parts + [tr("recording")] * bool(self.outputs.film)

    def tick(self, idle: bool = True) -> list[Tone]:
        """One frame. Returns the speaker's changes."""
        read, watch = self.settings.read, self._watch
        if watch and read and watch.has_changed():
            with self.saving.as_an_edit():
                if self.opening.reload(watch.name, partial(read, self.machine)):
                    self.machine.type(_RUN_AFRESH)
        if not self.pacer.paused:
            self.debugging.blamed_line = None
        if stop := self.pacer.tick(idle):
            self.debugging.stopped(stop)
        self.unsaved.keep_up()
        self.plugging.tick()
        missed = list(self.plugging.missed)
        for note in self.machine.read_notes():
            self._warn(note, is_about_a_part=missed != self.plugging.missed)
        self._explain_failure()
        return self.outputs.capture(self.pacer.elapsed)

    def ask(self, question: Question) -> None:
        self.question = question

    def answer(self, choice: Choice | None, typed: str = "") -> None:
        """None cancels."""
        self.question = None
        if choice:
            choice.action(typed)

    def run(self) -> None:
        """From the top, whatever the machine is doing."""
        self.machine.drop_typed_keys()
        self.machine.enter(b"")
        self.machine.type(_RUN_AFRESH)
        self.pacer.paused = False

    def stop(self) -> None:
        self.machine.tap(key_codes("ESC"))
        self.pacer.paused = False

    def travel(self, move: Callable[[], Stop]) -> Stop:
        """Pause, and let the debugger take the machine to another time."""
        self.pacer.paused = True
        with self.unsaved.travelling(), self.outputs.skipping():
            self.meter.begin_slice()
            stop = move()
            self.meter.end_slice()
        return stop

    def choose_firmware(self) -> None:
        about = {
            "1.2.3": tr("an older board, as in the Life post"),
            "1.4.3": tr("the usual IchigoJam"),
            "1.5": tr("IchigoJam R, eight times as fast"),
        }
        items = [
            Choice(f"{it} - {about[it]}", partial(self.change_firmware, it)) for it in FIRMWARES
        ]
        self.ask(
            Question(
                tr("Firmware"), tr("The machine restarts, and keeps its program."), items=items
            )
        )

    def change_firmware(self, name: str, _typed: str = "") -> None:
        if name != self.machine.look.firmware.name:
            self.replace_machine(self.machine.twin(name))

    def replace_machine(self, machine: Machine) -> None:
        old = self.debugger
        with self.outputs.skipping():
            self._take(machine)
        self.pacer.paused = False
        self.debugger.watched = old.watched
        self.debugger.breakpoints = dict.fromkeys(old.breakpoints)

    def take_screenshot(self) -> None:
        if self.outputs.write_screenshot(name := self.host.new_name(".png")):
            self.notes.tell(tr("wrote {name}", name=name))

    def toggle_recording(self) -> None:
        if not (film := self.outputs.film):
            self.outputs.film = Film(self.host.new_name(".gif"))
        elif self.outputs.end_film():
            self.notes.tell(tr("wrote {name}", name=film.name))

    def quit(self) -> None:
        self._quitting = True

    def close(self) -> bool:
        """Returns whether the files that were asked for have been written."""
        self.unsaved.keep()
        if self.outputs.film and self.outputs.film.name != self.settings.gif:
            self.toggle_recording()
        return self.outputs.close()

    def _take(self, machine: Machine) -> None:
        self.machine = self.outputs.machine = self.unsaved.machine = machine
        self.debugger = Debugger(machine, self.host.seconds)
        self.meter = self.debugger.companion = Meter(machine, self.host.seconds)
        self.plugging.set_clock()
        self.pacer.drive(machine, self.debugger, self.meter)
        self._pin_uses = machine.look.pin_uses
        for listener in (self.unsaved.follow, self.saving.follow, self._follow):
            machine.listen(listener)

    def _warn(self, text: str, is_about_a_part: bool) -> None:
        """One about a missing part stays until that is mended."""
        missed = self.plugging.missed
        self.notes.tell(
            text,
            Level.WARNING,
            (lambda: self.plugging.missed is missed) if is_about_a_part else None,
        )

    def _follow(self, happening: Happening) -> None:
        if happening is Happening.ABOUT_TO_GO:
            self._pin_uses, self.title = self.machine.look.pin_uses, ""
        if happening is Happening.INSTALLED and not self._watch:
            self.debugger.clear()
        if happening not in (Happening.SAVED, Happening.LOADED):
            self.meter.forget_run()

    def _explain_failure(self) -> None:
        failure, before = self.machine.look.failure, self._failure
        self._failure = failure
        if failure and failure is not before and (text := explained(self.machine, failure)):
            self.notes.tell(
                text, Level.ERROR, lambda: self.machine.look.failure is failure, logged=False
            )
