"""Translates a command or function: by its inline form if it has one, or else as a call."""

from collections.abc import Callable
from typing import TypeVar

from ..commands import ROUTINES, Needs
from .draft import Draft
from .values import Value

_Form = TypeVar("_Form", bound=Callable[..., Value | None])
_FORMS: dict[str, Callable[..., Value | None]] = {}


def inline(name: str) -> Callable[[_Form], _Form]:
    """A form is given the draft and the arguments, unwrapped. It returns None to decline."""

    def register(form: _Form) -> _Form:
        _FORMS[name] = form
        return form

    return register


def perform(draft: Draft, name: str, arguments: list[Value]) -> Value:
    form = _FORMS.get(name)
    return (form and form(draft, *arguments)) or call(draft, name, arguments)


def call(draft: Draft, name: str, arguments: list[Value]) -> Value:
    """Call the routine behind a command or function."""
    routine = ROUTINES[name]
    needs = routine.needs
    draft.timed |= Needs.CLOCK in needs
    draft.waits |= routine.waits
    draft.writes += [routine.writes] if routine.writes else []
    draft.alone |= routine.waits or bool(needs & (Needs.ALONE | Needs.STEERS))
    text = f"{routine.python_name}({', '.join(draft.wrapped(it).text for it in arguments)})"
    if needs & (Needs.READS | Needs.WRITES):
        draft.emit("{spill}")
    result = draft.compute(f"yield from {text}" if routine.waits else text, *routine.result)
    if Needs.WRITES in needs:
        draft.emit("{reload}")
        draft.forget_ranges()
    return result
