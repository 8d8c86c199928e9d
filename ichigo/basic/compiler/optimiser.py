"""Decides which loops to compile, and when: a little at a time, out of what running has earned.

Effort is counted in stepped statements. It never touches the emulated clock, and a loop computes
the same compiled or not, so none of this can change a result.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from types import FunctionType

from ...board.console import Mode
from ...board.memory import ARRAY_LENGTH
from ..outline import Place
from ..probe import Focus
from ..runtime import Runtime
from ..site import Site
from ..spans import ANY
from .functions import loop_code
from .graph import Graph, Work
from .layout import TooDeep
from .namespace import namespace_for
from .ranges import analyse, join
from .statements import translate
from .values import Ranges

HOT_LAPS = 16
_FEWEST_USEFUL_STATEMENTS = 20  # shorter slices, as at the board's pace, are just stepped
_MOST_LOOPS, _MOST_COUNTED = 64, 4096
_MOST_SEEN = 16
_MOST_GUESSES = 3  # at a loop's ranges, before it is compiled for any values

_MOST_EAGER_MISSES, _PATIENCE = 64, 24

_SHARE = 0.35  # of the effort of stepping all that has run, which compiling may use
_FIRST_CREDIT, _MOST_CREDIT = 25_000, 200_000  # the first is enough for one ordinary program
_INSTALMENT = 5000  # then a view has its turn
_CYCLES_A_STATEMENT = 50_000  # on the high side, so compiled code earns no more than it saves
_CYCLES_A_CHARGED_STATEMENT = 100


_Entry = tuple[Place, Focus, Mode]


@dataclass
class _Loop:
    run: Callable[[], int] | None = None  # None if it cannot be compiled
    margin: int = 0
    ranges: Ranges = field(default_factory=dict)
    guesses: int = 0


class Optimiser:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._clock = runtime, runtime.board.clock
        self._letters = runtime.board.memory.words[ARRAY_LENGTH:]
        self._names = namespace_for(runtime)
        self._loops: dict[_Entry, _Loop] = {}
        self._laps: dict[Place, int] = {}
        self._seen: dict[int, set[int]] = {}
        self._hot_laps = HOT_LAPS
        self._job: Work[None] | None = None
        self._credit: float = _FIRST_CREDIT
        self._misses = 0
        self.patience = 0  # statements to step before asking again, since asking takes time too

    def begin_run(self) -> None:
        self._hot_laps, self._misses, self.patience = HOT_LAPS, 0, 0

    def saw_jump(self, site: Site, target: int) -> None:
        seen = self._seen.setdefault(site.address, set())
        if target not in seen and len(seen) < _MOST_SEEN:
            seen.add(target)
            self.drop_loops()

    def drop_loops(self) -> None:
        if self._loops or self._job:
            self._hot_laps *= 2  # so that a program that keeps changing is not forever compiled
        self._loops.clear()
        self._laps.clear()
        self._job = None

    def forget(self) -> None:
        """The program's lines have moved."""
        self.drop_loops()
        self._seen.clear()

    def run_loop(self, address: int, focus: Focus, stepped: int) -> int:
        """Called at a jump backward. Runs on from there at full speed, if that is possible."""
        clock, runtime = self._clock, self._runtime
        self._credit += stepped * _SHARE
        self._misses += 1
        if self._misses > _MOST_EAGER_MISSES:
            self.patience = _PATIENCE + self._misses % 7  # uneven, so that no loop always escapes
        each = _CYCLES_A_CHARGED_STATEMENT if runtime.program.charges else _CYCLES_A_STATEMENT
        if clock.left < _FEWEST_USEFUL_STATEMENTS * each:
            return address
        if self._job and self._credit > 0:
            self._pay_instalment(self._job)
            return address
        place = Place(address, tuple(runtime.loops), tuple(runtime.calls))
        entry = place, focus, runtime.board.console.mode
        loop = self._loops.get(entry)
        if loop is None:
            if not self._job and self._is_hot(place):
                self._begin(entry, None)
            return address
        if not loop.run or (left := clock.left) <= loop.margin:
            return address
        for letter, (low, high) in loop.ranges.items():
            if not low <= self._letters[letter] <= high:
                if not self._job:
                    self._begin(entry, loop)
                return address
        self._misses = self.patience = 0
        address = loop.run()
        if clock.left > 0:  # a pause hides how much was work
            self._credit += (left - clock.left) * _SHARE / each
        return address

    def _is_hot(self, place: Place) -> bool:
        if len(self._laps) > _MOST_COUNTED:
            self._laps.clear()
        self._laps[place] = laps = self._laps.get(place, 0) + 1
        return laps >= self._hot_laps

    def _begin(self, entry: _Entry, outgrown: _Loop | None) -> None:
        if len(self._loops) >= _MOST_LOOPS:
            self.drop_loops()
        self._credit = min(self._credit, _MOST_CREDIT)
        self._job = self._compile(entry, outgrown, self._letters.tolist())

    def _pay_instalment(self, job: Work[None]) -> None:
        self._clock.interrupt()
        floor = max(self._credit - _INSTALMENT, 0)
        for effort in job:
            self._credit -= effort
            if self._credit <= floor:
                return
        self._job = None

    def _compile(self, entry: _Entry, outgrown: _Loop | None, values: list[int]) -> Work[None]:
        place, focus, mode = entry
        guesses = outgrown.guesses + 1 if outgrown else 1
        avoided = {*focus.addresses, *self._runtime.program.starts_of(focus.lines)}
        while True:
            graph = Graph(self._runtime, place, mode, self._seen, avoided)
            yield from graph.explore()
            if not graph.nodes:
                self._loops[entry] = _Loop()
                return
            guess = _guess_ranges(graph, values) if guesses <= _MOST_GUESSES else {}
            guess = join(guess, outgrown.ranges) if outgrown else guess
            drafts, ranges = yield from analyse(graph, guess)
            # Only the ranges can tell what a POKE may reach.
            writers = {at.address for at, it in drafts.items() if it.may_write(focus.memory)}
            if not writers:
                break
            avoided |= writers
        try:
            code, margin = yield from loop_code(graph, drafts)
        except TooDeep:
            self._loops[entry] = _Loop()
            return
        ranges = {letter: known for letter, known in ranges.items() if known != ANY}
        self._loops[entry] = _Loop(FunctionType(code, self._names), margin, ranges, guesses)


def _guess_ranges(graph: Graph, values: list[int]) -> Ranges:
    """At what later entries will hold: what changes was probably nearer 0 before."""
    nodes = graph.nodes.values()
    changing = {letter for node in nodes for letter in translate(node.situation).assigned}
    return {
        it: (min(values[it], 0), max(values[it], 0)) if it in changing else (values[it], values[it])
        for node in nodes
        for it in node.letters
    }
