"""One program's times, with the boards that they are compared with."""

from dataclasses import asdict
from typing import NamedTuple

from ...tools.comparing import Sight
from ...tools.timing.published import Comparison
from ...tools.timing.stopwatch import Lap, Timing

PUBLISHED = "published"
LINES_SHOWN = 15


class Result(NamedTuple):
    file: str
    name: str  # safe to print
    timing: Timing
    comparisons: list[Comparison]
    sights: list[Sight]  # at each lap's start, or at the end
    lap: Lap | None  # of a program that ends, and is compared with another

    @property
    def ends(self) -> bool:
        return self.timing.lap_line is None

    @property
    def seconds(self) -> float:
        return self.timing.seconds[self.timing.firmware]

    @property
    def subject(self) -> str:
        line, laps = self.timing.lap_line, self.timing.laps
        if line is None:
            return f"{self.name}: the whole run, from RUN to its end"
        return f"{self.name}: a lap of the loop at line {line} (mean of {laps})"

    def as_json(self) -> dict[str, object]:
        comparisons = [it.as_json() for it in self.comparisons]
        lap = {"by_lap": asdict(self.lap)} if self.lap else {}
        return {"file": self.file, **asdict(self.timing), "comparisons": comparisons, **lap}


def board_time(comparison: Comparison) -> str:
    return f"{'about ' * (comparison.source == PUBLISHED)}{comparison.board:g} s"
