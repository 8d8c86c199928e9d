"""The probe that notices breakpoints and watches."""

from collections.abc import Mapping
from typing import NamedTuple

from ...basic.commands import Span
from ...basic.condition import Condition
from ...basic.probe import Focus, Probe
from ...basic.renumber import LineName, Numbering
from ...basic.site import Site
from ...machine import Machine
from ...machine.record import Moment

BREAKPOINT, WATCH, ERROR = "breakpoint", "watch", "error"

Changes = tuple[tuple[Span, bytes, bytes], ...]  # what is watched, before and after


class Hit(NamedTuple):
    """A breakpoint, a watch or an error that a run has met."""

    reason: str
    line: int | None
    moment: Moment
    changes: Changes = ()
    address: int | None = None  # of the statement that changed that


class StopFinder(Probe):
    """Notes each breakpoint, watch and error in `hit`, and stops the run there if `stops`."""

    def __init__(
        self,
        machine: Machine,
        breakpoints: Mapping[LineName, Condition | None],
        watched: tuple[Span, ...],
        stops: bool = True,
    ) -> None:
        self._machine, self._look = machine, machine.look
        self._breakpoints = breakpoints  # a NEW may clear them in the middle of a run
        self._watched = watched
        self._stops = stops
        self._find_lines(self._look.numbering)
        self._values = self._read()
        self._line = self._look.line_number_at(self._look.next_statement)
        self.seen: tuple[str, int | None] | None = None  # a reason and a time not to stop for again
        self.notes_errors = True
        self.hit: Hit | None = None  # the latest

    def before(self, site: Site) -> bool:
        look = self._look
        if self._breakpoints and look.numbering is not self._numbering:
            self._find_lines(look.numbering)
        if self._watched:  # keys and pokes change memory too, and are no statement's doing
            self._values, self._line = self._read(), look.line_number_at(site.address)
        if self._lines and (numbers := look.program.starts_of(self._lines).get(site.address)):
            names = self._breakpoints.keys() & map(look.numbering.name_of, numbers)
            conditions = (self._breakpoints[name] for name in names)
            if any(it is None or it.holds_at(site.address) for it in conditions):
                return self._note(BREAKPOINT, look.line_number_at(site.address))
        return False

    def after(self, site: Site, next_address: int) -> bool:
        if self._watched and (values := self._read()) != self._values:
            both = zip(self._watched, self._values, values, strict=True)
            self._values = values
            changes = tuple(it for it in both if it[1] != it[2])
            return self._note(WATCH, self._line, changes, site.address)
        return False

    def failed(self) -> bool:
        failure = self._look.failure
        return self.notes_errors and self._note(ERROR, failure.line if failure else None)

    def _find_lines(self, numbering: Numbering) -> None:
        self._numbering = numbering
        self._lines = frozenset(filter(None, map(numbering.number_of, self._breakpoints)))
        self.focus = Focus(self._lines, memory=self._watched)

    def _read(self) -> list[bytes]:
        return [self._machine.peek(first, last + 1 - first) for first, last in self._watched]

    def _note(
        self, reason: str, line: int | None, changes: Changes = (), address: int | None = None
    ) -> bool:
        if (reason, self._look.processor_time) == self.seen:
            return False
        events = self._machine.history.moment.events
        moment = Moment(self._look.processor_time, events, reason == BREAKPOINT)
        self.hit = Hit(reason, line, moment, changes, address)
        return self._stops
