"""Hands the interpreter time in slices, in such a way that the slicing changes nothing.

A statement starts only before the slice's end, but always finishes. So the processor may be a
little ahead of `now`, the time that the outside world sees; in a WAIT it is far ahead.
"""

from collections.abc import Callable

from ..board.clock import FRAME, LARGEST_GRANT_CYCLES, NEVER
from .errors import BasicError, Error
from .interpreter import Interpreter, Observer
from .runtime import DONE, Runtime, Wait
from .site import Site

_HURRIED_GRANT_CYCLES = 50_000_000


class Scheduler:
    def __init__(self, runtime: Runtime) -> None:
        self._board = runtime.board
        self.interpreter = Interpreter(runtime)
        self.now = 0
        self.waiting = Wait.TIME
        self._stopping = False
        self.restart(self.interpreter.power_on())

    def restart(self, address: int = DONE) -> None:
        """Abandon whatever is running, and run from that address or else wait at the prompt."""
        self._board.clock.cut_wait_short(self.now)
        self._board.clock.interrupt()
        self._life = self.interpreter.life(address)
        next(self._life)  # with no time to use it stops at once, ready to be resumed or broken
        self.interpreter.running = address > DONE
        self._board.keyboard.escape = False
        self.waiting = Wait.TIME if address > DONE else Wait.PROMPT

    def enter(self, line: bytes) -> None:
        """Take a line as if typed at the prompt, whatever else is on the screen."""
        for code in line + b"\n":
            self._board.editor.put(code)
        self.restart(self.interpreter.enter(line))

    def run(
        self, until: int = NEVER, idle: bool = False, must_stop: Callable[[], bool] | None = None
    ) -> None:
        """Stop at that time, or sooner when keys run out, unless told to idle.

        `must_stop` is asked every few milliseconds, so that a view can go on answering keys.
        """
        most_cycles = _HURRIED_GRANT_CYCLES if must_stop else LARGEST_GRANT_CYCLES
        clock, sound, serial = self._board.clock, self._board.sound, self._board.serial
        self._stopping = False
        while not self._stopping:
            breaking = self._notices_escape()
            if breaking:
                clock.cut_wait_short(self.now)
            now = clock.now
            if now >= until:
                break
            self.now = now
            sound.catch_up(now)
            clock.grant(min(until, sound.next_change), most_cycles)
            self.waiting = (
                self._life.throw(BasicError(Error.BREAK)) if breaking else next(self._life)
            )
            serial.drop_oldest()
            if self.waiting is not Wait.TIME:
                if idle:
                    self._idle(until)
                break
            if must_stop and must_stop():
                until = min(until, clock.now)
        self.now = min(clock.now, until)
        sound.catch_up(self.now)

    def observe(self, observer: Observer, until: int = NEVER, only: int = 0) -> None:
        """`run`, telling the observer of every statement, or only of the one at that address."""
        interpreter = self.interpreter
        interpreter.observer, interpreter.pause_after = observer, only
        interpreter.code.avoid(only)
        try:
            self.run(until)
        finally:
            interpreter.observer = None

    def step(self, count: int, until: int = NEVER, only: int = 0) -> int:
        """Returns how many of the statements were left undone."""

        def count_down(_site: Site, _address: int) -> None:
            nonlocal count
            count -= 1
            if not count:
                self.stop()

        if count > 0:
            self.observe(count_down, until, only)
        return count

    def stop(self) -> None:
        """For an observer: end the slice after this statement."""
        self._stopping = True
        self._board.clock.interrupt()

    def _notices_escape(self) -> bool:
        asleep = self.waiting is Wait.BUTTON
        return self._board.keyboard.escape and self.interpreter.running and not asleep

    def _idle(self, until: int) -> None:
        clock = self._board.clock
        if self.waiting is Wait.PROMPT:
            for _ in range(until // FRAME - clock.now // FRAME):
                self._board.random.draw()
        clock.move_to(max(clock.now, until))
