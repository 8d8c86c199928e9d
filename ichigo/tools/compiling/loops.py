"""Finds a program's loops, and what keeps any of them from being compiled.

Machine code cannot reach BASIC's stacks. So a statement is taken together with the FORs and GOSUBs
that the loop has opened on the way to it, which makes each NEXT and RETURN a plain jump, and gives
a subroutine a copy for each call.
"""

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ...basic.keywords import PLAIN_JUMPS, Does
from ...basic.outline import Outline, Place, leading_to
from ...basic.syntax import (
    Binary,
    Call,
    Node,
    Number,
    Statement,
    String,
    Variable,
    children_of,
    nodes_in,
)
from ...wording import tr
from .expressions import RELATIONS, constant_of

_TRANSLATED = ("LET", "POKE", "COPY", "IF", "GOTO", "CONT", "FOR", "NEXT", "GOSUB", "RETURN")
_FUNCTIONS = {"ABS": 1, "PEEK": 1, "SCR": 2}  # with the count of their arguments
_MOST_PLACES, _MOST_PLACES_IN_ALL = 2000, 24_000


Way = Place | int  # a plain address is a way out, to the statement that BASIC runs next


class Obstacle(NamedTuple):
    """Names the statement that keeps a loop in BASIC, and the reason."""

    address: int
    reason: str


@dataclass(frozen=True, eq=False)
class Loop:
    """Maps each of a loop's statements to where it leads.

    An IF's first way is the one for true, and a NEXT's first way is the one for another lap.
    """

    head: int
    entry: Place  # the head; or the place after it, if that is a FOR that stays in BASIC
    ways: dict[Place, tuple[Way, ...]]
    obstacle: Obstacle | None
    body: Place  # where each new lap begins
    nexts: set[Place]  # those that close it, if it is a FOR

    @cached_property
    def addresses(self) -> set[int]:
        return {self.head, *(place.address for place in self.ways)}

    @cached_property
    def exits(self) -> set[int]:
        """Return the addresses of the statements at which BASIC takes over from the loop."""
        return {way for ways in self.ways.values() for way in ways if isinstance(way, int)}

    @property
    def keeps_its_for(self) -> bool:
        """Say whether the loop's FOR stays in BASIC, so that the machine code starts after it."""
        return bool(self.entry.loops)

    @property
    def has_inner_loop(self) -> bool:
        order = {place: rank for rank, place in enumerate(self.ways)}
        return any(
            isinstance(way, Place) and way != self.entry and order[way] <= order[place]
            for place, ways in self.ways.items()
            for way in ways
        )

    def lap_by_lap(self) -> "Loop":
        """Return the same loop, going back to BASIC for each new lap."""
        if self.body in self.nexts:
            return self
        ends = self.nexts or {self.entry}
        ways = {
            place: tuple(
                way.address if isinstance(way, Place) and way in ends else way for way in own
            )
            for place, own in self.ways.items()
            if not self.nexts or (place.loops and place not in self.nexts)
        }
        return replace(self, entry=self.body, ways=ways)


def is_delay(loop: Loop, outline: Outline) -> bool:
    """Say whether a loop does nothing but count to a limit, so that its time is its purpose."""
    statements = [outline.statement(it) for it in loop.addresses]
    tests = [it.arguments[0] for it in statements if it.name == "IF"]
    sides = [side for it in tests for side in _sides_of(it)]
    return (
        bool(tests or loop.nexts)
        and all(isinstance(it, Variable) or constant_of(it) is not None for it in sides)
        and all(
            it.name == "FOR" or (it.target in sides and _is_a_step(it))
            for it in statements
            if it.involves(Does.STORE | Does.ACT | Does.READ)
        )
    )


def _sides_of(test: Node) -> tuple[Node, ...]:
    is_relation = isinstance(test, Binary) and test.operator in RELATIONS
    return children_of(test) if is_relation else (test,)


def _is_a_step(statement: Statement) -> bool:
    match statement.arguments:
        case (target, Binary("+" | "-", left, Number())):
            return left == target
    return False


def loops_of(outline: Outline) -> list[Loop]:
    """Return a loop for each FOR and each jump backward, if it can come round again."""
    found = []
    statements = outline.statements.items()
    users = [at for at, it in statements if it.does(Does.STACK) or it.is_computed_jump]
    needing_stacks = leading_to(users, {it: outline.ways_from(it) for it in outline.addresses})
    for last, head in outline.loops.items():
        finder = _Finder(outline, head, last, needing_stacks)
        loop = finder.loop(Place(head))
        if loop and loop.obstacle and loop.nexts:  # it may do better if BASIC itself opens the FOR
            inside = finder.loop(loop.body)
            loop = inside if inside and not inside.obstacle else loop
        if loop:
            # A main loop goes round in BASIC, where `timing` and the debugger can see its laps.
            is_main = loop.has_inner_loop and not loop.exits and not loop.nexts
            found.append(loop.lap_by_lap() if is_main else loop)
    return found


class _Finder:
    """Follows a loop from its head. With nothing open, it goes no further than the last address."""

    def __init__(self, outline: Outline, head: int, last: int, needing_stacks: set[int]) -> None:
        """Take the statements from which a run may go on to use BASIC's stacks."""
        self._needing_stacks = needing_stacks
        self._outline, self._head, self._last = outline, head, last
        self._is_for = head == last and outline.statement(head).name == "FOR"

    def loop(self, entry: Place) -> Loop | None:
        self._entry = entry
        graph, waiting = dict[Place, tuple[Way, ...]](), deque([entry])
        most = min(_MOST_PLACES, _MOST_PLACES_IN_ALL // len(self._outline.loops))
        while waiting and len(graph) < most:
            if (place := waiting.popleft()) not in graph:
                graph[place] = self._ways_from(place)
                waiting += [way for way in graph[place] if isinstance(way, Place)]
        body, nexts = entry, set()
        if self._is_for:
            body = Place(self._outline.after(self._head), (self._head,))
            nexts = {it for it in graph if it.loops == body.loops and self._name(it) == "NEXT"}
        closing = [it for it in (nexts if self._is_for else graph) if body in graph[it]]
        if entry not in (inside := leading_to(closing, graph)):
            return None
        ways = {
            place: tuple(way if way in inside else self._way_out(way) for way in graph[place])
            for place in sorted(inside, key=lambda it: (*it.calls, it.address, -1, *it.loops))
        }
        left = [
            way for it in ways for way in graph[it] if isinstance(way, Place) and way not in ways
        ]
        places = [Place(self._head), *ways]  # a NEXT reads the FOR, even one that stays in BASIC
        obstacles = chain(map(self._obstacle_in, places), map(self._obstacle_to_leaving, left))
        return Loop(self._head, entry, ways, next(filter(None, obstacles), None), body, nexts)

    def _ways_from(self, place: Place) -> tuple[Way, ...]:
        """Return where a place leads; or nowhere, if only BASIC can go on from it."""
        address, loops, calls = place
        ways: list[Way] = [] if address in loops + calls else [*self._outline.following(place)]
        if ways and self._name(place) == "NEXT" and loops == self._entry.loops:
            # BASIC's own FOR is closed by BASIC's own NEXT, which finds the loop to be over.
            ways = [] if calls else [ways[0], address]
        return tuple(self._way_out(way) if self._is_outside(way) else way for way in ways)

    def _is_outside(self, way: Way) -> bool:
        if isinstance(way, int) or way.loops or way.calls:
            return False
        return self._is_for or not self._head <= way.address <= self._last

    def _name(self, place: Place) -> str:
        return self._outline.statement(place.address).name if place.address else "END"

    def _way_out(self, way: Way) -> int:
        """Return the statement that BASIC is to run. A GOTO there need not be run."""
        address = way if isinstance(way, int) else way.address
        if self._name(Place(address)) in PLAIN_JUMPS:
            target = self._outline.target(address)
            return address if target is None else target
        return address

    def _obstacle_in(self, place: Place) -> Obstacle | None:
        outline = self._outline
        statement = outline.statement(place.address)
        reason = _why_not_translated(statement)
        if statement.is_computed_jump:
            reason = tr("it jumps to a computed line")
        elif statement.name == "GOSUB" and outline.target(place.address) is None:
            reason = tr("it has a fault")
        elif "SCR" in statement.words and _may_resize(outline):
            reason = reason or tr("SCR depends on the screen's size, which the program changes")
        return Obstacle(place.address, reason) if reason else None

    def _obstacle_to_leaving(self, place: Place) -> Obstacle | None:
        """Return what keeps BASIC from taking over at that place, if anything does.

        BASIC can take over if its stacks are as they should be, or will not be used again.
        """
        is_as_it_was = (place.loops, place.calls) == (self._entry.loops, ())
        if is_as_it_was or place.address not in self._needing_stacks:
            return None
        if place.calls[1:] and place.calls[-1] in self._outline.reachable(place.address):
            return Obstacle(place.calls[-1], tr("the subroutine calls itself"))
        return Obstacle(place.address, tr("it leaves the loop with a FOR or a GOSUB still open"))


def _why_not_translated(statement: Statement) -> str:
    if statement.name not in _TRANSLATED:
        return tr("{keyword} needs the firmware", keyword=statement.name)
    nodes = list(nodes_in(*statement.arguments))
    calls = [it for it in nodes if isinstance(it, Call)]
    for call in calls:
        if _FUNCTIONS.get(call.name) != len(call.arguments):
            return tr("{keyword} needs the firmware", keyword=call.name)
    read = nodes_in(*(it for it in calls if it.name == "PEEK"))
    offsets = {it.offset for it in read if isinstance(it, String)}
    if any(isinstance(it, String) and it.offset not in offsets for it in nodes):
        return tr("it takes a string's address; put that in a variable before the loop")
    return ""


def _may_resize(outline: Outline) -> bool:
    return any(
        it.name == "SWITCH"
        or (it.name == "VIDEO" and constant_of(it.arguments[0]) not in (0, 1, 2))
        for it in outline.statements.values()
    )
