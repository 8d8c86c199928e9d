"""One program's times, with the boards that they are compared with."""

from dataclasses import asdict
from typing import NamedTuple

from ...tools.timing.published import Comparison
from ...tools.timing.stopwatch import Timing

PUBLISHED = "published"
LINES_SHOWN = 15


class Result(NamedTuple):
    file: str
    name: str  # safe to print
    timing: Timing
    comparisons: list[Comparison]

    @property
    def subject(self) -> str:
        line, laps = self.timing.lap_line, self.timing.laps
        if line is None:
            return f"{self.name}: the whole run, from RUN to its end"
        return f"{self.name}: a lap of the loop at line {line} (mean of {laps})"

    def as_json(self) -> dict[str, object]:
        comparisons = [it.as_json() for it in self.comparisons]
        return {"file": self.file, **asdict(self.timing), "comparisons": comparisons}

    def time_over(self, other: "Result") -> float | None:
        """None if one is a lap and the other a whole run."""
        if (self.timing.lap_line is None) != (other.timing.lap_line is None):
            return None
        firmware = self.timing.firmware
        return self.timing.seconds[firmware] / other.timing.seconds[firmware]


def board_time(comparison: Comparison) -> str:
    return f"{'about ' * (comparison.source == PUBLISHED)}{comparison.board:g} s"
