"""Finds moments in a machine's past, by replaying it. The machine is left somewhere on the way."""

from collections.abc import Callable, Generator, Iterator
from typing import TypeVar

from ...basic.probe import Probe
from ...basic.scheduler import Governor
from ...basic.site import Site
from ...board.clock import SECOND, instants
from ...machine import Machine
from ...machine.record import Moment
from ...wording import tr
from .stops import Hit, StopFinder

_Result = TypeVar("_Result")
_Probe = TypeVar("_Probe", bound=Probe)
# Work that yields when its governor's time is up, with the share that is done if it knows that.
Job = Generator[float | None, None, _Result]

_FIRST_LOOK = SECOND // 20
_BLUR = SECOND // 10**9  # a float holds a time no better; a cycle is longer


class _Starts(Probe):
    """Where things stood before each statement: after the one before it, and any input since."""

    def __init__(self, machine: Machine) -> None:
        self._history, self._look = machine.history, machine.look
        self._opened = self._history.moment
        self._ended: int | None = None
        self.moments: list[Moment] = []

    def before(self, site: Site) -> bool:
        history, moment = self._history, self._history.moment_after_last_event()
        if self._ended is not None and self._ended <= self._look.processor_time:  # Esc may cut it
            moment = max(moment, history.moment_at(self._ended))
        if moment >= self._opened and [moment] != self.moments[-1:]:
            self.moments.append(moment)
        return False

    def after(self, site: Site, next_address: int) -> bool:
        self._ended = self._look.processor_time
        return False


def finished(job: Job[_Result]) -> _Result:
    """Run a job to its end, and return its result."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: _Result = end.value
            return result


def going_to(
    machine: Machine, moment: Moment, governor: Governor | None, probe: Probe | None = None
) -> Job[None]:
    """Take the machine to that moment, yielding the share of the way that is done."""
    history = machine.history
    start = history.keyframe_before(moment).moment.time
    while not history.go_to(min(moment, history.end), probe, governor):
        yield (history.moment.time - start) / max(moment.time - start, 1)


def statements_back(
    machine: Machine, end: Moment, count: int, governor: Governor | None = None
) -> Job[Moment | None]:
    """Find the moment that many statements before the end. It is None if fewer are remembered."""
    history, reach = machine.history, _FIRST_LOOK
    while True:
        start = history.moment_at(end.time - reach)
        yield from going_to(machine, start, governor)
        yield from going_to(machine, end, governor, starts := _Starts(machine))
        if len(starts.moments) >= count:
            return starts.moments[-count]
        if start == history.start:
            return None
        if starts.moments:
            end, count = starts.moments[0], count - len(starts.moments)
        reach *= 4


def searching_back(
    machine: Machine, here: Moment, make_probe: Callable[[], _Probe], governor: Governor | None
) -> Iterator[_Probe | float]:
    """Replay from one keyframe to the next, the latest first, and yield each stretch's probe.

    When the governor's time is up, it yields the share that has been searched.
    """
    history, end = machine.history, here
    while end > history.start:
        start = max(history.keyframe_before(end, or_at=False).moment, history.start)
        share = (here.time - end.time) / max(here.time - history.start.time, 1)
        yield from (share for _ in going_to(machine, start, governor))
        probe = make_probe()
        yield from (share for _ in going_to(machine, end, governor, probe))
        yield probe
        end = start


def last_hit(
    machine: Machine,
    here: Moment,
    make_finder: Callable[[], StopFinder],
    governor: Governor | None = None,
) -> Job[Hit | None]:
    """Find the latest breakpoint or watch that was hit before `here`, if there is one."""
    for finder in searching_back(machine, here, make_finder, governor):
        if not isinstance(finder, StopFinder):
            yield finder
        elif finder.hit:
            return finder.hit
    return None


def go_to_seconds(machine: Machine, seconds: float) -> None:
    """Take the machine to that time, or raise ValueError if it is not remembered.

    `Machine.seconds` is rounded, so a time that is nearly a known one is taken for it.
    """
    history = machine.history
    first, last = history.start.time / SECOND, history.end.time / SECOND
    if not first - 1e-9 <= seconds <= last + 1e-9:
        raise ValueError(
            tr(
                "{seconds} s is not remembered, only {first:g} to {last:g} s",
                seconds=seconds,
                first=first,
                last=last,
            )
        )
    time = instants(max(seconds, 0))
    known = [it for it in history.moments_round(time - _BLUR) if abs(it.time - time) <= _BLUR]
    if known:
        history.go_to(history.end if history.end in known else known[0])
        return
    history.go_to(history.moment_at(time - _BLUR))
    statement_end = machine.look.processor_time
    history.go_to(history.moment_at(statement_end if statement_end <= time + _BLUR else time))
