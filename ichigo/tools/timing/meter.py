"""Times a program as it runs: the laps of its main loop, and each line's share."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Generator
from typing import NamedTuple

from ...basic.keywords import Does, keywords_that
from ...basic.probe import Focus, Probe
from ...basic.site import Site
from ...board.clock import SECOND
from ...board.memory import is_direct
from ...machine import Machine
from ..debug.strides import Timer
from .look_ahead import LookAhead, LoopReport

_STARTERS = keywords_that(Does.JUMP | Does.END) - {"CONT"}  # which goes on with the same run
_MOST_LAPS_KEPT = 1_000_000
_QUICK_LAP_SECONDS = 0.1  # counting such laps would keep their loop from being compiled
_FIRST_PATIENCE_SECONDS = 2


def _is_stored(address: int) -> bool:
    return address > 0 and not is_direct(address)


class Reading(NamedTuple):
    """Holds the times of the run and of its laps at one moment."""

    run_seconds: float
    line: int | None = None  # where a lap starts
    laps: int | None = None  # finished; None if they were not all counted
    last_seconds: float | None = None
    this_seconds: float = 0
    expected_seconds: float | None = None


class Meter(Probe):
    """Times the laps and lines of a running program.

    Call `begin_slice` before each stretch of running, and `end_slice` after it.
    """

    def __init__(self, machine: Machine, timer: Timer) -> None:
        self._machine, self._look, self._timer = machine, machine.look, timer
        self.latest_statement = 0
        self._look_ahead: LookAhead | None = None
        self.forget_run()

    def forget_run(self) -> None:
        self._subject = self._look.provenance._replace(saves=0)
        self._spent: Counter[int] = Counter()  # by the statement's address
        self._run: tuple[float, float] | None = None  # its start, and its latest moment
        self._looking: Generator[None, None, LoopReport | None] | None = None
        self._patience, self._looked_at = _FIRST_PATIENCE_SECONDS, 0.0
        self._follow(None)
        self.begin_slice()

    @property
    def is_looking_ahead(self) -> bool:
        return self._looking is not None

    def begin_slice(self, is_flat_out: bool = False) -> None:
        """Prepare to watch a stretch of running. Flat out, very quick laps are not counted."""
        self._address = self._began = self._ended = self._finished = self._unseen = 0
        if self._look.is_mid_statement:  # a call of USR may last many slices
            self._address, self._began = self.latest_statement, self._look.processor_time
        self._is_starting = False
        is_too_quick = is_flat_out and (self._expected or 0) < _QUICK_LAP_SECONDS
        self.focus = Focus(
            addresses=frozenset(() if is_too_quick or not self._start else (self._start,))
        )
        self._has_all_laps &= not (is_too_quick and self._start and self._look.is_running)

    def before(self, site: Site) -> bool:
        self._address = self.latest_statement = site.address
        self._began = self._look.processor_time
        if self._ended:
            self._unseen += self._began - self._ended
        if site.address == self._start:
            seconds = self._began / SECOND
            if self._starts and self._starts[-1] >= seconds:  # we have gone back in time
                del self._starts[bisect_left(self._starts, seconds) :]
            self._starts.append(seconds)
        return False

    def after(self, site: Site, next_address: int) -> bool:
        if is_direct(site.address):
            self._ended = 0
            self._is_starting = site.statement.name in _STARTERS and _is_stored(next_address)
            self._is_starting &= not self._look.loops
            return self._is_starting
        self._finished = self._look.processor_time
        self._ended = self._finished if next_address > 0 else 0
        if self._began and site.statement.name != "INPUT":
            self._spent[site.address] += self._finished - self._began
        return False

    def end_slice(self) -> None:
        """Add the slice to the run's times, and look ahead for the main loop if that is due.

        Compiled code is not seen, so its time goes to the statement at which the slice ended, which
        is a fair sample.
        """
        now = self._machine.seconds
        if self._is_starting or self._subject != self._look.provenance._replace(saves=0):
            self.forget_run()
        elif self._unseen and not is_direct(self._address):
            self._spent[self._address] += self._unseen
        is_working = self._look.is_mid_statement and not self._machine.waiting_for
        if is_working and self._began and _is_stored(self._address):
            self._spent[self._address] += self._look.processor_time - self._began
        is_in_program = self._look.line_number_at(self._look.next_statement) is not None
        if is_in_program or (self._run and _is_stored(self._address)):
            ended = now if is_in_program else max(self._began, self._finished) / SECOND
            self._run = (self._run[0] if self._run else now, ended)
        # To copy a machine in the middle of USR would take as long as that call has run.
        if is_in_program and not self._look.is_mid_statement:
            self._look_ahead_if_due(now)
        if self._looking:
            self._look_a_little(self._looking)
        if len(self._starts) > _MOST_LAPS_KEPT:
            self._forgotten += _MOST_LAPS_KEPT // 2
            del self._starts[: _MOST_LAPS_KEPT // 2]

    def shares(self) -> dict[int, float]:
        """Return each line's fraction of the time spent, by line number."""
        shares: dict[int, float] = {}
        total = self._spent.total()
        for address, spent in self._spent.items():
            if (line := self._look.line_number_at(address)) is not None and total:
                shares[line] = shares.get(line, 0) + spent / total
        return shares

    def reading(self) -> Reading | None:
        """Return the times of the run and its laps as of now, or None before a program has run."""
        if not self._run or (now := min(self._machine.seconds, self._run[1])) < self._run[0]:
            return None
        starts, count = self._starts, bisect_left(self._starts, now + 1e-9)
        if not count:
            return Reading(now - self._run[0])
        last = starts[count - 1] - starts[count - 2] if count > 1 else None
        if not self._has_all_laps and not (self.focus and self.focus.addresses):
            last = self._expected  # the starts that were seen are not neighbours
        return Reading(
            now - self._run[0],
            self._look.line_number_at(self._start),
            self._forgotten + count - 1 if self._has_all_laps else None,
            last,
            now - starts[count - 1],
            last or self._expected,
        )

    def _follow(self, report: LoopReport | None) -> None:
        self._start = report.start if report else None
        times = [time / SECOND for time in report.times] if report else []
        self._expected = times[1] - times[0] if len(times) > 1 else None
        self._has_all_laps, self._forgotten = not report or report.is_whole, 0
        self._starts = array("d", times if self._has_all_laps else ())

    def _look_ahead_if_due(self, now: float) -> None:
        """Start to look for the main loop at first, and again when laps have stopped coming.

        They stop after a game's title screen, for example.
        """
        count = bisect_left(self._starts, now)
        latest = max(self._starts[count - 1] if count else 0, self._looked_at)
        is_overdue = now - latest > max(self._patience, 3 * (self._expected or 0))
        if not self._looking and (not self._looked_at or is_overdue):
            self._patience *= 2 if self._looked_at else 1
            self._look_ahead = self._look_ahead or LookAhead(self._machine, self._timer)
            self._looking, self._looked_at = self._look_ahead.look_ahead(), now

    def _look_a_little(self, looking: Generator[None, None, LoopReport | None]) -> None:
        try:
            next(looking)
        except StopIteration as end:
            self._looking = None
            if end.value and end.value.start != self._start:
                self._follow(end.value)
