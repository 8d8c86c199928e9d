"""The machine that a session runs, with the tools that watch it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from inspect import GEN_RUNNING, getgeneratorstate

from ..board import codes
from ..host.port import Host
from ..machine import Happening, Machine
from ..tools.debug.debugger import Debugger, Stop
from ..tools.debug.rewind import Job
from ..tools.debug.strides import Strides
from ..tools.timing.meter import Meter
from ..wording import tr
from .media.outputs import Outputs
from .notes import Notes
from .pacing import FRAME_SECONDS, Pacer
from .settings import FLAT_OUT, Settings

_JOB_SLICE_SECONDS = 0.008  # a frame may hold two: one as the job begins, and its own
_IDLE_SLICE_SECONDS = 0.002
_LONGEST_JOB_STRIDE_SECONDS = 0.1
_WIRED_PINS = ("IN1", "IN2", "IN3", "IN4", "OUT1", "OUT2", "OUT3", "OUT4", "OUT5", "OUT6")


@dataclass
class Work:
    """A job under way. The machine is paused meanwhile, and only the job moves it."""

    job: Job[None]
    words: str
    takes_keys: bool
    resumes: bool = False  # the machine, if it is cancelled
    done: float | None = None  # the share, if that is known
    is_busy: bool = True  # or else it only waits, for a person or for a board


class Runner:
    """Starts, stops and restarts the session's machine, and runs any job on it.

    A restart replaces `machine`, `debugger` and `meter`, so keep no hold of those.
    """

    def __init__(self, machine: Machine, host: Host, settings: Settings, notes: Notes) -> None:
        self._host = host
        self._notes = notes
        self.pacer = Pacer(host.seconds, settings.speed, settings.seconds)
        self.outputs = Outputs(machine, host, settings, notes.warn)
        self.work: Work | None = None
        self._strides = Strides(host.seconds, _LONGEST_JOB_STRIDE_SECONDS)
        self.governor = self._strides.next  # what a job runs a machine under
        self._listeners: list[Callable[[Happening], None]] = []
        machine.attached.gate.never_waits = settings.speed != FLAT_OUT
        self._take(machine)

    @property
    def missed(self) -> tuple[str, ...]:
        """The devices that the program has tried to use, and that are not attached."""
        return self.machine.attached.missing.names

    def listen(self, listener: Callable[[Happening], None]) -> None:
        """Tell the listener what happens to this machine, and to any that replaces it."""
        self._listeners.append(listener)
        self.machine.listen(listener)

    def restart(self, firmware: str | None = None, devices: Iterable[str] | None = None) -> None:
        """Change to another board. The program, breakpoints and what sensors measure stay."""
        old, debugger = self.machine, self.debugger
        self.resume()
        with self.outputs.skipping():
            self._take(old.twin(firmware, devices))
        for name, device in self.machine.devices.items():
            if name in old.devices:
                device.sense([it.value for it in old.devices[name].card().sliders])
        for name in _WIRED_PINS:
            if (level := old.pins[name].wired) is not None:
                self.machine.pins.set_analogue(name, level)
        self.debugger.watched = debugger.watched
        for line, condition in debugger.breakpoints.items():
            with suppress(ValueError):  # its line has been deleted
                self.debugger.break_at(line, condition or None)
        for listener in self._listeners:
            listener(Happening.REBUILT)

    def run(self, first: bytes = b"") -> None:
        """RUN from the top, whatever the machine is doing. `first` is typed before that."""
        machine = self.machine
        self.resume()
        machine.drop_typed_keys()
        is_mid_line = machine.waiting_for == "prompt" and machine.look.text_at_cursor
        if not first:
            machine.enter(b"")
        top = b"" if is_mid_line else bytes([codes.PAGE_UP])  # what was typed stays in sight
        machine.type(first + top + bytes([codes.CLEAR_BELOW]) + b"RUN\n")

    def enter(self, lines: bytes) -> None:
        """Type those lines on a fresh row, whatever the machine is doing."""
        self.resume()
        self.machine.drop_typed_keys()
        if self.machine.waiting_for != "prompt" or self.machine.look.text_at_cursor:
            self.machine.enter(b"")
        self.machine.type(bytes([codes.CLEAR_BELOW]) + lines + b"\n")

    def stop(self) -> None:
        """Press Esc, even if the machine is paused."""
        self.resume()
        self.machine.tap(bytes([codes.ESCAPE]))

    def stop_and_silence(self) -> None:
        """Stop as Esc does, and also end a tune, which the board would play on."""
        self.stop()
        self.machine.silence()

    def resume(self) -> None:
        """Drop any job, and end any pause."""
        self.end_work()
        self.pacer.paused = False

    def toggle_pause(self) -> None:
        self.end_work()
        self.pacer.paused = not self.pacer.paused

    def strike(self, keys: bytes) -> None:
        """Give a person's keys to the machine now, or not at all. Esc always ends something."""
        machine, work = self.machine, self.work
        if keys.endswith(bytes([codes.ESCAPE])):
            (self.cancel_work if work else self.stop)()
        elif not self.pacer.paused or (work and work.takes_keys):
            machine.tap(keys)
        elif work:
            return  # its note is showing, and a stray key must not end it
        elif keys and machine.waiting_for in ("prompt", "input"):
            self.resume()
            machine.tap(keys)
        elif keys:
            text = tr("The program is paused, so it takes no keys.")
            self._notes.tell(text, while_=lambda: self.pacer.paused, logged=False, action="pause")

    def begin_work(
        self, job: Job[None], words: str, takes_keys: bool = False, resumes: bool = False
    ) -> None:
        """Pause the machine for a job, and do a first slice of it at once. Most need no more."""
        self.end_work()
        self.pacer.paused = True
        self.work = Work(job, words, takes_keys, resumes)
        self._work_a_little(self.work)

    def cancel_work(self) -> None:
        """Drop the job, and let the machine run on if the job was begun with `resumes`."""
        if self.work and self.work.resumes:
            self.pacer.paused = False
        self.end_work()

    def end_work(self) -> None:
        """Drop the job, and leave the machine paused if it is."""
        work, self.work = self.work, None
        if work and getgeneratorstate(work.job) != GEN_RUNNING:  # a job may end itself
            work.job.close()

    def tick(self, idle: bool) -> Stop | None:
        """Run one frame of the machine or of the job. Return any breakpoint or watch it met."""
        stop = self.pacer.tick(idle)
        if self.work:
            self._work_a_little(self.work)
        return stop

    def spare_seconds(self, frame_seconds: float = FRAME_SECONDS) -> float:
        """Return how long a view may sleep before the next frame."""
        return 0 if self.work and self.work.is_busy else self.pacer.spare_seconds(frame_seconds)

    def _work_a_little(self, work: Work) -> None:
        began = self._host.seconds()
        self._strides.begin(self.machine.look.now, _JOB_SLICE_SECONDS)
        with self.outputs.skipping():
            self.meter.begin_slice()
            try:
                work.done = next(work.job)
            except StopIteration:
                self.work = None if self.work is work else self.work
            self.meter.end_slice()
        work.is_busy = self._host.seconds() - began > _IDLE_SLICE_SECONDS

    def _take(self, machine: Machine) -> None:
        self.machine = self.outputs.machine = machine
        self.debugger = Debugger(machine, self._host.seconds)
        self.meter = self.debugger.companion = Meter(machine, self._host.seconds)
        self.pacer.drive(machine, self.debugger, self.meter)
        if clock := machine.devices.get("clock"):
            with suppress(ValueError):  # the computer's year is one that the chip lacks
                clock.time = self._host.local_time()
        for listener in self._listeners:
            machine.listen(listener)
