"""Translates one statement: the one place where each has its meaning, stepped or in a loop."""

from collections.abc import Callable
from functools import lru_cache

from ...board.memory import PCG, PROGRAM, SCREEN, VARIABLES
from .. import syntax
from ..commands import ANYWHERE, ROUTINES, Needs
from ..errors import Error
from ..syntax import Node
from . import control
from .calls import call, perform
from .draft import Draft, Edge, Situation
from .expressions import checked_index, evaluate, evaluate_all
from .output import low_byte
from .printing import translate_input, translate_print
from .strays import guarded
from .sums import add
from .targets import check_end, resolve, store
from .values import Value, constant

_DISTURBING = frozenset(name for name, it in ROUTINES.items() if Needs.DISTURBS in it.needs)


@lru_cache(maxsize=2048)
def translate(situation: Situation) -> Draft:
    site, loop = situation[:2]
    statement = site.statement
    words = (loop or site).statement.words
    draft = Draft(
        situation,
        site.address,
        statement.cycles - statement.carried_cycles,  # whoever uses that token pays for it
        eager=not _DISTURBING.isdisjoint(words),
        forgiving=statement.name == syntax.ANSWER,
    )
    _TRANSLATORS.get(statement.name, _command)(draft, statement.arguments)
    if not draft.edges:
        draft.go(Edge(site.next))
    if site.charge:
        draft.cycles, draft.edges = site.charge, [it._replace(cycles=0) for it in draft.edges]
    return draft


def _command(draft: Draft, arguments: tuple[Node, ...]) -> None:
    site = draft.situation.site
    name, routine = site.statement.name, ROUTINES[site.statement.name]
    values = evaluate_all(draft, arguments)
    if not routine.acts_before_end_check:
        check_end(draft)
    if Needs.STEERS in routine.needs:
        draft.go(Edge(call(draft, name, [constant(site.next), *values]).text))
    else:
        perform(draft, name, values)
    if routine.acts_before_end_check:
        check_end(draft)


def _let(draft: Draft, arguments: tuple[Node, ...]) -> None:
    first = target = resolve(draft, arguments[0])
    for offset, argument in enumerate(arguments[1:]):
        if offset and isinstance(first, Value):
            target = checked_index(draft, add(draft, first, constant(offset)))
        store(draft, target, evaluate(draft, argument))
    check_end(draft)


def _poke(draft: Draft, arguments: tuple[Node, ...]) -> None:
    start = draft.as_address(evaluate(draft, arguments[0]))
    last = start.high + len(arguments) - 2
    draft.writes.append((start.low, last) if last <= 0xFFFF else ANYWHERE)
    if len(arguments) == 2:
        _poke_one(draft, guarded(draft, start), evaluate(draft, arguments[1]))
    else:
        start = draft.compute(start.text, start.low, start.high)  # its variable may be POKEd
        for offset, argument in enumerate(arguments[1:]):
            address = guarded(draft, add(draft, start, constant(offset)))
            _poke_next(draft, address, evaluate(draft, argument))
    check_end(draft)


def _is_plain(address: Value) -> bool:
    return address.within(SCREEN, PROGRAM - 1) or address.within(PCG, VARIABLES - 1)


def _poke_one(draft: Draft, address: Value, value: Value) -> None:
    """A POKE that hits a variable or the program ends a compiled loop, so the ranges hold."""
    if _is_plain(address) or not draft.in_loop:
        _poke_next(draft, address, value)
        return
    at, after = draft.named(address).text, draft.situation.site.next
    draft.go(Edge(after, f"plain[{at}]", (f"memory[{at}] = {low_byte(value).text}",)))
    draft.go(Edge(after, lines=("{spill}", f"poke({at}, {value.text})", "{reload}"), leaves=True))


def _poke_next(draft: Draft, address: Value, value: Value) -> None:
    if _is_plain(address):
        draft.emit(f"memory[{address.text}] = {low_byte(value).text}")
        return
    draft.timed = True  # a change to the program asks for a pause
    if draft.in_loop and not (address.outside(VARIABLES, SCREEN - 1) and address.high <= 0xFFFF):
        draft.emit("{spill}", f"poke({address.text}, {value.text})", "{reload}")
        draft.forget_ranges()
    else:
        draft.emit(f"poke({address.text}, {value.text})")


def _continue(draft: Draft, arguments: tuple[Node, ...]) -> None:
    if target := draft.situation.target:
        draft.go(Edge(target[0]))
    else:
        _command(draft, arguments)


def _edit(draft: Draft, _: tuple[Node, ...]) -> None:
    site = draft.situation.site
    number = site.statement.tokens[0]
    values = [constant(it) for it in (site.address, number.value, site.address + number.end)]
    draft.go(Edge(call(draft, syntax.EDIT, values).text))


def _answer(draft: Draft, arguments: tuple[Node, ...]) -> None:
    draft.go(Edge(draft.wrapped(evaluate_all(draft, arguments)[0]).text))


def _nothing(_draft: Draft, _arguments: tuple[Node, ...]) -> None:
    pass


_TRANSLATORS: dict[str, Callable[[Draft, tuple[Node, ...]], None]] = {
    "LET": _let,
    "POKE": _poke,
    "PRINT": translate_print,
    "INPUT": translate_input,
    "IF": control.translate_if,
    "FOR": control.translate_for,
    "NEXT": control.translate_next,
    "GOTO": control.translate_jump,
    "GOSUB": control.translate_jump,
    "RETURN": control.translate_return,
    "CONT": _continue,
    "REM": _nothing,
    "ELSE": _nothing,
    syntax.LABEL: _nothing,
    syntax.EDIT: _edit,
    syntax.ANSWER: _answer,
    syntax.MISTAKE: lambda draft, _: draft.fail(Error.SYNTAX),
}
