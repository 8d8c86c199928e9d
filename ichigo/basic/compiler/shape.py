"""Pass 3: finds the loops and joins in the graph, since Python has no goto."""

from collections import defaultdict

from ..outline import Place
from .draft import Draft, Edge
from .graph import Graph, reverse_postorder


class Shape:
    """Places are numbered so that only an edge that closes a loop points backward."""

    def __init__(self, graph: Graph, drafts: dict[Place, Draft]) -> None:
        targets = {
            place: [graph.target(place, edge) for edge in draft.edges]
            for place, draft in drafts.items()
        }
        self.places = reverse_postorder(graph.start, lambda it: filter(None, targets[it][::-1]))
        self.drafts = [drafts[place] for place in self.places]
        number = {place: index for index, place in enumerate(self.places)}
        # None where an edge leads out of the compiled code.
        self.targets = [[it and number[it] for it in targets[place]] for place in self.places]
        self._sources: list[list[int]] = [[] for _ in self.places]  # by forward edges
        for source, row in enumerate(self.targets):
            for target in row:
                if isinstance(target, int) and target > source:
                    self._sources[target].append(source)
        self._dominator = self._find_dominators()
        self.bodies = self._find_loops()
        self.after_statement: dict[int, list[int]] = defaultdict(list)
        self.after_loop: dict[int, list[int]] = defaultdict(list)
        self.inline: set[int] = set()  # written inside the one branch that leads to them
        self._anchor()

    def edges(self, index: int) -> list[tuple[Edge, int | None]]:
        return list(zip(self.drafts[index].edges, self.targets[index], strict=True))

    def _find_dominators(self) -> list[int]:
        """For each place, the last one that every path to it passes."""
        dominator = [0] * len(self.places)
        for index, sources in enumerate(self._sources):
            common = set(sources) or {0}
            while len(common) > 1:
                common.remove(latest := max(common))
                common.add(dominator[latest])
            dominator[index] = common.pop()
        return dominator

    def _dominates(self, head: int, index: int) -> bool:
        while index > head:
            index = self._dominator[index]
        return index == head

    def _find_loops(self) -> dict[int, set[int]]:
        sources = [list(row) for row in self._sources]
        ends: dict[int, list[int]] = defaultdict(list)
        for source, row in enumerate(self.targets):
            for position, target in enumerate(row):
                if target is None or target > source:
                    continue
                if self._dominates(target, source):
                    ends[target].append(source)
                    sources[target].append(source)
                else:  # a jump into the middle of a loop is left to the interpreter
                    row[position] = None
        return {head: self._body(head, ends[head], sources) for head in sorted(ends)}

    @staticmethod
    def _body(head: int, ends: list[int], sources: list[list[int]]) -> set[int]:
        return set(reverse_postorder(head, lambda it: ends if it == head else sources[it]))

    def _anchor(self) -> None:
        for index in range(1, len(self.places)):
            above = self._dominator[index]
            left = (h for h, body in self.bodies.items() if above in body and index not in body)
            if (outermost := next(left, None)) is not None:
                self.after_loop[outermost].append(index)
            elif len(self._sources[index]) > 1:
                self.after_statement[above].append(index)
            else:
                self.inline.add(index)
