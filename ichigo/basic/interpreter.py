"""The machine's life, as one generator: power on, read a line, run it, and report."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ..board.memory import DIRECT_LINE
from . import syntax
from .commands.files import first_line_of, load_slot
from .commands.running import listed, run
from .compiler import CodeCache
from .errors import BasicError, Error
from .program import LONGEST_LINE
from .prompt import read_line
from .runtime import DONE, DONE_QUIETLY, Activity, Restart, Runtime, Wait, stack_fault
from .site import Site

_STACK_USERS = frozenset(("FOR", "NEXT", "GOSUB", "RETURN"))
_LOOP_CLOSERS = frozenset(("NEXT", "GOTO", "CONT"))

Observer = Callable[[Site, int], None]  # given each statement just run, and the next address


class Failure(NamedTuple):
    """A BASIC error, and the line that it was in; None for a direct line."""

    message: str
    line: int | None = None

    def __str__(self) -> str:
        return self.message if self.line is None else f"{self.message} in {self.line}"


class Interpreter:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._board = runtime.board
        self.code = CodeCache(runtime)
        self.running = False
        self.failure: Failure | None = None
        self.observer: Observer | None = None  # while there is one, every statement is stepped
        self.pause_after = 0  # the address of a statement to tell the observer of, and no other
        self._address = DONE

    def life(self, address: int) -> Activity[None]:
        """Run from that address, if any, and then take lines at the prompt for ever."""
        while True:
            try:
                if address > DONE:
                    yield from self.run_from(address)
                address = self.enter((yield from read_line(self._board)))
            except Restart as restart:
                self._runtime.before_discard()
                address = self.power_on(restart.run_slot_0)

    def power_on(self, run_slot_0: bool = False) -> int:
        """Returns the address to run from, if slot 0 starts by itself."""
        runtime, board = self._runtime, self._board
        board.power_on()
        runtime.power_on()
        started = board.clock.now
        address = DONE
        first_line = first_line_of(runtime, 0)
        if first_line and (run_slot_0 or board.pins.button or first_line.startswith(b"@ARUN")):
            with suppress(BasicError):  # it was readable a moment ago; the host is told why not now
                load_slot(runtime, 0)
                address = run(runtime, DONE)
        if address == DONE:
            board.console.write(b"ichigo: IchigoJam BASIC %s\nOK\n" % board.firmware.name.encode())
        board.clock.move_to(started)
        self.running = address > DONE
        return address

    def enter(self, line: bytes) -> int:
        """Copy a line to where direct commands run from, and return that address."""
        if len(line) > LONGEST_LINE:
            self._report(BasicError(Error.TOO_LONG, DIRECT_LINE))
        elif line and not line.startswith(b"'"):
            self._board.memory.write(DIRECT_LINE, (line + b"\0")[:LONGEST_LINE])
            return DIRECT_LINE
        return DONE

    def run_from(self, address: int) -> Activity[None]:
        self._runtime.clear_stacks()
        self.code.begin_run()
        self.running, self.failure = True, None
        try:
            ending = yield from self._statements(address)
        except BasicError as error:
            self._end_run()
            self._report(error)
        else:
            self._end_run()
            if ending != DONE_QUIETLY:
                self._runtime.say(b"OK")

    def _statements(self, address: int) -> Activity[int]:
        clock, keyboard, code = self._board.clock, self._board.keyboard, self.code
        steps, loops, calls = code.steps, self._runtime.loops, self._runtime.calls
        self._address = address
        while True:
            if clock.left <= 0:
                yield Wait.TIME
            if address <= DONE:
                return address
            if not (step := steps.get(address) or code.step_at(address)):
                return DONE
            site, name, action, waits, computed = step
            self._address = site.address
            if name in _STACK_USERS:
                if error := stack_fault(name, len(loops), len(calls)):
                    raise BasicError(error)
                if name == "NEXT":
                    _, _, action, waits, _ = code.repeat_of(site)
            address = (yield from action()) if waits else action()
            if computed:
                code.saw_jump(site, address)
            if keyboard.escape:
                clock.interrupt()
            if self.observer and self.pause_after in (0, site.address) and name != syntax.EDIT:
                self.observer(site, address)
            elif name in _LOOP_CLOSERS and DONE < address <= site.address:
                address = code.run_loop(address)
            if address > DONE:
                self._address = address

    def _end_run(self) -> None:
        screen = self._board.screen
        self.running = self._board.keyboard.escape = False
        screen.cursor_shown = 0
        if screen.cursor < 0:
            screen.cursor += screen.width

    def _report(self, error: BasicError) -> None:
        runtime = self._runtime
        line = runtime.program.line_at(error.address or self._address)
        self.failure = Failure(error.error.value, line.number if line else None)
        runtime.say(str(self.failure).encode())
        if line:
            runtime.stopped_in = line.number
            runtime.say(listed(line))
        self._board.sound.beep()
        self._board.keyboard.clear()
