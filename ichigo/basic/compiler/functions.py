"""Wraps translated statements as Python functions: one statement alone, or a whole loop."""

from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

from ...board.memory import ARRAY_LENGTH
from ..outline import Place
from .draft import Draft, Edge, Situation, Stack
from .graph import Graph, Work
from .layout import Layout
from .shape import Shape
from .statements import translate
from .values import name_of

_EFFORT_A_PLACE = 40  # to lay it out
_CHARACTERS_AN_EFFORT = 2  # for Python to compile


@lru_cache(maxsize=512)
def _compiled_source(body: str) -> CodeType:
    module = compile("def run():\n" + body, "<BASIC>", "exec")
    return next(it for it in module.co_consts if isinstance(it, CodeType))


@lru_cache(maxsize=2048)
def statement_code(situation: Situation) -> tuple[CodeType, bool]:
    """A function that runs one statement and returns the next address; and whether it waits."""
    draft = translate(situation)
    body = [f"clock.left -= {draft.cycles}", *draft.lines]
    for edge in draft.edges:
        taken = "; ".join(_taking(edge, situation))
        body.append(f"if {edge.condition}: {taken}" if edge.condition else taken)
    source = "\n".join(" " + line.format(settle="", spill="", reload="") for line in body)
    return _compiled_source(source), draft.waits


def _taking(edge: Edge, situation: Situation) -> Iterator[str]:
    yield from edge.lines
    if edge.cycles:
        yield f"clock.left -= {edge.cycles}"
    if edge.stack is Stack.OPEN_LOOP:
        yield f"loops.append({situation.site.after_keyword})"
    elif edge.stack is Stack.CLOSE_LOOP:
        yield "loops.pop()"
    elif edge.stack is Stack.CALL:
        yield f"calls.append({situation.site.next})"
    yield f"return {edge.address}"


def loop_code(graph: Graph, drafts: dict[Place, Draft]) -> Work[tuple[CodeType, int]]:
    """The function, and its margin: the most cycles that pass between two checks of the clock."""
    named = sorted({letter for place in drafts for letter in graph.nodes[place].letters})
    assigned = sorted({letter for draft in drafts.values() for letter in draft.assigned})
    blanks = {
        "reload": "; ".join(f"{name_of(it)} = {_cell(it)}" for it in named) or "pass",
        "spill": "; ".join(f"{_cell(it)} = {name_of(it)}" for it in assigned) or "pass",
    }
    margin = sum(it.cycles + max(edge.cycles for edge in it.edges) for it in drafts.values())
    lines = Layout(Shape(graph, drafts), blanks, margin).lines("  ")
    body = [f" {blanks['reload']}", " left = clock.left", " try:", *lines]
    yield _EFFORT_A_PLACE * len(drafts) + sum(map(len, body)) // _CHARACTERS_AN_EFFORT
    return _compiled_source("\n".join([*body, f" finally: {blanks['spill']}"])), margin


def _cell(letter: int) -> str:
    return f"words[{ARRAY_LENGTH + letter}]"
