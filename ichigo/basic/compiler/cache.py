"""One machine's compiled statements, by address.

A POKE into a line's text drops the statements that read it, and the loops. Any other change to
the program drops everything, which is still cheap: parsing and compiling are cached by text.
"""

from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple

from ..parser import parse_answer
from ..prompt import read_answer
from ..runtime import Activity, Runtime
from ..site import Site, loop_at, site_at
from .draft import Situation
from .functions import statement_code
from .namespace import namespace_for
from .optimiser import Optimiser

_PARSED_AT_A_TIME = 16  # parsing is slow, so then a view has its turn


class Step(NamedTuple):
    site: Site
    name: str
    run: Callable[[], Any]  # returns the next address, or an Activity that does
    waits: bool
    computed: bool  # a jump whose target is not a plain number


class CodeCache:
    def __init__(self, runtime: Runtime, optimiser: Optimiser) -> None:
        self._runtime, self._board, self._optimiser = runtime, runtime.board, optimiser
        self._names = namespace_for(runtime) | {"ask": self._ask}
        self.steps: dict[int, Step] = {}
        self._repeats: dict[tuple[int, int], Step] = {}
        self._board.memory.on_watched_change = self._drop

    def step_at(self, address: int) -> Step | None:
        """None if the run is over."""
        if site := site_at(self._runtime.program, self._runtime.table, address):
            self.steps[address] = self._step(Situation(site))
            if len(self.steps) % _PARSED_AT_A_TIME == 0:
                self._board.clock.interrupt()
        return self.steps.get(address)

    def repeat_of(self, site: Site) -> Step:
        """That NEXT, for the newest FOR."""
        key = site.address, self._runtime.loops[-1]
        if key not in self._repeats:
            loop = loop_at(self._runtime.program, self._runtime.table, key[1])
            self._repeats[key] = self._step(Situation(site, loop))
        return self._repeats[key]

    def _step(self, situation: Situation) -> Step:
        site = situation.site
        if site.statement.name == "NEXT" and not situation.loop:
            return Step(site, "NEXT", int, False, False)  # what runs is its `repeat_of`
        code, waits = statement_code(situation)
        computed = site.statement.is_computed_jump
        return Step(site, site.statement.name, FunctionType(code, self._names), waits, computed)

    def _ask(self) -> Activity[int]:
        address, text = yield from read_answer(self._board)
        answer = parse_answer(text, self._runtime.table, self._runtime.program.labels)
        step = self._step(Situation(Site(address, answer, address)))
        value: int = (yield from step.run()) if step.waits else step.run()
        return value

    def _drop(self, start: int, end: int) -> None:
        self._repeats.clear()
        self._board.clock.interrupt()
        if self._runtime.program.follow_change(start, end):
            self._optimiser.drop_loops()
            stale = [at for at, it in self.steps.items() if at < end and start <= it.site.last_read]
            for address in stale:
                del self.steps[address]
        else:
            self._optimiser.forget()
            self.steps.clear()
            self._runtime.program.forget()
            self._board.memory.unwatch()
