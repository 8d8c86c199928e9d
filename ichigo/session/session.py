"""A person's time at the machine: it wires the parts together, and runs each frame."""

from collections.abc import Callable

from ..board.sound import Tone
from ..host.port import Host
from ..machine import Happening, Machine
from ..wording import tr
from .board_copy import BoardCopy
from .debugging import Debugging, unentered_line
from .dialogs.board import BoardDialog
from .dialogs.hardware import Hardware
from .dialogs.kept import Kept
from .dialogs.opening import Opening
from .dialogs.question import Choice, Question
from .dialogs.saving import Saving
from .dialogs.sharing import Sharing
from .document import Document
from .faults import Faults
from .file_watch import FileWatch
from .input.line_editor import LineEditor
from .notes import Notes
from .panels.glyphs import GlyphPanel
from .panels.life import LifePanel
from .panels.listing import ListingPanel
from .panels.pins import PinsPanel
from .panels.screen import ScreenPanel
from .panels.stopwatch import StopwatchPanel
from .panels.tabs import TabsPanel
from .panels.variables import VariablesPanel
from .runner import Runner
from .settings import Settings
from .undo import Undo
from .wire import take_from_wire


class Session:
    """Owns every part that the views share, and the question that is open, if any."""

    def __init__(
        self, machine: Machine, host: Host, settings: Settings, log: Callable[[str], None]
    ) -> None:
        self.host = host
        self.settings = settings
        self.question: Question | None = None
        self.notes = notes = Notes(host.seconds, log, settings.has_buttons)
        self.runner = runner = Runner(machine, host, settings, notes)
        self.pacer = runner.pacer
        self.outputs = runner.outputs
        self.document = document = Document(runner, host, notes)
        document.record.name = settings.title
        self.undo = undo = Undo(runner, document)
        self.editor = editor = LineEditor(runner, document, notes, self.ask)
        self.faults = Faults(runner, document, notes, host.seconds)
        self.debugging = debugging = Debugging(runner, notes, host, self.ask)

        self.board_copy = board_copy = BoardCopy(runner, document, notes, host)
        self.sharing = Sharing(board_copy, host, settings.site, self.ask)
        self.opening = Opening(runner, document, host, settings, notes, editor, self.ask)
        self.saving = Saving(document, self.outputs, host, notes, self.ask)
        self.kept = Kept(runner, document, undo, self.opening, host, notes, self.ask)
        self.board = BoardDialog(
            runner, document, board_copy, self.opening, self.saving, host, notes, self.ask
        )
        self.hardware = Hardware(runner, self.ask)

        self.screen = ScreenPanel(runner, debugging, host.seconds)
        self.listing = ListingPanel(runner, debugging, self.faults, editor, board_copy)
        self.stopwatch = StopwatchPanel(runner, debugging, host.seconds)
        self.variables = VariablesPanel(runner, debugging, notes, self.ask)
        self.pins = PinsPanel(runner)
        self.life = LifePanel(document, undo, self.ask)
        self.glyph = GlyphPanel(runner, document, undo, notes)
        self.tabs = TabsPanel(runner, debugging, self.life)
        debugging.before_move = self.variables.show

        self._watch = FileWatch(host, settings.watched) if settings.watched else None
        self._quitting = False
        machine.attached.gate.may_ask = settings.has_buttons and not settings.site
        machine.attached.gate.never_waits |= settings.has_buttons
        runner.listen(self._follow)
        if machine.look.provenance.arrival.is_from_store and host.kept.source_of(0, document.image):
            machine.enter(b"LRUN 0")  # @ARUN has started the board's copy, before we were here

    @property
    def machine(self) -> Machine:
        return self.runner.machine

    @property
    def is_over(self) -> bool:
        """Whether the view should end: the person has quit, time is up, or the host is leaving."""
        return self._quitting or self.pacer.time_is_up or self.host.is_leaving()

    def tick(self, idle: bool = True) -> list[Tone]:
        """Run one frame, and return the speaker's changes."""
        read, watch, wire = self.settings.read, self._watch, self.settings.wire
        if watch and read and watch.has_changed():
            self.opening.reload(watch.name, read)
        if not self.pacer.paused:
            self.debugging.blame = None
        if stop := self.runner.tick(idle):
            self.debugging.stopped(stop)
        if wire and not self.pacer.paused:
            take_from_wire(wire, self.machine, self.notes.warn)
        if not self.question:
            self.hardware.ask_about_host()
        self.document.keep_up()
        self.undo.keep_up()
        self.editor.keep_up()
        self.board_copy.tick()
        self.stopwatch.tick()
        self.tabs.tick()
        self.faults.tick()
        self._pass_on_notes()
        if self.settings.has_touch:  # the listing may be out of sight, below the keys
            self.faults.tell_of_a_slip()
        return self.outputs.capture(self.pacer.elapsed)

    def ask(self, question: Question) -> None:
        self.question = question

    def answer(self, choice: Choice | None, typed: str = "") -> None:
        """Close the question. None cancels it."""
        self.question = None
        if choice:
            choice.action(typed)

    def run(self) -> None:
        """Run the program from the top, but ask first about a line that was not entered.

        With no program, offer the examples.
        """
        line = unentered_line(self.machine)
        if not line and not self.machine.look.program.lines:
            self.opening.choose_example()
            return
        if not line:
            self.runner.run()
            return
        buttons = [
            Choice(tr("Enter it and run"), lambda _: self.runner.run(first=b"\n")),
            Choice(tr("Run without it"), lambda _: self.runner.run()),
        ]
        text = tr("Line {line} was typed, but Enter was not pressed after it.", line=line)
        self.ask(Question(tr("Run"), text, buttons))

    def quit(self) -> None:
        self._quitting = True

    def close(self) -> bool:
        """Keep unsaved work and write the run's files. Return whether all of those were written."""
        self.runner.end_work()
        self.editor.finish()
        self.document.keep()
        if self.outputs.film and self.outputs.film.name != self.settings.gif:
            self.outputs.toggle_film(self.notes.tell)
        return self.outputs.close()

    def _follow(self, happening: Happening) -> None:
        if happening is Happening.ABOUT_TO_GO:
            self.runner.debugger.clear()
            self.machine.attached.missing.forget()

    def _is_prompt_hidden(self) -> bool:
        return self.machine.waiting_for == "prompt" and not self.machine.look.display.on

    def _pass_on_notes(self) -> None:
        runner = self.runner
        for text in self.machine.read_remarks():
            self.notes.warn(text)
        if self.settings.has_buttons and self._is_prompt_hidden():
            text = tr("VIDEO 0 has hidden the prompt.")
            self.notes.tell(text, while_=self._is_prompt_hidden, logged=False, action="to_prompt")
        for text in self.machine.attached.missing.notes():
            if runner.missed:
                self.notes.tell(text, "warning", lambda: runner.missed, action="attach_missed")
            else:  # we have no device for that address
                self.notes.warn(text)
