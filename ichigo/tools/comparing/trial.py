"""Runs two versions of a program side by side, and demands the same effects of both."""

from array import array
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from random import Random

from ...basic.errors import Error
from ...basic.keywords import Does
from ...basic.reader import NUMBER
from ...board import Board
from ...board.clock import SECOND
from ...board.memory import ARRAY_LENGTH, VARIABLE_COUNT, wrap
from ...wording import tr
from .sights import Effect, difference
from .subject import Subject, Trial, Version

__all__ = ["Verdict", "Version", "comparing"]

BUDGET = 60_000  # of the source's work, in statements. The host's clock has no say.
_ALLOWANCE_OF_THE_COPY = 5  # times that, since machine code is slow on a host
_RUNS, _TRIES_A_START = 4, 3
_SHARE_OF_STARTS = 0.25
_LONGEST_START = 60  # in statements
_SMALL_NUMBERS = (0, 0, 0, 1, 1, 2, 3, 5, 7, 15, 23, 31, -1)
_SLACK = SECOND // 4  # by which a copy may be late, besides taking twice as long


@dataclass
class Verdict:
    """Holds the difference that a comparison found, if any, and how much it checked."""

    difference: Effect | None = None
    line: int = 0  # the source's, where they differed
    error: str = ""  # that ended a run of both
    has_ended: bool = False  # whether any run was compared to its end
    reads_clock: bool = False
    runs: int = 0
    starts: int = 0
    sights: int = 0
    times: list[int] = field(default_factory=lambda: [0, 0])  # of both, for the same work
    reached: set[int] = field(default_factory=set)  # the addresses of the source's statements

    def report(self) -> Iterator[str]:
        """Yield the lines that tell the user what differed, or else what was checked."""
        if self.difference and self.error.startswith(Error.STRAY.value):
            yield tr("its run stops with this error: {error}", error=self.error)
            return
        if self.difference:
            yield tr(
                "the two versions differed in {effect}, at line {line}",
                effect=self.difference.words,
                line=self.line,
            )
            return
        if self.error:
            yield tr(
                "in a run with made-up keys, both versions stop with this error: {error}",
                error=self.error,
            )
        if self.reads_clock:
            yield tr("the check gave both the same TICK; on a board, a quicker one reads less")
        yield tr(
            "this is a check, not a proof: both versions printed, showed, played and put on the "
            "pins the same. Runs from the top: {runs}. Starts in the middle, with random "
            "variables: {starts}. Points compared: {points:,}",
            runs=self.runs,
            starts=self.starts,
            points=self.sights,
        )


def comparing(
    source: Version,
    copy: Version,
    board: Board,
    keys: bytes = b"",
    seed: int = 1,
    budget: int | None = None,
    steps_all: bool = True,
) -> Generator[None, None, Verdict]:
    """Compare two versions on spare boards like that one, yielding often, and return a verdict.

    Only the first run gets the keys. Without `steps_all` it gets much further, but cannot say which
    statements were reached.
    """
    pair = _Pair(Subject(source, board, steps_all), Subject(copy, board, steps_all))
    budget, verdict, statements = budget or BUDGET, pair.verdict, pair.source.outline.statements
    is_steered = any(it.involves(Does.READ) or "RND" in it.words for it in statements.values())
    runs = _RUNS if is_steered else 1
    verdict.reads_clock = any("TICK" in it.words for it in statements.values())
    for_starts = int(budget * _SHARE_OF_STARTS) if source.starts else 0
    for number in range(runs):
        trial = Trial(wrap(seed + number), b"" if number else keys)
        yield from pair.running(trial, (budget - for_starts) // runs)
    tokens = (token for it in statements.values() for token in it.tokens)
    numbers = [it.value + step for it in tokens if it.kind == NUMBER for step in (-1, 0, 1)]
    for trial in _starts(len(source.starts), numbers):
        length = min(for_starts // (_TRIES_A_START * len(source.starts)), _LONGEST_START)
        yield from pair.running(trial, length)
    verdict.reached = pair.source.reached
    return verdict


def _starts(count: int, numbers: list[int]) -> Iterator[Trial]:
    """Yield trials whose variables are small, or near a number that the program may test for."""
    for seed in range(_TRIES_A_START * count):
        chance = Random(seed)
        values = chance.choices(_SMALL_NUMBERS, k=ARRAY_LENGTH + VARIABLE_COUNT)
        for cell in chance.sample(range(len(values)), len(values) // 4) if numbers else ():
            values[cell] = wrap(chance.choice(numbers))
        yield Trial(seed, start=seed % count, variables=array("h", values).tobytes())


class _Pair:
    def __init__(self, source: Subject, copy: Subject) -> None:
        self.source, self._copy = source, copy
        self.verdict = Verdict()

    def running(self, trial: Trial, budget: int) -> Iterator[None]:
        """Run both, until the source's end or until it has done that much work."""
        source, copy, verdict = self.source, self._copy, self.verdict
        if verdict.difference:
            return
        is_from_top = trial.start is None
        source.begin(trial, avoids_text=not is_from_top)
        copy.begin(trial)
        self._began = self._latest = source.now, copy.now
        allowance = _ALLOWANCE_OF_THE_COPY * budget
        while not verdict.difference and allowance > 0:
            if source.witness.sights:
                allowance -= self._catch_up()
            elif budget > 0 and not source.is_over:
                budget -= source.run_a_little()
            else:
                break
            yield
        if is_from_top:
            verdict.runs += 1
            verdict.has_ended |= source.is_over and not source.witness.sights
            verdict.error = verdict.error or source.error
            for place in (0, 1):
                verdict.times[place] += self._latest[place] - self._began[place]
        else:
            verdict.starts += 1

    def _catch_up(self) -> int:
        """Run the copy towards the source's next sight, compare any, and return what that cost."""
        copy, expected, found = self._copy, self.source.witness.sights, self._copy.witness.sights
        allowed = 2 * (expected[0].time - self._latest[0]) + _SLACK
        if not found and (copy.is_over or copy.now - self._latest[1] > allowed):
            self._differ(Effect.PATH, expected[0].address)
        cost = 0 if found or self.verdict.difference else copy.run_a_little()
        while expected and found and not self.verdict.difference:
            one, other = expected.popleft(), found.popleft()
            self.verdict.sights += 1
            self._latest = one.time, other.time
            if effect := difference(one, other):
                self._differ(effect, one.address)
        return cost

    def _differ(self, effect: Effect, address: int) -> None:
        line = self.source.program.line_at(address) or self.source.outline.lines[0]
        self.verdict.difference, self.verdict.line = effect, line.number
