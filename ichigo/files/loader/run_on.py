"""Cuts apart a listing whose lines a web page has run together."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...basic.program import LONGEST_LINE
from ...board.image import LARGEST_LINE_NUMBER

FEWEST_LINES = 3
_NUMBER = re.compile(r"(?<![^ \t])[0-9]{1,5}(?![0-9])(?= *[^ 0-9])")


class Cut(NamedTuple):
    """One way to cut a row into lines. `starts` holds each line's offset, and then the end."""

    starts: tuple[int, ...]
    tie_at: int | None = None  # where another cut with as many lines differs


def cut_run_on(text: str, is_valid: Callable[[int, int], bool]) -> Cut | None:
    """Return the cut that gives the most valid lines with rising numbers, or None if too few."""
    numbers = {
        found.start(): int(found[0])
        for found in _NUMBER.finditer(text)
        if 0 < int(found[0]) <= LARGEST_LINE_NUMBER
    }
    if 0 not in numbers or len(set(numbers.values())) < FEWEST_LINES:
        return None
    numbers[len(text)] = LARGEST_LINE_NUMBER + 1
    best = {0: Cut((0,))}  # the best way to arrive at each place
    for end, next_number in list(numbers.items())[1:]:
        earliest = len(text[:end].rstrip(" ")) - LONGEST_LINE
        starts = [start for start in best if start >= earliest and numbers[start] < next_number]
        for start in sorted(starts, key=lambda start: -len(best[start].starts)):
            cut, rival = Cut((*best[start].starts, end), best[start].tie_at), best.get(end)
            if rival and len(rival.starts) > len(cut.starts):
                break
            if is_valid(start, end):
                best[end] = _preferred(text, rival, cut) if rival else cut
    found = best.get(len(text))
    return found if found and len(found.starts) > FEWEST_LINES else None


def _preferred(text: str, first: Cut, second: Cut) -> Cut:
    """Return the cut with the rounder line numbers, since people number in tens."""

    def roundness(cut: Cut) -> int:
        numbers = (_NUMBER.match(text, start) for start in cut.starts[:-1])
        return sum(found[0].endswith("0") for found in numbers if found)

    differs_at = min(set(first.starts) ^ set(second.starts))
    return Cut(max(first, second, key=roundness).starts, differs_at)
