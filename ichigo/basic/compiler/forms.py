"""The inline forms: Python that stands in place of a call, where the call would cost most."""

from ...board.memory import SCREEN, VARIABLES
from . import output
from .calls import call, inline
from .draft import Draft
from .operators import absolute
from .strays import guarded
from .sums import add, choose, multiply
from .values import HIGHEST, Value, constant

_DONE = constant(0)  # a command's value

inline("ABS")(absolute)


@inline("PEEK")
def _peek(draft: Draft, address: Value) -> Value:
    return draft.read(_byte_at(draft, guarded(draft, draft.as_address(address))).text, 0, 255)


def _byte_at(draft: Draft, address: Value) -> Value:
    """In a loop A-Z are locals, which must be written back before a PEEK that reaches them."""
    if not draft.in_loop or address.outside(VARIABLES, SCREEN - 1):
        return Value(f"memory[{address.text}]", 0, 255)
    if address.choice:
        test, yes, no = address.choice
        return choose(test, _byte_at(draft, yes), _byte_at(draft, no))
    if not address.is_simple:
        address = draft.named(address)
    base, offset = address.parts
    clear = f"{base.text} >= {SCREEN - offset} or {base.text} < {VARIABLES - offset}"
    return Value(f"(memory if {clear} else spilled(locals()))[{address.text}]", 0, 255)


@inline("COPY")
def _copy(draft: Draft, *arguments: Value) -> Value:
    to, source, count = (draft.named(draft.wrapped(it)) for it in arguments)
    return call(draft, "COPY", [*(guarded(draft, it, count.text) for it in (to, source)), count])


@inline("RND")
def _random(draft: Draft, limit: Value) -> Value:
    limit = draft.wrapped(limit)
    text = f"draw() % {limit.text}" if limit.low > 0 else f"draw_below({limit.text})"
    return draft.compute(text, 0, max(min(limit.high, HIGHEST) - 1, 0))


@inline("LINE")
def _line(draft: Draft) -> Value:
    return call(draft, "LINE", [constant(draft.address)])


@inline("WAIT")
def _wait(draft: Draft, frames: Value, *power: Value) -> Value | None:
    if power or not frames.within(0, HIGHEST):
        return None
    draft.timed = True
    draft.emit(f"wait({frames.text})")
    return _DONE


@inline("SCR")
def _cell(draft: Draft, *place: Value) -> Value | None:
    if not (mode := draft.situation.console) or not place:
        return None
    x, y, tests = output.on_screen(draft, mode, *place)
    cell = add(draft, x, add(draft, multiply(draft, y, constant(mode.width)), constant(SCREEN)))
    text = f"memory[{cell.text}]"
    return draft.read(f"({text} if {' and '.join(tests)} else 0)" if tests else text, 0, 255)


@inline("LOCATE")
def _locate(draft: Draft, *place: Value) -> Value | None:
    if not (mode := draft.situation.console) or len(place) != 2:
        return None
    output.locate(draft, mode, *place)
    return _DONE


@inline("DEC$")
def _decimal(draft: Draft, number: Value, width: Value = _DONE) -> Value | None:
    if not width.is_constant:
        return None
    output.write_number(draft, number, width.low)
    return _DONE
