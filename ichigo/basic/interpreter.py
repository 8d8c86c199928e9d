"""The machine's life, as one generator: power on, read a line, run it, and report."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from ..board.component import Component
from ..board.image import AUTO_RUN
from ..board.memory import DIRECT_LINE, is_direct
from . import syntax
from .commands.files import first_line_of, load_slot
from .commands.running import listed, run
from .compiler import CodeCache, Optimiser, Step
from .errors import BasicError, Error
from .keywords import LOOP_CLOSERS, Does, keywords_that
from .probe import Focus, Probe
from .program import LONGEST_LINE
from .prompt import read_line
from .runtime import DONE, DONE_QUIETLY, Activity, Restart, Runtime, Wait, stack_fault

_STACK_USERS = keywords_that(Does.STACK)
_NO_FOCUS = Focus()
_PROBED_STEP, _WATCHED_STEP = 4, 16  # in plain steps: what is slower earns its compiling sooner


class Failure(NamedTuple):
    """A BASIC error, and the line that it was in; None for a direct line."""

    message: str
    line: int | None = None
    address: int = 0  # of the statement
    value: int | None = None

    def __str__(self) -> str:
        return self.message if self.line is None else f"{self.message} in {self.line}"


class Interpreter(Component):
    """Unless it is `mid_statement`, its state is all there is: a new `life` can go on from it."""

    STATE = ("running", "failure", "next_address", "_blamed", "_entered_over")

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._board = runtime.board
        self._optimiser = Optimiser(runtime)
        self._code = CodeCache(runtime, self._optimiser)
        self.running = self.mid_statement = False
        self.failure: Failure | None = None
        self.next_address = DONE  # in mid-statement, that statement's
        self._blamed = DONE  # the address that an error is reported at
        self._entered_over: int | None = None  # the program's digest, while a direct line runs
        self.probe: Probe | None = None
        self.stopped = False  # by the probe
        self.before_waiting: Callable[[], None] = lambda: None  # in a statement such as INPUT
        self._board.keyboard.is_running = lambda: self.running

    def load(self, state: Any) -> None:
        super().load(state)
        self.mid_statement = False
        self._optimiser.begin_run()

    @property
    def can_break(self) -> bool:
        """The board looks for Esc after a statement, so a line's first one always runs."""
        return self.running and self._blamed != DONE

    def move_to(self, address: int) -> None:
        """Note that the next statement, or the one under way, now stands there."""
        self.next_address = self._blamed = address
        self._optimiser.begin_run()

    def life(self) -> Activity[None]:
        """Finish the run, if there is one, and then take lines at the prompt for ever."""
        while True:
            try:
                if self.running:
                    yield from self._run()
                self.start(self.enter((yield from read_line(self._board))))
            except Restart as restart:
                self._runtime.discard_program(self._blamed)
                self.start(self.power_on(restart.run_slot_0))

    def start(self, address: int) -> None:
        """Be ready to run from that address, or with DONE to wait at the prompt."""
        self._leave_direct_line()
        self.running = address > DONE
        self.mid_statement = False
        self.next_address = address
        self._blamed = DONE
        self._board.clock.forget_frames()  # the prompt waits for each one
        if is_direct(address):
            self._entered_over = hash(self._runtime.program.image)
        elif self.running:
            self._enter_program()
        if self.running:
            self.failure = None
            self._runtime.clear_stacks()
            self._optimiser.begin_run()

    def power_on(self, run_slot_0: bool = False) -> int:
        """Returns the address to run from, if slot 0 starts by itself."""
        runtime, board = self._runtime, self._board
        board.power_on()
        runtime.power_on()
        started = board.clock.now
        address = DONE
        first_line = first_line_of(runtime, 0)
        if first_line and (run_slot_0 or board.pins.button or first_line.startswith(AUTO_RUN)):
            with suppress(BasicError):  # it was readable a moment ago; the host is told why not now
                load_slot(runtime, 0)
                address = run(runtime, DONE)
        if address == DONE:
            board.console.write(b"ichigo: IchigoJam BASIC %s\nOK\n" % board.firmware.name.encode())
        board.clock.move_to(started)
        board.serial.empty_at = 0
        return address

    def enter(self, line: bytes) -> int:
        """Copy a line to where direct commands run from, and return that address."""
        if len(line) > LONGEST_LINE:
            self._report(BasicError(Error.TOO_LONG, DIRECT_LINE))
        elif line and not line.startswith(b"'"):
            self._board.memory.write(DIRECT_LINE, (line + b"\0")[:LONGEST_LINE])
            return DIRECT_LINE
        return DONE

    def _run(self) -> Activity[None]:
        try:
            ending = yield from self._statements()
        except BasicError as error:
            self._end_run()
            self._report(error)
        else:
            self._end_run()
            if ending != DONE_QUIETLY:
                self._runtime.say(b"OK")
        self._board.keyboard.end_run()

    def _statements(self) -> Activity[int]:
        clock, keyboard, code = self._board.clock, self._board.keyboard, self._code
        steps, loops, calls = code.steps, self._runtime.loops, self._runtime.calls
        optimiser, address, stepped = self._optimiser, self.next_address, 0
        while True:
            if clock.left <= 0:
                self.next_address = address
                yield Wait.TIME
            if address <= DONE:
                return address
            if not (step := steps.get(address) or code.step_at(address)):
                return DONE
            site, name, action, waits, computed = step
            if self.probe and name != syntax.EDIT and self.probe.before(site):
                self.next_address = address
                self._stop()
                yield Wait.PROBE
                continue
            if name in _STACK_USERS:
                if error := stack_fault(name, len(loops), len(calls)):
                    raise BasicError(error, site.address)
                if name == "NEXT":
                    _, _, action, waits, _ = step = code.repeat_of(site)
            if waits:
                address = yield from self._wait_in(step)
            else:
                self._blamed = site.address
                address = action()
            stepped += 1
            if self._entered_over is not None and address > DONE and not is_direct(address):
                self._enter_program()
            if computed:
                optimiser.saw_jump(site, address)
            if keyboard.escape:
                clock.interrupt()
            if self.probe and name != syntax.EDIT and self.probe.after(site, address):
                self._stop()
            elif name in LOOP_CLOSERS and stepped > optimiser.patience:
                focus = self.probe.focus if self.probe else _NO_FOCUS
                if focus is not None and DONE < address <= site.address:
                    if self.probe:
                        stepped *= _WATCHED_STEP if focus.memory else _PROBED_STEP
                    address, stepped = optimiser.run_loop(address, focus, stepped), 0
            if address > DONE:
                self._blamed = address

    def _wait_in(self, step: Step) -> Activity[int]:
        self.next_address = step.site.address
        self.before_waiting()
        self._blamed, self.mid_statement = step.site.address, True
        address: int = yield from step.run()
        self.mid_statement = False
        return address + self.next_address - step.site.address  # its text may have moved meanwhile

    def _enter_program(self) -> None:
        self._leave_direct_line()
        self._runtime.provenance = self._runtime.provenance.run_at(self._board.clock.now)

    def _leave_direct_line(self) -> None:
        """Count an edit if the line has changed the program, by whatever command."""
        runtime, before = self._runtime, self._entered_over
        if before is not None:
            self._entered_over = None
            digest, provenance = hash(runtime.program.image), runtime.provenance
            is_just_loaded = digest == provenance.arrival.digest and not provenance.edits
            if digest != before:
                runtime.provenance = provenance.not_run() if is_just_loaded else provenance.edited()

    def _stop(self) -> None:
        self.stopped = True
        self._board.clock.interrupt()

    def _end_run(self) -> None:
        screen = self._board.screen
        self._leave_direct_line()
        self.running = self.mid_statement = False
        screen.cursor_shown = 0
        if screen.cursor < 0:
            screen.cursor += screen.width

    def _report(self, error: BasicError) -> None:
        runtime = self._runtime
        address = error.address or self._blamed
        line = runtime.program.line_at(address)
        self.failure = Failure(
            error.error.value, line.number if line else None, address, error.value
        )
        runtime.say(str(self.failure).encode())
        if line:
            runtime.stopped_in = line.number
            runtime.say(listed(line))
        if not runtime.quiet:
            self._board.sound.beep()
        self._board.keyboard.clear()
        if self.probe and self.probe.failed():
            self._stop()
