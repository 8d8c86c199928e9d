"""Pass 2: finds a range for each variable at each place, so that needless checks can go.

It translates the statements over and over until the ranges stop growing. The result holds for
any entry whose variables lie inside the ranges found at the start.
"""

from ..outline import Place
from ..spans import ANY, widened
from .draft import Draft
from .graph import Graph, Work, effort_to_translate, reverse_postorder
from .statements import translate
from .values import HIGHEST, LOWEST, Ranges

# A range that keeps growing jumps to the next of these, or to a limit the program tests it against.
_ROUND_LIMITS = (LOWEST // 2, 0, HIGHEST // 2)
_PATIENT_ROUNDS = 12  # after that it jumps straight to anything


def join(a: Ranges, b: Ranges) -> Ranges:
    return {
        letter: own if own == other else (min(own[0], other[0]), max(own[1], other[1]))
        for letter, own in a.items()
        if (other := b.get(letter))
    }


def analyse(graph: Graph, at_entry: Ranges) -> Work[tuple[dict[Place, Draft], Ranges]]:
    """The translation of each place that can be reached, and the ranges at the start."""
    order = reverse_postorder(
        graph.start, lambda place: (it for it in graph.successors[place] if it in graph.nodes)
    )
    position = {place: index for index, place in enumerate(order)}
    limits = {letter: set(_ROUND_LIMITS) for letter in at_entry}
    at_heads: dict[Place, Ranges] = {graph.start: at_entry}
    rounds = 0
    while True:
        arriving: dict[Place, Ranges] = {graph.start: at_entry}
        returning: dict[Place, Ranges] = {}
        drafts = {}
        for place in order:
            if (known := at_heads.get(place)) is not None:
                arriving[place] = join(known, arriving.get(place, known))
            if (known := arriving.get(place)) is None:
                continue
            drafts[place] = draft = _translated(graph, place, known)
            yield effort_to_translate(graph.nodes[place])
            for letter, low, high in draft.limits:
                limits.get(letter, set()).update(it for it in (low, high) if LOWEST < it < HIGHEST)
            for edge in draft.edges:
                if target := graph.target(place, edge):
                    inbox = arriving if position[target] > position[place] else returning
                    after = known | dict(edge.changes) if edge.changes else known
                    inbox[target] = join(inbox[target], after) if target in inbox else after
        rounds += 1
        settled = True
        for head, back in returning.items():
            old = arriving.get(head)
            new = back if old is None else join(old, back)
            if new != old:
                settled = False
                if old is not None and rounds > 1:
                    stops = limits if rounds < _PATIENT_ROUNDS else {}
                    new = {it: widened(old[it], new[it], stops.get(it, ())) for it in new}
            at_heads[head] = new
        if settled:
            return drafts, arriving[graph.start]


def _translated(graph: Graph, place: Place, known: Ranges) -> Draft:
    situation, letters = graph.nodes[place]
    own = tuple((it, known[it]) for it in letters if known.get(it, ANY) != ANY)
    return translate(situation._replace(ranges=own))
