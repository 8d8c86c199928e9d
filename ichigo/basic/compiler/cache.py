"""One machine's compiled code, by address: single statements, and the loops that have run hot.

A POKE into a line's text drops the statements that read it, and the loops. Any other change to
the program drops everything, which is still cheap: parsing and compiling are cached by text.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, NamedTuple

from ...board.memory import ARRAY_LENGTH
from ..parser import parse_answer
from ..prompt import read_answer
from ..runtime import Activity, Runtime
from ..site import Site, site_at
from ..syntax import Number
from .draft import Situation
from .functions import loop_code, statement_code
from .graph import Graph, Place
from .layout import TooDeep
from .namespace import namespace_for
from .ranges import join
from .statements import translate
from .values import ANYTHING, Ranges

HOT_LAPS = 16
_SHORTEST_USEFUL_CYCLES = 1_000_000  # shorter slices, as at the board's pace, are just stepped
_MOST_LOOPS, _MOST_COUNTED = 64, 4096
_MOST_SEEN = 16
_MOST_GUESSES = 3  # at a loop's ranges, before it is compiled for any values


class Step(NamedTuple):
    site: Site
    name: str
    run: Callable[[], Any]  # returns the next address, or an Activity that does
    waits: bool
    computed: bool  # a jump whose target is not a plain number


@dataclass
class _Loop:
    run: Callable[[], int] | None = None  # None if it cannot be compiled
    margin: int = 0
    ranges: Ranges = field(default_factory=dict)
    guesses: int = 0


class CodeCache:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._board = runtime.board
        self._names = namespace_for(runtime, self._ask)
        self.steps: dict[int, Step] = {}
        self._repeats: dict[tuple[int, int], Step] = {}
        self._loops: dict[Place, _Loop] = {}
        self._laps: dict[Place, int] = {}
        self._seen: dict[int, set[int]] = {}
        self._avoided = 0
        self._hot_laps = HOT_LAPS
        self._board.memory.on_watched_change = self._drop

    def begin_run(self) -> None:
        self._hot_laps = HOT_LAPS

    def avoid(self, address: int) -> None:
        """Keep that statement out of compiled loops, so that each pass through it is seen."""
        if address != self._avoided:
            self._avoided = address
            self._loops.clear()

    def step_at(self, address: int) -> Step | None:
        """None if the run is over."""
        if site := self._site(address):
            self.steps[address] = self._step(Situation(site))
        return self.steps.get(address)

    def repeat_of(self, site: Site) -> Step:
        """That NEXT, for the newest FOR."""
        key = site.address, self._runtime.loops[-1]
        if key not in self._repeats:
            self._repeats[key] = self._step(Situation(site, self._site(key[1])))
        return self._repeats[key]

    def saw_jump(self, site: Site, target: int) -> None:
        seen = self._seen.setdefault(site.address, set())
        if target not in seen and len(seen) < _MOST_SEEN:
            seen.add(target)
            self._drop_loops()

    def run_loop(self, address: int) -> int:
        """Called at each jump backward. Runs on from there at full speed, if that is possible."""
        left, runtime = self._board.clock.left, self._runtime
        if left < _SHORTEST_USEFUL_CYCLES:
            return address
        place = Place(address, tuple(runtime.loops), tuple(runtime.calls))
        loop = self._loops.get(place) or self._warm(place)
        if not loop or not loop.run or left <= loop.margin:
            return address
        words = self._board.memory.words
        for letter, (low, high) in loop.ranges.items():
            if not low <= words[ARRAY_LENGTH + letter] <= high:
                self._loops[place] = self._compile_loop(place, loop)
                return address
        return loop.run()

    def _warm(self, place: Place) -> _Loop | None:
        if len(self._laps) > _MOST_COUNTED:
            self._laps.clear()
        self._laps[place] = self._laps.get(place, 0) + 1
        if self._laps[place] < self._hot_laps:
            return None
        if len(self._loops) >= _MOST_LOOPS:
            self._drop_loops()
        self._loops[place] = self._compile_loop(place, None)
        return self._loops[place]

    def _compile_loop(self, place: Place, outgrown: _Loop | None) -> _Loop:
        graph = Graph(self._runtime, place, self._seen, self._avoided)
        if not graph.nodes:
            return _Loop()
        guesses = outgrown.guesses + 1 if outgrown else 1
        guess = self._present_ranges(graph) if guesses <= _MOST_GUESSES else {}
        try:
            code, ranges, margin = loop_code(
                graph, join(guess, outgrown.ranges) if outgrown else guess
            )
        except TooDeep:
            return _Loop()
        ranges = {letter: known for letter, known in ranges.items() if known != ANYTHING}
        return _Loop(FunctionType(code, self._names), margin, ranges, guesses)

    def _present_ranges(self, graph: Graph) -> Ranges:
        """A guess at what later entries will hold: what changes was probably nearer 0 before."""
        nodes = graph.nodes.values()
        changing = {letter for node in nodes for letter in translate(node.situation).assigned}
        words = self._board.memory.words
        values = {it: words[ARRAY_LENGTH + it] for node in nodes for it in node.letters}
        return {
            letter: (min(value, 0), max(value, 0)) if letter in changing else (value, value)
            for letter, value in values.items()
        }

    def _site(self, address: int) -> Site | None:
        return site_at(self._runtime.program, self._runtime.table, address)

    def _step(self, situation: Situation) -> Step:
        code, waits = statement_code(situation)
        statement = situation.site.statement
        jumps = statement.name in ("GOTO", "GOSUB")
        computed = jumps and not isinstance(statement.arguments[0], Number)
        return Step(
            situation.site, statement.name, FunctionType(code, self._names), waits, computed
        )

    def _ask(self) -> Activity[int]:
        address, text = yield from read_answer(self._board)
        answer = parse_answer(text, self._runtime.table, self._runtime.program.labels)
        step = self._step(Situation(Site(address, answer, address)))
        value: int = (yield from step.run()) if step.waits else step.run()
        return value

    def _drop_loops(self) -> None:
        if self._loops:
            self._hot_laps *= 2  # so that a program that keeps changing is not forever compiled
        self._loops.clear()
        self._laps.clear()

    def _drop(self, start: int, end: int) -> None:
        self._drop_loops()
        self._repeats.clear()
        self._board.clock.interrupt()
        if self._runtime.program.follow_change(start, end):
            stale = [at for at, it in self.steps.items() if at < end and start <= it.site.last_read]
            for address in stale:
                del self.steps[address]
        else:
            self.steps.clear()
            self._seen.clear()
            self._runtime.program.forget()
            self._board.memory.unwatch()
