"""Hands the interpreter time in slices, in such a way that the slicing changes nothing.

A statement starts only before the slice's end, but always finishes. So the processor may be a
little ahead of `now`, the time that the outside world sees; in a WAIT it is far ahead.
"""

from collections.abc import Callable
from typing import Any

from ..board.clock import FRAME, LARGEST_GRANT_CYCLES, NEVER
from ..board.component import Component
from .errors import BasicError, Error
from .interpreter import Interpreter
from .probe import Probe
from .runtime import DONE, Runtime, Wait
from .site import Site

# Asked between grants, with the time: how much more may pass before it is asked again? 0 stops.
Governor = Callable[[int], int]

_TIME = Wait.TIME  # quicker to reach than through the class


class Scheduler(Component):
    """It holds the whole machine's state."""

    STATE = ("now", "waiting", "settled")

    def __init__(self, runtime: Runtime) -> None:
        self.runtime, self._board = runtime, runtime.board
        self.interpreter = Interpreter(runtime)
        self._own = [runtime, self.interpreter]  # components besides the board's
        self.interpreter.before_waiting = self._before_waiting
        self.on_last_chance: Callable[[], None] = lambda: None  # to save, before a long statement
        self.now = 0
        self.waiting = Wait.TIME
        self.settled = False  # all that takes no time, such as typing, has been done at `now`
        self.restart(self.interpreter.power_on())

    def save(self) -> Any:
        return [it.save() for it in (*self._board.components, *self._own)], super().save()

    def load(self, state: Any) -> None:
        for component, saved in zip((*self._board.components, *self._own), state[0], strict=True):
            component.load(saved)
        super().load(state[1])
        self._begin_life()

    def restart(self, address: int = DONE) -> None:
        """Abandon whatever is running, and run from that address or else wait at the prompt."""
        self._board.clock.cut_wait_short(self.now)
        self.interpreter.start(DONE)
        self._board.keyboard.end_run()
        self.interpreter.start(address)
        self.waiting = Wait.TIME if address > DONE else Wait.PROMPT
        self._begin_life()

    def move_to(self, address: int) -> None:
        """Go on from there, since the program's text has moved."""
        self.interpreter.move_to(address)
        if not self.interpreter.mid_statement:
            self._begin_life()

    def run(
        self,
        until: int = NEVER,
        idle: bool = False,
        probe: Probe | None = None,
        governor: Governor | None = None,
    ) -> bool:
        """Stop at that time, or sooner when keys run out, unless told to idle.

        Returns whether the probe or the governor stopped it.
        """
        board, clock, interpreter = self._board, self._board.clock, self.interpreter
        keyboard = board.keyboard
        interpreter.probe, interpreter.stopped = probe, False
        until = max(until, self.now)
        is_midway = False  # through work that takes no time: no Moment names such a state
        while True:
            if breaking := keyboard.escape and self._can_break():
                clock.cut_wait_short(self.now)
            due = NEVER
            for component in board.timed:
                due = component.next_change if component.next_change < due else due
            reached = now if (now := clock.now) < until else until
            if due <= reached:
                self._catch_up(due)
                if governor and not (interpreter.stopped or is_midway) and not governor(self.now):
                    return True
                continue
            self.now = reached
            if interpreter.stopped or reached >= until:
                return interpreter.stopped
            deadline = until if until < due else due
            if is_midway:
                deadline = reached + 1
            elif governor:
                if not (stride := governor(reached)):
                    return True
                deadline = min(deadline, reached + stride)
            if keyboard.escape:  # it must be able to cut a WAIT short
                deadline = reached + 1
            self._resume(deadline, breaking)
            is_midway = not (self.settled or interpreter.can_break or clock.now >= deadline)
            if self.settled and self.waiting is not Wait.PROBE:
                if not idle and not board.is_busy:
                    self.now = clock.now
                    return False
                self._idle(min(until, due))

    def settle(self) -> None:
        """Do all that takes no time, up to the start of the next statement."""
        self.interpreter.probe = _Halt()
        while not self.settled and self._board.clock.now == self.now:
            self._resume(self.now + 1, self._board.keyboard.escape and self._can_break())

    def _begin_life(self) -> None:
        self._board.clock.interrupt()
        self._life = self.interpreter.life()
        next(self._life)  # with no time to use it stops at once, ready to be resumed or broken

    def _resume(self, deadline: int, breaking: bool) -> None:
        self._board.clock.grant(deadline, LARGEST_GRANT_CYCLES)
        self.waiting = self._life.throw(BasicError(Error.BREAK)) if breaking else next(self._life)
        self.settled = self.waiting is not _TIME
        self._board.serial.drop_oldest()

    def _before_waiting(self) -> None:
        self.now, self.waiting, self.settled = self._board.clock.now, Wait.PROBE, True
        self.on_last_chance()

    def _catch_up(self, time: int) -> None:
        self.now, self.settled = max(self.now, time), False
        for component in self._board.timed:
            component.catch_up(time)

    def _can_break(self) -> bool:
        return self.interpreter.can_break and self.waiting is not Wait.BUTTON

    def _idle(self, until: int) -> None:
        clock = self._board.clock
        if self.waiting is Wait.PROMPT:
            for _ in range(clock.own_time(until) // FRAME - clock.own_time(clock.now) // FRAME):
                self._board.random.draw()
        clock.move_to(until)


class _Halt(Probe):
    def before(self, site: Site) -> bool:
        return True
