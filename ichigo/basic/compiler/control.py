"""Translates the statements that choose where the run goes next."""

from .. import costs
from ..errors import Error
from ..spans import ANY
from ..syntax import Node, Number, Variable
from .draft import Draft, Edge, Stack
from .expressions import evaluate
from .operators import both, either, relation, truth
from .sums import add
from .targets import Target, check_end, fetch, resolve, store
from .values import HIGHEST, LOWEST, Fact, Value, boolean, constant, ranged

_ZERO = constant(0)


def _branch(draft: Draft, test: Value, if_true: Edge, if_false: Edge) -> None:
    """An outcome that the ranges rule out is left out."""
    taken = draft.narrowed(test.if_true) if test.high else None
    passed = draft.narrowed(test.if_false) if not test.low else None
    if taken is not None:
        draft.go(if_true._replace(condition="" if passed is None else test.condition), taken)
    if passed is not None or taken is None:
        draft.go(if_false, passed)


def translate_if(draft: Draft, arguments: tuple[Node, ...]) -> None:
    site = draft.situation.site
    test = truth(draft, evaluate(draft, arguments[0]))
    _branch(draft, test, Edge(site.next), Edge(site.otherwise, cycles=site.skip_cycles))


def translate_jump(draft: Draft, arguments: tuple[Node, ...]) -> None:
    site, _, _, target, seen, _ = draft.situation
    stack = Stack.CALL if site.statement.name == "GOSUB" else None
    unused = site.statement.carried_cycles
    if target:
        draft.go(Edge(target[0], cycles=target[1] + unused, stack=stack))
        return
    draft.timed = True
    number = draft.named(draft.wrapped(evaluate(draft, arguments[0]))).text
    found = draft.compute(f"seek({number}, {not site.charge})").text
    draft.fail(Error.LINE, f"not {found}", number)
    check_end(draft)
    for address in seen:
        draft.go(Edge(address, f"{found} == {address}", cycles=unused, stack=stack))
    draft.go(Edge(found, cycles=unused, stack=stack))


def translate_return(draft: Draft, _: tuple[Node, ...]) -> None:
    check_end(draft)
    unused = draft.situation.site.statement.carried_cycles
    draft.go(Edge("calls.pop()", cycles=unused, stack=Stack.RETURN))


def _limit_and_step(draft: Draft, arguments: tuple[Node, ...]) -> tuple[Value, Value]:
    last = draft.named(draft.wrapped(evaluate(draft, arguments[2])))
    step = evaluate(draft, arguments[3] if len(arguments) > 3 else Number(1))
    return last, draft.named(draft.wrapped(step))


def translate_for(draft: Draft, arguments: tuple[Node, ...]) -> None:
    target = resolve(draft, arguments[0])
    first = draft.named(draft.wrapped(evaluate(draft, arguments[1])))
    store(draft, target, first)
    last, step = _limit_and_step(draft, arguments)
    backward = either(
        draft,
        both(draft, relation(">", step, _ZERO), relation(">", first, last)),
        both(draft, relation("<", step, _ZERO), relation("<", first, last)),
    )
    if backward.high:
        draft.fail(Error.ILLEGAL_ARGUMENT, backward.condition)
    check_end(draft)
    draft.go(Edge(draft.situation.site.next, stack=Stack.OPEN_LOOP))


def translate_next(draft: Draft, _: tuple[Node, ...]) -> None:
    """The board remembers only where the FOR stands, and evaluates all of it again."""
    site, loop = draft.situation[:2]
    check_end(draft)
    assert loop
    draft.address, arguments = loop.address, loop.statement.arguments
    draft.cycles += loop.statement.cycles - costs.reading(loop.statement.tokens[0])
    target = resolve(draft, arguments[0])
    first = draft.wrapped(evaluate(draft, arguments[1]))
    last, step = _limit_and_step(draft, arguments)
    if loop.statement.bad_end:
        draft.fail(Error.SYNTAX)
    current = draft.named(fetch(draft, target))
    more, stepped = _advance(draft, current, relation("<=", first, last), last, step)
    done = Edge(site.next, stack=Stack.CLOSE_LOOP)
    if more.high:
        _repeat(draft, more, target, stepped, Edge(loop.next, cycles=site.statement.carried_cycles))
    if not more.low:
        draft.go(done)


def _advance(
    draft: Draft, current: Value, rising: Value, last: Value, step: Value
) -> tuple[Value, Value]:
    """Whether the loop goes round again, and the variable's value if it does."""
    stepped = add(draft, current, step)
    cannot_wrap = current.low + step.low >= LOWEST and current.high + step.high <= HIGHEST
    going_up, going_down = rising.low == 1, rising.high == 0
    if cannot_wrap and step.is_constant and (going_up if step.low > 0 else going_down and step.low):
        low, high = last.low - step.low, last.high - step.low
        bound = constant(low) if low == high else Value(f"({last.text} - {step.text})", low, high)
        more = relation("<=" if going_up else ">=", current, bound)
    else:
        stepped = draft.named(draft.wrapped(stepped))
        up, down = f"{stepped.text} <= {last.text}", f"{stepped.text} >= {last.text}"
        inside = up if going_up else down if going_down else f"({up} if {rising.test} else {down})"
        more = boolean(f"{current.text} != {last.text} and {inside}")
    low = max(stepped.low, last.low) if going_down else stepped.low
    high = min(stepped.high, last.high) if going_up else stepped.high
    if current.letter is not None:
        draft.limits.append(Fact(current.letter, last.low, last.high))
    return (more, ranged(stepped.text, low, high)) if low <= high else (_ZERO, stepped)


def _repeat(draft: Draft, more: Value, target: Target, stepped: Value, edge: Edge) -> None:
    """The edge back into the loop, which alone stores the new value."""
    path = Draft(draft.situation, draft.address, 0)
    store(path, target, stepped)
    draft.writes += path.writes
    changes = draft.narrowed(()) or {}
    if isinstance(target, Variable):
        draft.assigned |= path.assigned
        changes[target.letter] = (stepped.low, stepped.high) if draft.in_loop else ANY
    condition = "" if more.low else more.condition
    draft.go(edge._replace(condition=condition, lines=tuple(path.lines)), changes)
