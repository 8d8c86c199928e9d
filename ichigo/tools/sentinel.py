"""The probe that notices breakpoints and watches."""

from collections.abc import Mapping
from typing import NamedTuple

from ..basic.commands import Span
from ..basic.condition import Condition
from ..basic.probe import Focus, Probe
from ..basic.site import Site
from ..machine import Machine
from ..machine.record import Moment

BREAKPOINT, WATCH, ERROR = "breakpoint", "watch", "error"


class Hit(NamedTuple):
    reason: str
    line: int | None
    moment: Moment


class Sentinel(Probe):
    def __init__(
        self,
        machine: Machine,
        breakpoints: Mapping[int, Condition | None],
        watched: tuple[Span, ...],
        stops: bool = True,
    ) -> None:
        self._machine, self._look = machine, machine.look
        self._breakpoints, self._watched, self._stops = dict(breakpoints), watched, stops
        self._lines = frozenset(breakpoints)
        self.focus = Focus(self._lines, memory=watched)
        self._values = self._read()
        self._line = self._look.line_number_at(self._look.next_statement)
        self.seen: tuple[str, int | None] | None = None  # a reason and a time not to stop for again
        self.notes_errors = True
        self.hit: Hit | None = None  # the latest

    def before(self, site: Site) -> bool:
        look = self._look
        if self._watched:  # keys and pokes change memory too, and are no statement's doing
            self._values, self._line = self._read(), look.line_number_at(site.address)
        if self._lines and (numbers := look.program.starts_of(self._lines).get(site.address)):
            conditions = (self._breakpoints[number] for number in numbers)
            if any(it is None or it.holds_at(site.address) for it in conditions):
                return self._note(BREAKPOINT, look.line_number_at(site.address))
        return False

    def after(self, site: Site, next_address: int) -> bool:
        if self._watched and (values := self._read()) != self._values:
            self._values = values
            return self._note(WATCH, self._line)
        return False

    def failed(self) -> bool:
        failure = self._look.failure
        return self.notes_errors and self._note(ERROR, failure.line if failure else None)

    def _read(self) -> list[bytes]:
        return [self._machine.peek(first, last + 1 - first) for first, last in self._watched]

    def _note(self, reason: str, line: int | None) -> bool:
        if (reason, self._look.processor_time) == self.seen:
            return False
        events = self._machine.history.moment.events
        self.hit = Hit(
            reason, line, Moment(self._look.processor_time, events, reason == BREAKPOINT)
        )
        return self._stops
