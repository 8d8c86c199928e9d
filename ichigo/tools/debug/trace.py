"""Words for what a program does: each statement as it runs, and its state at a stop."""

import struct
from collections.abc import Callable, Iterable

from ...basic.probe import Probe
from ...basic.site import Site
from ...board.clock import SECOND
from ...board.memory import ARRAY, SCREEN
from ...files.characters import shown
from ...machine import Machine
from ...machine.variables import address_of, written_name
from ...wording import tr
from .debugger import Debugger

HEADING = f"{'seconds':>11} {'line':>5}  {'statement':<32} changes"
_WORDS = struct.Struct("<128h")


class Trace(Probe):
    """Writes a row for each statement that runs: its time, line, text and changed variables."""

    def __init__(self, machine: Machine, write: Callable[[str], None]) -> None:
        self._machine, self._look, self._write = machine, machine.look, write
        self._names = {(address_of(it) - ARRAY) // 2: written_name(it) for it in machine.variables}
        self._start = ""
        self._values = b""

    def before(self, site: Site) -> bool:
        look, line = self._look, self._look.line_number_at(site.address)
        length = None if site.statement.mistake else site.statement.length
        text = shown(look.program.text_at(site.address)[:length])
        self._start = f"{look.processor_time / SECOND:11.6f} {line:>5}  {text:<32}" if line else ""
        self._values = self._machine.peek(ARRAY, SCREEN - ARRAY)
        return False

    def after(self, site: Site, next_address: int) -> bool:
        self.finish()
        return False

    def failed(self) -> bool:
        self.finish(self._look.failure.message if self._look.failure else "")
        return False

    def finish(self, remark: str = "") -> None:
        """Write the row of the statement under way, if there is one, with that remark."""
        if self._start:
            changes = []
            if (values := self._machine.peek(ARRAY, SCREEN - ARRAY)) != self._values:
                old, new = _WORDS.unpack(self._values), _WORDS.unpack(values)
                changes = [
                    f"{name}={new[at]}" for at, name in self._names.items() if new[at] != old[at]
                ]
            self._write(" ".join([self._start, *changes, remark]).rstrip())
            self._start = ""


def state_of(machine: Machine, debugger: Debugger) -> list[str]:
    """Return rows that list the variables that are not 0, the open loops and the open calls."""

    def listed(items: Iterable[object]) -> str:
        return " ".join(map(str, items)) or tr("none")

    values = (f"{written_name(name)}={value}" for name, value in machine.variables.items() if value)
    loops, calls = ([it or "-" for it in lines] for lines in (debugger.loops, debugger.calls))
    return [
        tr("variables that are not 0: {list}", list=listed(values)),
        tr("lines of the open FORs: {list}", list=listed(loops)),
        tr("lines of the open GOSUBs: {list}", list=listed(calls)),
    ]
