"""Stops a program, looks inside, and goes back. docs/debugging.md has examples."""

from typing import NamedTuple

from ...basic.commands import Span
from ...basic.condition import Condition
from ...basic.probe import Countdown, Focus, Probe, together
from ...basic.renumber import LineName
from ...basic.scheduler import Governor
from ...basic.site import Site
from ...board.clock import NEVER, SECOND, instants
from ...board.memory import END, PCG
from ...files.keys import text_codes
from ...host import environment
from ...machine import Machine
from ...machine.record import Moment
from ...machine.variables import Name, address_of
from ...wording import tr
from .rewind import Job, finished, go_to_seconds, going_to, last_hit, statements_back
from .stops import BREAKPOINT, ERROR, WATCH, Hit, StopFinder
from .strides import Timer
from .timeline import Timeline

STEP, START, TIME, WAITING = "step", "start", "time", "waiting"


class Stop(NamedTuple):
    """Why and where the debugger has stopped."""

    reason: str
    line: int | None  # about to run; for a watch or an error, the line that did it


class Debugger:
    """Runs a machine with breakpoints and watches, a statement at a time, or backward.

    The machine's past is remembered from now on. Its own calls still work, and stop at nothing.
    """

    def __init__(self, machine: Machine, timer: Timer = environment.seconds) -> None:
        self._machine, self._look, self._history = machine, machine.look, machine.history
        if not self._history.policy:
            Timeline(machine, timer)
        self._breakpoints: dict[LineName, Condition | None] = {}
        self.watched: list[Span] = []
        self.companion: Probe | None = None  # it goes along whenever this runs or steps forward
        self.latest_hit: Hit | None = None
        self._rest: tuple[str, int] | None = None  # why and when we last stopped
        self._finder: tuple[StopFinder, Moment] | None = None  # and where it has watched up to

    def break_at(self, line: int, when: str | bytes | None = None) -> None:
        """Stop before that line runs, if the BASIC expression `when` is not 0."""
        program = self._look.program
        if all(it.number != line for it in program.lines):
            raise ValueError(tr("the program has no line {line!r}", line=line))
        if not program.starts_of(frozenset((line,))):
            raise ValueError(tr("line {line} is a comment, and nothing runs after it", line=line))
        try:
            condition = None if when is None else self._look.condition(text_codes(when))
        except ValueError as error:
            raise ValueError(tr("{text!r} is no condition: {why}", text=when, why=error)) from error
        self._breakpoints[self._look.numbering.name_of(line)] = condition
        self._finder = None

    def watch(self, name: Name) -> None:
        """Stop after a statement that changes that variable or array cell."""
        name = name.upper() if isinstance(name, str) else name
        if name not in self._machine.variables:
            raise ValueError(f"{name!r} is not a letter from A to Z, nor a cell from 0 to 101")
        self.watch_memory(address_of(name), 2)

    def watch_memory(self, address: int, count: int = 1) -> None:
        """Stop after a statement that changes any of those bytes."""
        if count < 1 or address < PCG or address + count > END:
            raise ValueError("only 1 or more bytes within #700-#117F can be watched")
        if (span := (address, address + count - 1)) not in self.watched:
            self.watched.append(span)
        self._finder = None

    def clear(self, line: int | None = None, span: Span | None = None) -> None:
        """Remove every breakpoint and watch, or just the one given."""
        everything = line is None and span is None
        if everything:
            self._breakpoints.clear()
        elif line is not None:
            self._breakpoints.pop(self._look.numbering.name_of(line), None)
        self.watched = [it for it in self.watched if not everything and it != span]
        self._finder = None

    def run(self, seconds: float | None = None) -> Stop:
        """Run until a breakpoint, a watch, an error, a wait for a person, or the time's end."""
        return self.run_until(self._deadline(seconds))

    def run_until(
        self,
        until: int,
        idle: bool = False,
        probe: Probe | None = None,
        governor: Governor | None = None,
        errors_stop: bool = True,
    ) -> Stop:
        """Run as `run` does, up to an instant of the clock. It is for the package's own views."""
        history = self._history
        finder, seen_until = self._finder or (None, None)
        if not finder or seen_until != history.moment:
            finder = StopFinder(self._machine, self._breakpoints, tuple(self.watched))
        finder.hit, finder.notes_errors = None, errors_stop
        finder.seen = (
            BREAKPOINT,
            self._rest[1] if self._rest and self._rest[0] != WATCH else None,
        )
        history.run(until, idle, together(finder, probe, self.companion), governor)
        self._finder = finder, history.moment
        if finder.hit:
            return self._stop_at(finder.hit)
        return Stop(WAITING if self._machine.waiting_for else TIME, self.line)

    def step(self, statements: int = 1) -> Stop:
        """Run that many statements, without stopping at breakpoints or watches."""
        return finished(self.stepping(statements))

    def step_over(self, seconds: float | None = 600) -> Stop:
        """Run one statement. If it is a GOSUB, go on as `run` does until it has returned."""
        return finished(self.stepping_over(seconds))

    def step_back(self, statements: int = 1) -> Stop:
        """Go back that many statements, or as far as is remembered."""
        if statements <= 0:
            return Stop(STEP, self.line)
        with self._history.travelling():
            moment = finished(statements_back(self._machine, self._history.moment, statements))
            self._history.go_to(moment or self._history.start)
        return self._stop(STEP if moment else START)

    def stepping(self, statements: int = 1, governor: Governor | None = None) -> Job[Stop]:
        """Do `step` as a job, for a view. With a governor it waits for INPUT to be answered."""
        countdown, errors = Countdown(statements), StopFinder(self._machine, {}, (), stops=False)
        while countdown.left > 0:
            probe = together(errors, countdown, self.companion)
            is_stopped = self._history.run(probe=probe, governor=governor)
            if not is_stopped and not self._awaits_person(governor):
                return self._stop_at(errors.hit) if errors.hit else Stop(WAITING, self.line)
            if countdown.left <= 0:
                return self._stop(STEP)
            yield None
        return Stop(STEP, self.line)

    def stepping_over(self, seconds: float | None, governor: Governor | None = None) -> Job[Stop]:
        """Do `step_over` as a job, for a view."""
        until, calls = self._deadline(seconds), self._look.calls
        stop = yield from self.stepping(1, governor)
        if stop.reason != STEP or len(self._look.calls) <= len(calls):
            return stop
        self._rest = None
        returned = Returned(self._machine)
        while True:
            stop = self.run_until(until, probe=returned, governor=governor)
            if returned.has_happened and stop.reason == TIME:
                return self._stop(STEP)
            if not (governor and stop.reason == TIME) and not self._awaits_person(governor):
                return stop
            yield None

    def going_to(self, moment: Moment, governor: Governor) -> Job[Stop]:
        """Go there, for a view. Going on does not stop at a breakpoint that is right there."""
        yield from going_to(self._machine, moment, governor)
        return self._stop(STEP)

    def run_back(self) -> Stop:
        """Go back to the latest earlier breakpoint or watch, or else as far as is remembered."""
        is_at_a_watch = self._rest == (WATCH, self._look.processor_time)
        seen_at = self._look.processor_time if is_at_a_watch else None

        def searcher() -> StopFinder:
            finder = StopFinder(self._machine, self._breakpoints, tuple(self.watched), stops=False)
            finder.seen, finder.notes_errors = (WATCH, seen_at), False
            return finder

        with self._history.travelling():
            searching = last_hit(self._machine, self._history.moment, searcher)
            hit = finished(searching) if self._breakpoints or self.watched else None
            if not hit:
                self._history.go_to(self._history.start)
                return self._stop(START)
            is_exact = hit.reason == BREAKPOINT
            self._history.go_to(
                hit.moment if is_exact else self._history.moment_at(hit.moment.time)
            )
        return self._stop_at(hit)

    def seek(self, seconds: float) -> Stop:
        """Go to that time in the remembered run, backward or forward."""
        with self._history.travelling():
            go_to_seconds(self._machine, seconds)
        self._rest = None
        return Stop(TIME, self.line)

    @property
    def breakpoints(self) -> dict[int, bytes]:
        """Each breakpoint's condition, which may be empty, by its line's present number."""
        return {
            number: condition.text if condition else b""
            for name, condition in self._breakpoints.items()
            if (number := self._look.numbering.number_of(name))
        }

    @property
    def remembered(self) -> tuple[float, float]:
        """The first and the last time that `seek` can reach."""
        return self._history.start.time / SECOND, self._history.end.time / SECOND

    @property
    def line(self) -> int | None:
        """The line about to run; None at the prompt and in a direct command."""
        return self._look.line_number_at(self._look.next_statement)

    @property
    def calls(self) -> list[int | None]:
        """The line of each open GOSUB, the oldest first."""
        return self._lines_at(self._look.calls)

    @property
    def loops(self) -> list[int | None]:
        """The line of each open FOR, the oldest first."""
        return self._lines_at(self._look.loops)

    def _awaits_person(self, governor: Governor | None) -> bool:
        return bool(governor) and self._machine.waiting_for in ("input", "button")

    def _lines_at(self, addresses: tuple[int, ...]) -> list[int | None]:
        are_open = self._look.is_running or self._look.failure
        return [self._look.line_number_at(it) for it in addresses] if are_open else []

    def _deadline(self, seconds: float | None) -> int:
        return NEVER if seconds is None else self._look.now + instants(seconds)

    def _stop(self, reason: str) -> Stop:
        self._rest = None if reason == START else (reason, self._look.processor_time)
        return Stop(reason, self.line)

    def _stop_at(self, hit: Hit) -> Stop:
        if hit.reason == ERROR and not self._look.has_keys and not self._look.is_running:
            self._history.settle()
        self._stop(hit.reason)
        self.latest_hit = hit
        return Stop(hit.reason, hit.line)


class Returned(Probe):
    """Stops when the newest GOSUB has returned."""

    def __init__(self, machine: Machine) -> None:
        self._look, self._depth = machine.look, len(machine.look.calls)
        found = self._look.program.statement_at(self._look.calls[-1])
        self.focus = Focus(addresses=frozenset(found[:1] if found else ()))
        self.has_happened = False

    def before(self, site: Site) -> bool:
        self.has_happened = len(self._look.calls) < self._depth
        return self.has_happened
