"""Runs two versions of a program side by side, and demands the same effects of both."""

from array import array
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from random import Random

from ...basic.reader import NUMBER, table_of
from ...board import Board
from ...board.clock import SECOND
from ...board.image import lines_of
from ...board.memory import ARRAY_LENGTH, VARIABLE_COUNT, wrap
from ...host.environment import seconds
from ...wording import tr
from .sights import Effect, difference
from .subject import Subject, Trial, Version
from .witness import READS

__all__ = ["Budget", "Verdict", "Version", "comparing"]

_RUNS, _TRIES_A_START = 4, 3
_SHARE_OF_STARTS = 0.25
_LONGEST_START = 60  # in statements
_SMALL_NUMBERS = (0, 0, 0, 1, 1, 2, 3, 5, 7, 15, 23, 31, -1)
_SLACK = SECOND // 4  # by which a copy may be late, besides taking twice as long


@dataclass
class Budget:
    """Limits a comparison to a count of the source's statements and of this computer's seconds.

    The statements decide how far it goes. The seconds end one whose statements are very slow.
    """

    statements: int = 60_000
    seconds: float = 5


@dataclass
class Verdict:
    """Holds the difference that a comparison found, if any, and how much it checked."""

    difference: Effect | None = None
    line: int | None = None  # the source's, where they differed
    error: str = ""  # that ended a run of both
    has_ended: bool = False  # whether the source came to its end in any run
    reads_clock: bool = False
    runs: int = 0
    starts: int = 0
    sights: int = 0
    times: list[int] = field(default_factory=lambda: [0, 0])  # of both, for the same work
    reached: set[int] = field(default_factory=set)  # the addresses of the source's statements

    def report(self) -> Iterator[str]:
        """Yield the lines that tell the user what differed, or else what was checked."""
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
    budget: Budget | None = None,
    steps_all: bool = True,
) -> Generator[None, None, Verdict]:
    """Compare two versions on spare boards like that one, yielding often, and return a verdict.

    Only the first run gets the keys. Without `steps_all` it gets much further, but cannot say which
    statements were reached.
    """
    budget = budget or Budget()
    pair = _Pair(Subject(source, board, steps_all), Subject(copy, board, steps_all), budget)
    table, verdict = table_of(board.firmware), pair.verdict
    tokens = [it for line in lines_of(source.listing.image) for it in table.scan(line.text)]
    runs = _RUNS if any(it.kind in READS or it.kind == "RND(" for it in tokens) else 1
    verdict.reads_clock = any(it.kind == "TICK(" for it in tokens)
    for_starts = int(budget.statements * _SHARE_OF_STARTS) if source.starts else 0
    for number in range(runs):
        trial = Trial(wrap(seed + number), b"" if number else keys)
        yield from pair.running(
            trial, (budget.statements - for_starts) // runs, 1 / (runs + 1 - number)
        )
    numbers = [it.value + step for it in tokens if it.kind == NUMBER for step in (-1, 0, 1)]
    for trial in _starts(len(source.starts), numbers):
        length = min(for_starts // (_TRIES_A_START * len(source.starts)), _LONGEST_START)
        yield from pair.running(trial, length, 1)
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
    def __init__(self, source: Subject, copy: Subject, budget: Budget) -> None:
        self.source, self._copy, self._budget = source, copy, budget
        self.verdict = Verdict()

    def running(self, trial: Trial, statements: int, share: float) -> Iterator[None]:
        """Run both, for that many of the source's statements and that share of the seconds left."""
        source, copy, verdict, budget = self.source, self._copy, self.verdict, self._budget
        if verdict.difference or budget.seconds <= 0:
            return
        is_from_top, floor = trial.start is None, budget.seconds * (1 - share)
        source.begin(trial, avoids_text=not is_from_top)
        copy.begin(trial)
        self._began = self._latest = source.now, copy.now
        while not verdict.difference and budget.seconds > floor:
            started = seconds()
            if source.witness.sights:
                self._catch_up()
            elif statements > 0 and not source.is_over:
                statements -= source.run_a_little()
            else:
                break
            budget.seconds -= seconds() - started
            yield
        if is_from_top:
            verdict.runs += 1
            verdict.has_ended |= source.is_over
            verdict.error = verdict.error or source.error
            for place in (0, 1):
                verdict.times[place] += self._latest[place] - self._began[place]
        else:
            verdict.starts += 1

    def _catch_up(self) -> None:
        """Run the copy towards the source's next sight, and compare those that both have."""
        copy, expected, found = self._copy, self.source.witness.sights, self._copy.witness.sights
        if not found:
            allowed = 2 * (expected[0].time - self._latest[0]) + _SLACK
            if copy.is_over or copy.now - self._latest[1] > allowed:
                self._differ(Effect.PATH, expected[0].address)
                return
            copy.run_a_little()
        while expected and found and not self.verdict.difference:
            one, other = expected.popleft(), found.popleft()
            self.verdict.sights += 1
            self._latest = one.time, other.time
            if effect := difference(one, other):
                self._differ(effect, one.address)

    def _differ(self, effect: Effect, address: int) -> None:
        line = self.source.program.line_at(address)
        self.verdict.difference, self.verdict.line = effect, line.number if line else None
