"""Finds a program's main loop and times its laps, all on the emulated clock."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from ...basic.keywords import Does, keywords_that
from ...basic.outline import THE_END, Outline
from ...basic.probe import Probe, together
from ...basic.site import Site
from ...board.clock import SECOND, instants
from ...machine import Machine
from ..comparing import Sight, Witness

Progress = Callable[[float], None]  # given the emulated seconds so far

_ENOUGH_STATEMENTS = 150_000  # watching each one is slow
_ENOUGH_LAPS = 200
_COMPILED_CALL = 3000  # a GOTO USR of `ichigo compile` does the work of this many statements
_STATEMENTS_OF_A_WAIT = 60
_PROGRESS_EVERY = 10 * SECOND


class _Observer(Probe):
    def __init__(self, tell: Callable[[Site, int], bool]) -> None:
        self._tell = tell

    def after(self, site: Site, next_address: int) -> bool:
        return self._tell(site, next_address)


def _watch(
    machine: Machine,
    observer: Callable[[Site, int], bool],
    seconds: float,
    progress: Progress,
    witness: Witness | None = None,
) -> None:
    """Show the observer each statement until it returns True, time is up or the run is over."""
    look, probe, finished = machine.look, together(_Observer(observer), witness), False
    until = look.now + instants(seconds)
    while not finished and look.now < until:
        piece = min(until, look.now + _PROGRESS_EVERY)
        finished = machine.history.run(piece, probe=probe) or bool(machine.waiting_for)
        progress(machine.seconds)


@dataclass
class _Repeats:
    first: int
    last: int
    count: int = 1
    longest_gap: int = 0

    def add(self, time: int) -> None:
        self.longest_gap = max(self.longest_gap, time - self.last)
        self.last, self.count = time, self.count + 1

    def is_going_on(self, now: int) -> bool:
        return now - self.last <= 2 * self.longest_gap

    @property
    def mean_gap(self) -> float:
        return (self.last - self.first) / (self.count - 1)


def _possible_loop_ends(machine: Machine) -> set[int]:
    """Return the address of each statement that may jump backward."""
    outline = Outline(machine.look.program.image, machine.look.table)
    back = {it for it in outline.loops if outline.statement(it).name != "FOR"}
    computed = (at for at, it in outline.statements.items() if it.is_computed_jump)
    return back | {it for it in computed if outline.statement(it).does(Does.DEPART)}


class MainLoopFinder(Probe):
    """Watches a run to find its main loop, and stops the run when it is sure.

    Of the loops still going, the main one has the longest lap. A FOR loop counts only if it is
    outermost and no jump backward stands after its NEXT.
    """

    def __init__(self, machine: Machine, enough_statements: int) -> None:
        self._look, self._statements_left = machine.look, enough_statements
        self._ends = _possible_loop_ends(machine)
        self._last_end = max(self._ends, default=0)
        self._taken: Counter[int] = Counter()
        self._loops: dict[int, _Repeats] = {}
        self.is_sure = False

    def after(self, site: Site, next_address: int) -> bool:
        look, ends = self._look, self._ends
        is_compiled = site.statement.name == "GOTO" and "USR" in site.statement.words
        self._statements_left -= _COMPILED_CALL if is_compiled else 1
        if not 0 < next_address <= site.address or not look.program.line_at(site.address):
            return False
        outermost_for = site.statement.name == "NEXT" and len(look.loops) == 1
        if site.address not in ends and not (outermost_for and site.address > self._last_end):
            return False
        if next_address in self._loops:
            self._loops[next_address].add(look.processor_time)
        else:
            self._loops[next_address] = _Repeats(look.processor_time, look.processor_time)
        self._taken[site.address] += 1
        all_seen = bool(ends) and all(self._taken[end] > 1 for end in ends)
        self.is_sure = (all_seen or self._statements_left < 0) and self._slowest() == next_address
        return self.is_sure

    def start(self, has_ended: bool = False) -> int | None:
        """Return the address of the main loop's first statement, or None if no loop was found.

        For a run that has ended, the main loop is the one that kept repeating for longest.
        """
        target = self._slowest()
        if has_ended:
            spans = {at: it.last - it.first for at, it in self._loops.items() if it.count > 2}
            target = max(spans, key=spans.__getitem__, default=None)
        found = self._look.program.statement_at(target) if target else None
        return found[0] if found else None

    def _slowest(self) -> int | None:
        loops, now = self._loops, self._look.processor_time
        going = (at for at, it in loops.items() if it.count > 1 and it.is_going_on(now))
        return max(going, key=lambda at: loops[at].mean_gap, default=None)


def is_endless_machine_code(machine: Machine) -> bool:
    """Say whether the program calls USR, and only an error could end it."""
    outline = Outline(machine.look.program.image, machine.look.table)
    statements = outline.statements
    return any("USR" in it.words for it in statements.values()) and not any(
        it.does(Does.END) or it.name == "INPUT" or THE_END in outline.ways_from(address)
        for address, it in statements.items()
    )


def find_main_loop(machine: Machine, seconds: float, progress: Progress) -> int | None:
    """Run for at most that many seconds, and return the main loop's address or None."""
    finder = MainLoopFinder(machine, 4 * _ENOUGH_STATEMENTS)
    _watch(machine, finder.after, seconds, progress)
    return finder.start(has_ended=bool(machine.waiting_for))


def line_waiting_for_a_key(machine: Machine) -> int | None:
    """Run on a little, and return the line that reads the keys if the program only waits."""
    sites: list[Site] = []
    screen = machine.look.display.cells

    def note(site: Site, _: int) -> bool:
        sites.append(site)
        return len(sites) > _STATEMENTS_OF_A_WAIT

    _watch(machine, note, 60, lambda _: None)
    readers = [it for it in sites if {"INKEY", "BTN"} & it.statement.words]
    is_idle = not machine.waiting_for and machine.look.display.cells == screen
    busy = keywords_that(Does.ACT | Does.STACK, but_not=Does.HOLD)
    is_idle &= busy.isdisjoint(it.statement.name for it in sites) and len({*sites}) <= 6
    return machine.look.line_number_at(readers[0].address) if readers and is_idle else None


@dataclass
class Laps:
    """Holds the total time of a number of laps, split by statement."""

    count: int = 0
    # The time in all the laps together, by each statement and its line's number.
    by_statement: Counter[tuple[int, Site]] = field(default_factory=Counter)
    waiting: int = 0  # the part of that time in which WAIT or CLT had nothing to do
    sending: int = 0  # the part that was spent waiting for the serial line
    sights: list[Sight] = field(default_factory=list)  # at each lap's start, or at the run's end

    @property
    def by_line(self) -> Counter[int]:
        """Return the time in all the laps together, by line number."""
        lines = Counter[int]()
        for (number, _), time in self.by_statement.items():
            lines[number] += time
        return lines

    @property
    def mean_seconds(self) -> float:
        return self.seconds_a_lap(self.by_statement.total())

    def seconds_a_lap(self, time: int) -> float:
        """Convert a time summed over all the laps, in the clock's units, to seconds per lap."""
        return time / self.count / SECOND


def time_laps(
    machine: Machine, start: int | None, seconds: float, progress: Progress, count: int = 0
) -> Laps:
    """Run the machine and time its laps, for at most that many emulated seconds.

    A lap lasts from one start of the statement at `start` to the next. With None, the whole run is
    one lap. It stops after `count` laps or, if that is 0, when it has seen enough.
    """
    look, program = machine.look, machine.look.program
    laps, this_lap = Laps(), Laps()
    timing, before, statements = start is None, look.processor_time, 0
    waited = look.waited

    def close_lap() -> None:
        laps.count += 1
        laps.by_statement += this_lap.by_statement
        laps.waiting += this_lap.waiting
        laps.sending += this_lap.sending

    def note(site: Site, _: int) -> bool:
        nonlocal timing, before, waited, statements, this_lap
        statements += 1
        if site.address == start:
            if timing:
                close_lap()
            timing, this_lap = True, Laps()
        if line := program.line_at(site.address):
            this_lap.by_statement[line.number, site] += look.processor_time - before
            this_lap.waiting += look.waited[0] - waited[0]
            this_lap.sending += look.waited[1] - waited[1]
        before, waited = look.processor_time, look.waited
        if count or not laps.count:
            return 0 < count <= laps.count
        return laps.count >= _ENOUGH_LAPS or statements > _ENOUGH_STATEMENTS

    witness = Witness(machine.core.runtime, [start] if start else [], is_strict=False)
    _watch(machine, note, seconds, progress, witness)
    if start is None and machine.waiting_for == "prompt" and not machine.error:
        close_lap()
        witness.end()
    laps.sights = list(witness.sights)
    return laps
