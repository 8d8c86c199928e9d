"""The variables and the array, and the open loops and calls."""

import re
from functools import partial
from typing import NamedTuple

from ...board.memory import wrap
from ...files.characters import plain_forms
from ...machine.variables import Name, address_of, written_name
from ...wording import tr
from ..debugging import Debugging
from ..dialogs.question import Ask, Choice, Question
from ..notes import Notes
from ..runner import Runner

_NUMBER = re.compile(r"(-?)(?:([0-9]{1,5})|#([0-9A-F]{1,4})|`([01]{1,16}))", re.IGNORECASE)


class VariableCell(NamedTuple):
    name: Name
    label: str
    value: int
    has_changed: bool  # in the last move, or while running since the last look
    is_watched: bool


class VariableCells(NamedTuple):
    """What the Variables tab shows. `stacks` names the open FORs and GOSUBs."""

    stacks: str
    cells: list[VariableCell]


class VariablesPanel:
    """The Variables tab, which shows each value and marks those that have just changed."""

    def __init__(self, runner: Runner, debugging: Debugging, notes: Notes, ask: Ask) -> None:
        self._runner = runner
        self._debugging = debugging
        self._notes = notes
        self._ask = ask
        self._values: dict[Name, int] = {}
        self._changed: set[Name] = set()
        self._looked_at: object = None

    def show(self) -> VariableCells:
        machine, debugger = self._runner.machine, self._runner.debugger
        if self._looked_at != machine.history.moment:
            values = dict(machine.variables)
            self._changed = {it for it in self._values if self._values[it] != values[it]}
            self._values = values
            self._looked_at = machine.history.moment
        loops, calls = (
            ", ".join(str(line or "-") for line in lines) or tr("none")
            for lines in (debugger.loops, debugger.calls)
        )
        cells = [
            VariableCell(
                name, written_name(name), value, name in self._changed, self._is_watched(name)
            )
            for name, value in self._values.items()
        ]
        stacks = tr("open FOR: {loops}      open GOSUB: {calls}", loops=loops, calls=calls)
        return VariableCells(stacks, cells)

    def edit(self, name: Name) -> None:
        """Offer to set a variable, to watch it, or to find who changed it."""
        debugger = self._runner.debugger
        watching = Choice(tr("Watch"), lambda _: debugger.watch(name))
        if self._is_watched(name):
            watching = Choice(tr("Stop watching"), lambda _: debugger.clear(span=_span(name)))
        text = tr("Type a new value, or watch it to pause whenever it changes.")
        asking = Choice(tr("Who changed it?"), lambda _: self._debugging.find_change(_span(name)))
        buttons = [Choice(tr("Set"), partial(self._set, name)), watching, asking]
        value = self._runner.machine.variables[name]
        self._ask(Question(written_name(name), text, buttons, entry=str(value)))

    def _is_watched(self, name: Name) -> bool:
        return _span(name) in self._runner.debugger.watched

    def _set(self, name: Name, text: str) -> None:
        if (value := _value_of(text)) is None:
            self._notes.warn(tr("'{text}' is not a number from -32768 to 32767", text=text[:40]))
        else:
            self._runner.machine.variables[name] = value


def _value_of(text: str) -> int | None:
    """Read a number. Hex and binary give 16 bits, so #FFFF is -1, as in BASIC."""
    if not (found := _NUMBER.fullmatch(plain_forms(text).replace(" ", ""))):
        return None
    sign, decimal, hexadecimal, binary = found.groups()
    size = int(decimal) if decimal else wrap(int(hexadecimal or binary, 16 if hexadecimal else 2))
    value = -size if sign else size
    return value if value == wrap(value) else None


def _span(name: Name) -> tuple[int, int]:
    return address_of(name), address_of(name) + 1
