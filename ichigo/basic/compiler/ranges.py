"""Pass 2: finds a range for each variable at each place, so that needless checks can go.

It translates the statements over and over until the ranges stop growing. The result holds for
any entry whose variables lie inside the ranges found at the start.
"""

from ..outline import Place
from .draft import Draft
from .graph import Graph, Work, effort_to_translate, reverse_postorder
from .statements import translate
from .values import ANYTHING, HIGHEST, LOWEST, Ranges

# A range that keeps growing jumps to the next of these, or to a limit the program tests it against.
_ROUND_LIMITS = (LOWEST, LOWEST // 2, 0, HIGHEST // 2, HIGHEST)
_PATIENT_ROUNDS = 12  # after that it jumps straight to anything


def join(a: Ranges, b: Ranges) -> Ranges:
    return {
        letter: own if own == other else (min(own[0], other[0]), max(own[1], other[1]))
        for letter, own in a.items()
        if (other := b.get(letter))
    }


def _widen(old: Ranges, new: Ranges, limits: dict[int, set[int]]) -> Ranges:
    widened = {}
    for letter, (low, high) in new.items():
        steps = limits.get(letter, ANYTHING)
        if low < old[letter][0]:
            low = max(step for step in steps if step <= low)
        if high > old[letter][1]:
            high = min(step for step in steps if step >= high)
        widened[letter] = (low, high)
    return widened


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
            if place in at_heads:
                known = at_heads[place]
                arriving[place] = join(known, arriving.get(place, known))
            if (known := arriving.get(place, _UNREACHED)) is _UNREACHED:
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
                    new = _widen(old, new, limits if rounds < _PATIENT_ROUNDS else {})
            at_heads[head] = new
        if settled:
            return drafts, arriving[graph.start]


_UNREACHED: Ranges = {}


def _translated(graph: Graph, place: Place, known: Ranges) -> Draft:
    situation, letters = graph.nodes[place]
    own = tuple((it, known[it]) for it in letters if known.get(it, ANYTHING) != ANYTHING)
    return translate(situation._replace(ranges=own))
