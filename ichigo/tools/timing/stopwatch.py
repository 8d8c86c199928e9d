"""Measures a program for `ichigo timing`: on each firmware's clock, and on the host's."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ...basic.errors import Error
from ...basic.program import Program
from ...board.clock import instants
from ...board.codes import NAMED_KEYS
from ...board.firmware import FIRMWARES, THUMB
from ...files.characters import shown
from ...machine import Machine
from ..comparing import Sight
from ..debug.strides import Strides, Timer
from .laps import (
    Laps,
    Progress,
    find_main_loop,
    is_endless_machine_code,
    line_waiting_for_a_key,
    time_laps,
)

KEY_ADVICE = "--keys or --hold gives it one"
_QUIET_SECONDS = 3  # of the host's, before progress is shown
_HOST_SAMPLE_SECONDS = 0.25


class GaveUp(Exception):
    """Says why a program could not be timed."""

    def __init__(self, reason: str, at_input: bool = False, in_usr: bool = False) -> None:
        super().__init__(f"gave up: {reason}")
        self.reason, self.at_input, self.in_usr = reason, at_input, in_usr


class NoSuchLap(ValueError):
    """Says that the line named as a lap's start is missing, or has nothing to run."""


@dataclass
class LineTime:
    """Holds the seconds that a line or a statement takes in one lap, and its share of the lap."""

    line: int
    share: float
    seconds: float
    text: str


@dataclass
class Timing:
    """Holds the times of a program's lap, or of its whole run, by firmware and by line."""

    lap_line: int | None  # None for a program timed whole
    laps: int
    seconds: dict[str, float]  # a lap, on each firmware that can run it
    host_seconds: float
    firmware: str  # of the lines' times
    lines: list[LineTime]
    statements: list[LineTime]  # those of the slowest line, in order
    waiting_seconds: dict[str, float]  # the part of `seconds` that waits for frames or scan lines
    serial_seconds: dict[str, float]  # the part that waits for the serial line
    uart_0_seconds: float  # a lap on `firmware`, if nothing were sent
    not_timed: dict[str, str]  # why, for each other firmware

    @property
    def waits(self) -> dict[str, dict[str, float]]:
        return {"waiting": self.waiting_seconds, "serial line": self.serial_seconds}


@dataclass
class Lap:
    """Holds a loop's first line, the count of laps that were timed, and their mean time."""

    line: int
    laps: int
    seconds: float


def _statements_in(number: int, laps: Laps, program: Program) -> list[LineTime]:
    """Split a line's time among its statements. Their shares are of the whole lap."""
    times, texts = Counter[int](), {}
    for (line, site), time in laps.by_statement.items():
        if line == number:
            times[site.address] += time
            texts[site.address] = shown(program.text_at(site.address)[: site.statement.length])
    total = laps.by_statement.total()
    return [
        LineTime(number, time / total, laps.seconds_a_lap(time), texts[address].rstrip())
        for address, time in sorted(times.items())
    ]


class Stopwatch:
    """Times one program, starting it on a fresh machine for each measurement."""

    def __init__(
        self,
        loaded: Callable[[str], Machine],
        firmware: str,
        limit_seconds: float,
        timer: Timer,
        tell: Callable[[str], None],
    ) -> None:
        """Take `loaded`, which makes a machine with a given firmware that holds the program.

        `timer` reads the host's clock, and `tell` is given messages about progress.
        """
        self._loaded, self._firmware, self._limit = loaded, firmware, limit_seconds
        self._timer, self._tell = timer, tell
        self._next_progress = timer() + _QUIET_SECONDS

    def measure(self, lap_line: int | None) -> tuple[Timing, list[Sight]]:
        """Return the times, and what was seen at each lap's start or at the end of a whole run.

        If the firmware cannot run the program's machine code, the first that can takes its place.
        """
        failures: dict[str, GaveUp] = {}
        for firmware in dict.fromkeys((self._firmware, *FIRMWARES)):
            self._firmware = firmware
            try:
                return self._measure(lap_line, {it: why.reason for it, why in failures.items()})
            except GaveUp as failure:
                failures[firmware] = failure
                if not failure.in_usr:
                    break
        raise next(iter(failures.values()))

    def _measure(self, lap_line: int | None, failed: dict[str, str]) -> tuple[Timing, list[Sight]]:
        program = self._started(self._firmware).look.program
        if lap_line is not None:
            start = next(iter(program.starts_of(frozenset((lap_line,)))), None)
            if start is None:
                raise NoSuchLap(f"the program has no line {lap_line} that runs")
        else:
            start = self._main_loop()
        laps = {self._firmware: self._laps(self._firmware, start, 0)}
        count = laps[self._firmware].count
        for firmware in (it for it in FIRMWARES if it not in (*laps, *failed)):
            try:
                laps[firmware] = self._laps(firmware, start, count)
            except GaveUp as failure:
                failed[firmware] = failure.reason
        laps, own = {it: laps[it] for it in FIRMWARES if it in laps}, laps[self._firmware]
        texts, total = {it.number: shown(it.text) for it in program.lines}, own.by_line.total()
        lines = [
            LineTime(number, spent / total, own.seconds_a_lap(spent), texts.get(number, ""))
            for number, spent in own.by_line.most_common()
        ]
        return Timing(
            line.number if (line := program.line_at(start or 0)) else None,
            count,
            {name: it.mean_seconds for name, it in laps.items()},
            self._host_seconds(own.mean_seconds, whole=start is None),
            self._firmware,
            lines,
            _statements_in(lines[0].line, own, program) if lines else [],
            {name: it.seconds_a_lap(it.waiting) for name, it in laps.items()},
            {name: it.seconds_a_lap(it.sending) for name, it in laps.items()},
            self._seconds_unsent(start, own),
            failed,
        ), own.sights

    def _seconds_unsent(self, start: int | None, laps: Laps) -> float:
        """Time the laps again after UART 0, since a WAIT may take up what that saves."""
        if laps.sending:
            with suppress(GaveUp):
                laps = self._laps(self._firmware, start, laps.count, b"UART0:")
        # A program that sets UART for itself has still sent.
        return laps.mean_seconds - (0 if laps.waiting else laps.seconds_a_lap(laps.sending))

    def lap_before_the_end(self) -> Lap | None:
        """Time the busiest loop of a program that ends, as a game does when its player dies."""
        machine, progress = self._started(self._firmware), self._progress("timing its laps")
        if (start := find_main_loop(machine, self._limit, progress)) is None:
            return None
        laps = time_laps(self._started(self._firmware), start, self._limit, progress)
        line = machine.look.line_number_at(start)
        return Lap(line, laps.count, laps.mean_seconds) if line and laps.count else None

    def waits_at(self, timing: Timing) -> int | None:
        """Return the line, if the lap that was timed only waits for a key."""
        if timing.lap_line is None or not re.search("INKEY|BTN", str(timing.lines), re.IGNORECASE):
            return None
        machine = self._started(self._firmware)
        find_main_loop(machine, self._limit, lambda _: None)
        line = line_waiting_for_a_key(machine)
        return line if any(it.line == line for it in timing.lines) else None

    def _started(self, firmware: str, first: bytes = b"") -> Machine:
        machine = self._loaded(firmware)
        machine.type(NAMED_KEYS["F5"].replace(b"RUN", first + b"RUN"))
        return machine

    def _main_loop(self) -> int | None:
        """Return the address at which the main loop starts, or None for a program that ends."""
        machine, progress = self._started(self._firmware), self._progress("running it")
        strides = Strides(self._timer, self._limit)

        def govern(now: int) -> int:
            progress(machine.seconds)
            return max(strides.next(now), 1)

        # Machine code runs a thousand times slower here than BASIC does, so no end is waited for.
        limit = 0 if is_endless_machine_code(machine) else self._limit
        machine.history.run(instants(limit), governor=govern)
        if limit and machine.waiting_for == "prompt" and not machine.error:
            return None
        if limit and machine.waiting_for:
            raise self._reason(machine, "")
        machine = self._started(self._firmware)
        start = find_main_loop(machine, self._limit, self._progress("finding the main loop"))
        if start is None or machine.waiting_for:
            raise self._reason(machine, "it neither ended nor repeated a main loop")
        return start

    def _laps(self, firmware: str, start: int | None, count: int, first: bytes = b"") -> Laps:
        slowness = FIRMWARES[self._firmware].basic_rate.lit / FIRMWARES[firmware].basic_rate.lit
        machine, limit = self._started(firmware, first), self._limit * max(1.01 * slowness, 1)
        laps = time_laps(machine, start, limit, self._progress(f"timing {firmware}"), count)
        if not laps.count:
            why = "it did not end" if start is None else "no lap was completed"
            raise self._reason(machine, why)
        return laps

    def _host_seconds(self, lap_seconds: float, whole: bool) -> float:
        """Return the host's time for as much emulated time as a lap takes."""
        machine, started = self._started(self._firmware), self._timer()
        deadline = started + _HOST_SAMPLE_SECONDS
        while not machine.waiting_for or not machine.seconds:
            machine.run(seconds=max(machine.seconds / 2, lap_seconds, 1))
            if not whole and self._timer() > deadline:
                break
        return (self._timer() - started) * (1 if whole else lap_seconds / machine.seconds)

    def _reason(self, machine: Machine, otherwise: str) -> GaveUp:
        if machine.waiting_for == "input":
            return GaveUp("the program waits at INPUT for a person to type", at_input=True)
        if machine.waiting_for == "button":
            return GaveUp("the program goes to SLEEP")
        if (failure := machine.look.failure) and failure.message == Error.SEGMENTATION_FAULT.value:
            processor = machine.look.firmware.processor
            why = f"{failure}: its machine code does not run on this firmware's {processor}"
            # Most code is Thumb, and what a RISC-V makes of that explains nothing.
            notes = machine.read_notes() if processor == THUMB else []
            return GaveUp("; ".join([why, *notes]), in_usr=True)
        if machine.waiting_for:
            return GaveUp(machine.error or f"the program ended, and {otherwise}")
        if line := line_waiting_for_a_key(machine):
            return GaveUp(f"the program waits for a key at line {line}; {KEY_ADVICE}")
        return GaveUp(
            f"{otherwise} in {self._limit:g} s of emulated time; "
            "give more --seconds, or name a lap's first line with --lap"
        )

    def _progress(self, doing: str) -> Progress:
        def show(seconds: float) -> None:
            if self._timer() > self._next_progress:
                self._next_progress = self._timer() + _QUIET_SECONDS
                self._tell(f"{doing}: {seconds:.0f} s of emulated time so far")

        return show
