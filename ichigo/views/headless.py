"""Runs a program flat out, with nobody watching."""

import math
from collections.abc import Callable

from ..files.transcript import Transcript
from ..host.port import Host
from ..machine import Machine, instants
from ..session.outputs import Outputs
from ..session.recording import FRAME_SECONDS
from ..tools.debugger import Debugger, Stop
from ..tools.sentinel import BREAKPOINT
from ..tools.strides import Strides
from ..tools.trace import Trace

DEFAULT_SECONDS = 600
_STREAMING_SECONDS = 0.25  # too short to print more than the serial port keeps
_PLAIN_SECONDS = 60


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

    def run(self, seconds: float) -> Stop | None:
        """Until it ends, waits for a key or reaches a breakpoint, or the emulated time is up."""
        piece = _STREAMING_SECONDS if self.stream or self._outputs.tape else _PLAIN_SECONDS
        piece = min(piece, FRAME_SECONDS * self._film_speed) if self._outputs.film else piece
        self.until, step = self._look.now + instants(seconds), max(instants(piece), 1)
        stop = self._advance(self._look.now + step)
        while not stop and not self._machine.waiting_for and self._may_go_on():
            stop = self._advance(self._look.now + step)
        # A tune outlasts its program.
        while self._outputs.tape and not stop and self._may_go_on():
            if (change := self._look.sound_changes_at) is None:
                break
            self._advance(max(min(self._look.now + step, change), self._look.now + 1), idle=True)
        return stop

    def _may_go_on(self) -> bool:
        return self._look.now < self.until and not self._host.is_leaving()

    def _advance(self, until: int, idle: bool = False) -> Stop | None:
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
        return stop if stop and stop.reason == BREAKPOINT else None

    def flush(self) -> None:
        if self.stream and (text := self._transcript.text(self._machine.read_serial())):
            self.stream(text)

    def _govern(self, now: int) -> int:
        return 0 if self._host.is_leaving() else self._strides.next(now)
