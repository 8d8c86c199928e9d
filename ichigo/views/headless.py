"""Runs a program flat out, with nobody watching."""

import math
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..files.transcript import Transcript
from ..host.port import Cable, Host
from ..machine import Machine, instants
from ..session.media.outputs import Outputs
from ..session.media.recording import FRAME_SECONDS
from ..session.wire import take_from_wire
from ..tools.debug.stops import BREAKPOINT
from ..tools.debug.strides import Strides

if TYPE_CHECKING:
    from ..tools.debug.debugger import Debugger, Stop
    from ..tools.debug.trace import Trace

DEFAULT_SECONDS = 600
_STREAMING_SECONDS = 0.25  # too short to print more than the serial port keeps
_PLAIN_SECONDS, _WIRED_SECONDS = 60, 0.02


class Headless:
    def __init__(self, machine: Machine, host: Host, outputs: Outputs, film_speed: float) -> None:
        self._machine, self._look, self._host, self._outputs = machine, machine.look, host, outputs
        self._film_speed = 1 if math.isinf(film_speed) else film_speed
        self._strides = Strides(host.seconds, _PLAIN_SECONDS)
        self._transcript = Transcript()
        self.stream: Callable[[str], None] | None = None
        self.debugger: Debugger | None = None
        self.trace: Trace | None = None
        self.until = 0
        self._between: Callable[[], None] | None = None

    def keep_pace_with(self, wire: Cable, tell: Callable[[str], None]) -> None:
        """What is on a real port lives in real time, and may answer an INPUT."""
        started = self._host.seconds() - self._machine.seconds / self._film_speed

        def between() -> None:
            due = started + self._machine.seconds / self._film_speed
            time.sleep(max(due - self._host.seconds(), 0))
            take_from_wire(wire, self._machine, tell)

        self._between = between

    def run(self, seconds: float) -> "Stop | None":
        """Until it ends, waits for a key or reaches a breakpoint, or the emulated time is up."""
        piece = _STREAMING_SECONDS if self.stream or self._outputs.tape else _PLAIN_SECONDS
        piece = min(piece, FRAME_SECONDS * self._film_speed) if self._outputs.film else piece
        piece = _WIRED_SECONDS if self._between else piece
        self.until, step = self._look.now + instants(seconds), max(instants(piece), 1)
        stop = self._advance(self._look.now + step)
        while not stop and not self._has_ended() and self._may_go_on():
            stop = self._advance(self._look.now + step, idle=self._between is not None)
        # A tune outlasts its program.
        while self._outputs.tape and not stop and self._may_go_on():
            if (change := self._look.sound_changes_at) is None:
                break
            self._advance(max(min(self._look.now + step, change), self._look.now + 1), idle=True)
        return stop

    def _has_ended(self) -> bool:
        waiting_for = self._machine.waiting_for
        may_get_keys = self._look.is_busy or (self._between and waiting_for == "input")
        return bool(waiting_for and not may_get_keys)

    def _may_go_on(self) -> bool:
        return self._look.now < self.until and not self._host.is_leaving()

    def _advance(self, until: int, idle: bool = False) -> "Stop | None":
        machine, before, stop = self._machine, self._machine.seconds, None
        self._strides.begin(self._look.now)
        if self.debugger:
            stop = self.debugger.run_until(
                min(until, self.until), idle, self.trace, self._govern, False
            )
        else:
            machine.history.run(min(until, self.until), idle, self.trace, self._govern)
        self._outputs.capture((machine.seconds - before) / self._film_speed)
        self.flush()
        if self._between:
            self._between()
        return stop if stop and stop.reason == BREAKPOINT else None

    def flush(self) -> None:
        if self.stream and (text := self._transcript.text(self._machine.read_serial())):
            self.stream(text)

    def _govern(self, now: int) -> int:
        return 0 if self._host.is_leaving() else self._strides.next(now)
