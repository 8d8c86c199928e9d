"""Pass 1: finds the statements that can lead back to a loop's start.

A place includes both stacks, so NEXT and RETURN are plain jumps and a subroutine is written out
once for each call.
"""

from collections.abc import Callable, Container, Generator, Iterable, Mapping
from typing import NamedTuple, TypeVar

from ...board.console import Mode
from .. import reader
from ..outline import Place, leading_to
from ..runtime import Runtime, stack_fault
from ..site import Site, loop_at, site_at
from .draft import Edge, Situation, Stack
from .statements import translate

MOST_PLACES = 400

_Result = TypeVar("_Result")
Work = Generator[int, None, _Result]  # yields the effort of each piece, in stepped statements


def effort_to_translate(node: "Node") -> int:
    situation = node.situation
    return 40 + 10 * len((situation.loop or situation.site).statement.tokens)


class Node(NamedTuple):
    situation: Situation
    letters: tuple[int, ...]  # the variables that it names


def after_edge(place: Place, site: Site, edge: Edge) -> Place:
    """Where an edge leads; the address is 0 if it is computed."""
    address = edge.address if isinstance(edge.address, int) else 0
    _, loops, calls = place
    if edge.stack is Stack.OPEN_LOOP:
        loops = (*loops, site.after_keyword)
    elif edge.stack is Stack.CLOSE_LOOP:
        loops = loops[:-1]
    elif edge.stack is Stack.CALL:
        calls = (*calls, site.next)
    elif edge.stack is Stack.RETURN:
        address, calls = calls[-1], calls[:-1]
    return Place(address, loops, calls)


_Key = TypeVar("_Key")


def reverse_postorder(start: _Key, successors: Callable[[_Key], Iterable[_Key]]) -> list[_Key]:
    """An order in which only the edges that close a loop point backward."""
    order, seen, stack = [], {start}, [(start, iter(successors(start)))]
    while stack:
        for following in stack[-1][1]:
            if following not in seen:
                seen.add(following)
                stack.append((following, iter(successors(following))))
                break
        else:
            order.append(stack.pop()[0])
    return order[::-1]


class Graph:
    def __init__(
        self,
        runtime: Runtime,
        start: Place,
        console: Mode,
        seen: Mapping[int, set[int]],
        avoid: Container[int],
    ) -> None:
        self._runtime, self._console, self._seen, self._avoid = runtime, console, seen, avoid
        self._sites: dict[int, Site | None] = {}
        self.start = self._at_statement(start)
        self.nodes: dict[Place, Node] = {}
        self.successors: dict[Place, list[Place]] = {}

    def target(self, place: Place, edge: Edge) -> Place | None:
        """None if the edge leads out."""
        target = self._follow(place, edge)
        return target if target in self.nodes else None

    def _follow(self, place: Place, edge: Edge) -> Place | None:
        after = after_edge(place, self.nodes[place].situation.site, edge)
        return self._at_statement(after) if after.address and not edge.leaves else None

    def _site(self, address: int) -> Site | None:
        if address not in self._sites:
            self._sites[address] = site_at(self._runtime.program, self._runtime.table, address)
        return self._sites[address]

    def _at_statement(self, place: Place) -> Place:
        site = self._site(place.address)
        return Place(site.address, place.loops, place.calls) if site else place

    def explore(self) -> Work[None]:
        queue = [self.start]
        for place in queue:
            if place in self.nodes or len(self.nodes) == MOST_PLACES:
                continue
            if node := self._node(place):
                self.nodes[place] = node
                targets = (self._follow(place, edge) for edge in translate(node.situation).edges)
                self.successors[place] = [target for target in targets if target]
                queue += self.successors[place]
                yield effort_to_translate(node)
        closing = (place for place, targets in self.successors.items() if self.start in targets)
        looping = leading_to(closing, self.successors)
        self.nodes = {place: node for place, node in self.nodes.items() if place in looping}

    def _node(self, place: Place) -> Node | None:
        """None for a statement that is left to the interpreter."""
        site = self._site(place.address)
        if site is None or site.statement.mistake or site.address in self._avoid:
            return None
        if stack_fault(site.statement.name, len(place.loops), len(place.calls)):
            return None
        tokens, loop = site.statement.tokens, None
        if site.statement.name == "NEXT":
            loop = loop_at(self._runtime.program, self._runtime.table, place.loops[-1])
            if loop.statement.mistake:
                return None
            tokens = loop.statement.tokens
        seen = tuple(sorted(self._seen.get(site.address, ())))
        situation = Situation(site, loop, (), self._fixed_target(site), seen, self._console)
        letters = {token.value for token in tokens if token.kind == reader.VARIABLE}
        return None if translate(situation).alone else Node(situation, tuple(sorted(letters)))

    def _fixed_target(self, site: Site) -> tuple[int, int] | None:
        if (number := site.statement.named_line) is not None:
            return self._runtime.program.find(number)
        if site.statement.name == "CONT" and (line := self._runtime.program.line_at(site.next)):
            return line.start, 0
        return None
