"""The debugger as a person uses it. Each move is a job, which pauses and says where it stopped."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..basic.commands import Span
from ..basic.commands.running import listed
from ..board.clock import SECOND
from ..board.screen import Writer
from ..files.characters import shown
from ..host.port import Host
from ..machine import Machine
from ..machine.record import Moment
from ..machine.variables import name_at
from ..tools.debug.authorship import Authorship, finding_author
from ..tools.debug.debugger import Debugger, Stop
from ..tools.debug.rewind import Job, last_hit, statements_back
from ..tools.debug.stops import BREAKPOINT, WATCH, Hit, StopFinder
from ..tools.debug.trace import state_of
from ..wording import tr
from .dialogs.question import Ask, Choice, Question
from .notes import Notes
from .runner import Runner

_SWITCH = "debug"
_NUMBERED = re.compile(rb" *([0-9]{1,5}) *[^0-9 ]")


class Blame(NamedTuple):
    """The line that made a change which was watched for or asked about."""

    line: int | None
    address: int | None  # of the statement


def unentered_line(machine: Machine) -> int | None:
    """Return the number of a line that stands at the cursor, and is not so in the program."""
    text = machine.look.text_at_cursor
    found = _NUMBERED.match(text)
    if not found or machine.waiting_for != "prompt":
        return None
    stored = (listed(line).replace(b" ", b"") for line in machine.look.program.lines)
    return None if text.replace(b" ", b"") in stored else int(found[1])


class Debugging:
    """Carries out a person's debugging commands, and tells in notes where each one stopped."""

    def __init__(self, runner: Runner, notes: Notes, host: Host, ask: Ask) -> None:
        self._runner = runner
        self._notes = notes
        self._host = host
        self._ask = ask
        self.is_on = host.is_remembered(_SWITCH)  # whether a view shows any of this
        self._doubles: tuple[Machine, Machine] | None = None
        self.before_move: Callable[[], object] | None = None
        self.tells_state = False  # for a view with no pane for it
        self.blame: Blame | None = None  # while we are stopped just after it

    @property
    def earliest(self) -> Moment | None:
        """How far back a view may go: to the first run since the program was edited or opened."""
        machine = self._runner.machine
        history, began = machine.history, machine.look.provenance.first_run
        is_being_edited = history.moment >= history.end and unentered_line(machine)
        if began is None or is_being_edited:
            return None
        return min(history.moment_at(began), history.moment)

    def toggle(self) -> None:
        """Turn the debugger on or off. Nothing may pause the program from out of sight."""
        self.is_on = not self.is_on
        self._host.remember(_SWITCH, self.is_on)
        if not self.is_on:
            self._runner.debugger.clear()
            self._runner.resume()

    def step(self, is_over_calls: bool = False) -> None:
        """Run one statement, or a whole GOSUB if `is_over_calls`.

        At the prompt, it starts the program and stops before its first statement.
        """
        runner = self._runner
        machine = runner.machine
        is_idle = machine.waiting_for == "prompt" and not machine.look.has_keys
        is_latest = machine.history.moment >= machine.history.end
        if is_idle and is_latest and not unentered_line(machine):
            runner.run()
        job = runner.debugger.stepping(1, runner.governor)
        if is_over_calls:
            job = runner.debugger.stepping_over(None, runner.governor)
        self._begin(self._reporting(job), tr("Running to the next statement…"), takes_keys=True)

    def step_back(self) -> None:
        self._begin(self._stepping_back(), tr("Going back…"))

    def seek(self, share: float) -> None:
        """Go to that share of the way from the earliest moment to the latest."""
        history = self._runner.machine.history
        if earliest := self.earliest:
            time = earliest.time + int((history.end.time - earliest.time) * max(share, 0))
            moment = history.end if share >= 1 else max(history.moment_at(time), earliest)
            self._begin(self._going_to(moment), tr("Going to that time…"))

    def find_author(self, cell: int, then: Callable[[int, str], None]) -> None:
        """Go back to the statement that wrote that cell of the screen, if one did.

        `then` is given the cell that the character is in by then, and the answer.
        """
        self._begin(self._finding_author(cell, then), tr("Searching the past…"))

    def find_change(self, variable: Span) -> None:
        """Go back to the statement that last changed that variable, and say what it did."""
        self._begin(self._finding_change(variable), tr("Searching the past…"))

    def ask_for_condition(self, line: int, why_not: str = "", typed: str | None = None) -> None:
        """Ask when a line's breakpoint is to pause. `why_not` says why `typed` was refused."""
        text = why_not or tr(
            "Pause here only when this is true, as in X>5. Leave it empty for always."
        )
        entry = shown(self._runner.debugger.breakpoints.get(line, b"")) if typed is None else typed
        button = Choice(tr("Set"), partial(self._set_condition, line))
        self._ask(Question(tr("Line {line}", line=line), text, [button], entry=entry))

    def toggle_breakpoint(self, line: int) -> None:
        debugger = self._runner.debugger
        try:
            (debugger.clear if line in debugger.breakpoints else debugger.break_at)(line)
        except ValueError as error:
            self._notes.warn(str(error))

    def stopped(self, stop: Stop) -> None:
        """Tell the person about a stop at a breakpoint or a watch."""
        self.blame = None
        if stop.reason == BREAKPOINT:
            self.say(tr("Paused before line {line}.", line=stop.line), "pause")
            if self.tells_state:
                for text in state_of(self._runner.machine, self._runner.debugger):
                    self.say(text)
        elif stop.reason == WATCH and (hit := self._runner.debugger.latest_hit):
            self.blame = Blame(hit.line, hit.address)
            self.say(_changes_of(hit), "pause")

    def say(self, text: str, action: str = "", while_: Callable[[], bool] = lambda: True) -> None:
        """Show a note for as long as the machine stays paused at this time."""
        runner, now = self._runner, self._runner.machine.look.now

        def is_true() -> bool:
            return runner.pacer.paused and runner.machine.look.now == now and while_()

        self._notes.tell(text, while_=is_true, logged=False, action=action)

    def _begin(self, job: Job[None], words: str, takes_keys: bool = False) -> None:
        self.is_on = True
        if self.before_move:
            self.before_move()
        self.blame = None
        self._runner.begin_work(job, words, takes_keys)

    def _reporting(self, job: Job[Stop]) -> Job[None]:
        self.stopped((yield from job))

    def _going_to(self, moment: Moment) -> Job[None]:
        yield from self._runner.debugger.going_to(moment, self._runner.governor)

    def _stepping_back(self) -> Job[None]:
        here = self._runner.machine.history.moment
        found = yield from statements_back(self._double(), here, 1, self._runner.governor)
        earliest = self.earliest or here
        yield from self._going_to(max(found or earliest, earliest))
        if not found or found < earliest:
            self.say(tr("This is as far back as the program's runs are remembered."))

    def _finding_author(self, cell: int, then: Callable[[int, str], None]) -> Job[None]:
        history = self._runner.machine.history
        here = history.moment
        found = yield from finding_author(self._double(), here, cell, self._runner.governor)
        if not found or not isinstance(found.author, int) or not found.author:
            then(cell, _said_of(found))
            return
        moment = min(history.moment_at(found.time), here)
        if (earliest := self.earliest) and moment >= earliest:
            yield from self._going_to(moment)
            self.blame = Blame(found.author, found.address)
            then(found.cell, tr("Line {line} wrote this cell.", line=found.author))
        else:
            text = tr("Line {line} wrote this cell, before the program changed.", line=found.author)
            then(cell, text)

    def _finding_change(self, variable: Span) -> Job[None]:
        history, double = self._runner.machine.history, self._double()
        here = history.moment

        def watcher() -> StopFinder:
            finder = StopFinder(double, {}, (variable,), stops=False)
            finder.notes_errors = False
            return finder

        if not (hit := (yield from last_hit(double, here, watcher, self._runner.governor))):
            self.say(tr("No statement has changed it, as far as is remembered."))
            return
        moment = min(history.moment_at(hit.moment.time), here)
        if (earliest := self.earliest) and moment >= earliest:
            yield from self._going_to(moment)
            self.blame = Blame(hit.line, hit.address)
        self.say(_changes_of(hit))

    def _set_condition(self, line: int, typed: str) -> None:
        try:
            self._runner.debugger.break_at(line, typed.strip() or None)
        except ValueError as error:
            self.ask_for_condition(line, str(error), typed)

    def _double(self) -> Machine:
        """Return a machine with the same past, to search while the real one stays in view."""
        machine = self._runner.machine
        if not self._doubles or self._doubles[0] is not machine:
            self._doubles = machine, machine.twin()
            # Without a debugger, a machine forgets its past.
            Debugger(self._doubles[1], self._host.seconds)
        self._doubles[1].history.mirror(machine.history)
        return self._doubles[1]


def _changes_of(hit: Hit) -> str:
    changes = ", ".join(
        f"{name_at(first)}: {int.from_bytes(old, 'little', signed=True)} → "
        f"{int.from_bytes(new, 'little', signed=True)}"
        for (first, _), old, new in hit.changes
    )
    if hit.line:
        return tr("Line {line} changed {changes}", line=hit.line, changes=changes)
    return tr("A command at the prompt changed {changes}", changes=changes)


def _said_of(found: Authorship | None) -> str:
    if not found:
        return tr("Nothing has changed this cell, as far as is remembered.")
    return {
        Writer.KEYBOARD: tr("This was typed, at {seconds:.1f} s.", seconds=found.time / SECOND),
        Writer.MACHINE: tr("The machine itself wrote this, and no line of the program."),
        0: tr("A command at the prompt wrote this, and no line of the program."),
        None: tr("This cell came in empty when the screen scrolled."),
    }[found.author]
