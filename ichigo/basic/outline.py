"""The one reading of where a program goes: its statements, their edges, loops and subroutines.

A statement is known by its address. Comments, labels and ELSE do nothing, and are stepped over.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from ..board.image import Line
from ..board.memory import ARRAY, Memory
from .keywords import Does
from .program import Program
from .reader import Table
from .runtime import LOOP_DEPTH, stack_fault
from .site import Site, site_at
from .syntax import LABEL, Statement

THE_END = 0  # stands for the address of the statement after the last
_IDLE = ("ELSE", "REM", LABEL)

_Node = TypeVar("_Node")


class Place(NamedTuple):
    """Identifies a statement together with the FORs and GOSUBs that are open there."""

    address: int
    loops: tuple[int, ...] = ()  # an address in each open FOR
    calls: tuple[int, ...] = ()  # and of each open GOSUB


def closure(starts: Iterable[_Node], ways_from: Callable[[_Node], Iterable[_Node]]) -> set[_Node]:
    """Return those starts, and all that the ways lead to from them. THE_END is left out."""
    found, waiting = set(), list(starts)
    while waiting:
        if (node := waiting.pop()) != THE_END and node not in found:
            found.add(node)
            waiting += ways_from(node)
    return found


def leading_to(goals: Iterable[_Node], graph: Mapping[_Node, Iterable[object]]) -> set[_Node]:
    """Return those goals, and all from which the graph's ways lead to one of them."""
    sources = defaultdict(list)
    for node, ways in graph.items():
        for way in ways:
            sources[way].append(node)
    return closure(goals, sources.__getitem__)


class Outline:
    """Finds a program's statements, and says which may run after which. It parses on demand."""

    def __init__(self, image: bytes, table: Table) -> None:
        self.image, self.table = image, table
        self._program = Program(Memory(bytes(ARRAY)), len(image))
        self._program.replace(image)
        self.lines = self._program.lines
        self._sites: dict[int, Site] = {}
        self._firsts: dict[int, int] = {}

    def statement_from(self, address: int) -> int:
        """Return the address of the first statement that does something, from there on."""
        passed = []
        while address not in self._firsts:
            passed.append(address)
            site = site_at(self._program, self.table, address)
            if site and site.statement.name in _IDLE:
                address = site.next
            elif site:
                self._firsts[address] = self._sites.setdefault(site.address, site).address
            else:
                self._firsts[address] = THE_END
        self._firsts |= dict.fromkeys(passed, self._firsts[address])
        return self._firsts[address]

    def site(self, address: int) -> Site:
        """Return the site at an address that this outline has already given out."""
        return self._sites[address]

    def statement(self, address: int) -> Statement:
        """Return the statement at an address that this outline has already given out."""
        return self._sites[address].statement

    def line_of(self, address: int) -> Line:
        line = self._program.line_at(address)
        assert line
        return line

    def text_of(self, address: int) -> bytes:
        """Return the text of just the statement at that address."""
        return self._program.text_at(address)[: self.statement(address).length]

    def first_statement_of(self, line: Line) -> int:
        """Return the statement that runs first from that line, which may be a later line's."""
        return self.statement_from(line.start)

    @property
    def start(self) -> int:
        """The statement at which RUN starts, or THE_END."""
        return self.first_statement_of(self.lines[0]) if self.lines else THE_END

    def after(self, address: int) -> int:
        """Return the address of the next statement in the text that does something, or THE_END."""
        return self.statement_from(self.site(address).next)

    def otherwise(self, address: int) -> int:
        """Return where an IF goes when it is false."""
        return self.statement_from(self.site(address).otherwise)

    def target(self, address: int) -> int | None:
        """Return where a jump leads, if that is fixed and the line is there."""
        statement = self.statement(address)
        if not statement.does(Does.JUMP) or statement.is_bad or statement.is_computed_jump:
            return None
        if statement.named_line is None:
            is_run = statement.name == "RUN"
            return self.start if is_run else self.first_statement_of(self.line_of(address))
        found = self._program.find(statement.named_line)
        return self.statement_from(found[0]) if found else None

    def targets(self, address: int) -> list[int]:
        """Return all that a statement may jump to, which for a computed jump is every line."""
        if (target := self.target(address)) is not None:
            return [target]
        return self.firsts if self.statement(address).is_computed_jump else []

    def onward(self, address: int) -> list[int]:
        """Return the statements that may follow one without a jump, or after its GOSUB's return."""
        statement = self.statement(address)
        if statement.is_bad or statement.does(Does.DEPART):
            return []
        return [self.after(address), *([self.otherwise(address)] if statement.name == "IF" else [])]

    def ways_from(self, address: int, enters_calls: bool = True) -> list[int]:
        """Return the statements that may follow one, by a fixed jump or by none."""
        is_passed = not enters_calls and self.statement(address).name == "GOSUB"
        target = None if is_passed else self.target(address)
        return [*self.onward(address), *([] if target is None else [target])]

    def following(self, place: Place) -> list[Place]:
        """Return the places that may follow one. With the stacks, NEXT and RETURN are plain jumps.

        An IF's first is the one for true, and a NEXT's first is the one for another lap.
        """
        address, loops, calls = place
        statement = self.statement(address) if address != THE_END else None
        if not statement or statement.is_bad or stack_fault(statement.name, len(loops), len(calls)):
            return []
        match statement.name:
            case "FOR":
                return [Place(self.after(address), (*loops, address), calls)]
            case "NEXT":
                again = Place(self.after(loops[-1]), loops, calls)
                return [again, Place(self.after(address), loops[:-1], calls)]
            case "GOSUB" if (target := self.target(address)) is not None:
                return [Place(target, loops, (*calls, address))]
            case "RETURN":
                return [Place(self.after(calls[-1]), loops, calls[:-1])]
        return [Place(it, loops, calls) for it in self.ways_from(address)]

    def reachable(self, *starts: int, enters_calls: bool = True) -> set[int]:
        """Return all that may run from those statements on, short of a new lap or a RETURN's way.

        Ask `is_sure_of` whether more may. Without `enters_calls`, a GOSUB is stepped over.
        """
        return closure(starts, lambda it: self.ways_from(it, enters_calls))

    def is_sure_of(self, addresses: Iterable[int]) -> bool:
        """Say whether the outline knows where all those lead, so that none is a computed jump."""
        return not any(self.statement(it).is_computed_jump for it in addresses)

    def body_of(self, address: int) -> tuple[set[int], list[int]]:
        """Return all that may run while a FOR or a GOSUB is open, and those that may close it."""
        if self.statement(address).name == "FOR":
            inside = closure([(self.after(address), 1)], self._ways_in_a_loop)
            closer, body = "NEXT", {at for at, _ in inside} - {THE_END}
            own = {at for at, depth in inside if depth == 1} & body
        else:
            closer, body = "RETURN", self.reachable(*self.targets(address))
            own = self.reachable(*self.targets(address), enters_calls=False)
        if not self.is_sure_of(body):
            body = own = set(self.addresses)
        return body, sorted(it for it in own if self.statement(it).name == closer)

    def _ways_in_a_loop(self, place: tuple[int, int]) -> list[tuple[int, int]]:
        """Return the statements that may follow one, each with the count of FORs open there."""
        address, depth = place
        if address == THE_END:
            return []
        depth += {"FOR": 1, "NEXT": -1}.get(self.statement(address).name, 0)
        ways = self.ways_from(address, enters_calls=False) if 0 < depth <= LOOP_DEPTH else []
        return [(it, depth) for it in ways]

    @cached_property
    def firsts(self) -> list[int]:
        """The statements that run first from each line, in order."""
        return sorted(set(map(self.first_statement_of, self.lines)))

    @cached_property
    def live(self) -> set[int]:
        """All that may run after RUN, wherever a computed jump leads."""
        found = self.reachable(self.start)
        return found if self.is_sure_of(found) else set(self.addresses)

    @cached_property
    def addresses(self) -> list[int]:
        """The address of every statement that can run from any line's start, in order."""
        return sorted(self.reachable(*self.firsts))

    @cached_property
    def statements(self) -> dict[int, Statement]:
        """Those statements, by their addresses."""
        return {address: self.statement(address) for address in self.addresses}

    @cached_property
    def loops(self) -> dict[int, int]:
        """Where each loop starts, by the statement that makes it: a FOR, or a fixed jump back."""
        found = {}
        for address, statement in self.statements.items():
            target = self.target(address)
            if statement.name == "FOR":
                found[address] = address
            elif target and target <= address and statement.does(Does.DEPART):
                found[address] = target
        return found

    @cached_property
    def subroutines(self) -> dict[int, list[int]]:
        """The GOSUBs that have a fixed target, by the statement that they call."""
        found = defaultdict(list)
        for address, statement in self.statements.items():
            if statement.name == "GOSUB" and (target := self.target(address)):
                found[target].append(address)
        return dict(found)
