"""Says whether a program shows the same as the first one, and only then calls it quicker."""

from collections.abc import Iterator
from typing import NamedTuple

from ...files.characters import shown
from ...tools.comparing import Effect, first_difference, unlike_pictures
from ...tools.timing.published import duration
from .result import Result

_COLUMNS = {768: 32, 192: 16, 48: 8, 12: 4}  # by the count of cells
_ROWS_SHOWN = 6


class Likeness(NamedTuple):
    first_difference: int | None  # a lap, from 1
    laps_compared: int
    differs_in: str | None = None  # the effect's name


def likeness_of(result: Result, first: Result) -> Likeness:
    """Compare a program with the first one. A whole run counts as one lap."""
    if result.ends != first.ends:
        return Likeness(None, 0)
    count = min(len(first.sights), len(result.sights))
    if found := first_difference(first.sights, result.sights):
        return Likeness(found[0] + 1, count, found[1].name.lower())
    return Likeness(None, count)


def verdict(result: Result, first: Result) -> Iterator[str]:
    both, (lap, count, name) = f"{result.name} and {first.name}", likeness_of(result, first)
    if result.ends != first.ends:
        yield f"{both} are not compared: one ends, and the other loops."
    elif result.timing.firmware != first.timing.firmware:
        yield f"{both} are not compared: they were timed on different firmware."
    elif lap is None or name is None:
        where = "at the end" if first.ends else f"at the start of each of {count} laps"
        yield f"{both} show the same {where}."
        yield _on_time(result.name, first.name, result.seconds / first.seconds)
    else:
        effect = Effect[name.upper()]
        where = "by the end" if first.ends else f"first at the start of lap {lap}"
        yield f"{both} differ in {effect.words}, {where}."
        pictures = unlike_pictures(first.sights[lap - 1], result.sights[lap - 1])
        if pictures and pictures[0].cells != pictures[1].cells:
            yield from _rows_that_differ(first, result, pictures[0].cells, pictures[1].cells)
        yield from _on_unlike_work(result, first)


def _on_unlike_work(result: Result, first: Result) -> Iterator[str]:
    ratio = result.seconds / first.seconds
    if first.ends and not (result.lap and first.lap):
        yield "Their times are not compared, since they may not have done the same work."
        return
    if result.lap and first.lap:
        ratio = result.lap.seconds / first.lap.seconds
        laps = (
            f"{it.name} {duration(lap.seconds)} (line {lap.line}, {lap.laps} laps)"
            for it, lap in ((first, first.lap), (result, result.lap))
        )
        yield f"Both end, but not alike, so they are compared by the lap: {', '.join(laps)}."
    if ratio >= 1:
        yield _on_time(result.name, first.name, ratio, " by the lap")
    else:
        yield f"The laps of {result.name} are shorter, but that may be because they do less."


def _on_time(name: str, first: str, ratio: float, basis: str = "") -> str:
    if ratio == 1:
        return f"{name} takes the same time as {first}{basis}."
    if ratio <= 0.5:
        return f"{name} is quicker than {first}: {1 / ratio:.1f} times the speed."
    word, more = ("quicker", "less") if ratio < 1 else ("slower", "more")
    change = f"{abs(ratio - 1):.1%}" if abs(ratio - 1) >= 0.001 else "under 0.1%"
    return f"{name} is {word} than {first}{basis}: {change} {more} time."


def _rows_that_differ(first: Result, result: Result, one: bytes, other: bytes) -> Iterator[str]:
    if len(one) != len(other):
        yield "  the screens have different sizes"
        return
    width = _COLUMNS[len(one)]
    cells = [at for at in range(len(one)) if one[at] != other[at]]
    rows = sorted({at // width for at in cells})
    yield f"  {len(cells)} of {len(one)} cells, from x {cells[0] % width}, y {rows[0]}"
    yield f"     y  {first.name[:width]:<{width}}   {result.name}"
    for y in rows[:_ROWS_SHOWN]:
        left, right = (shown(it[y * width : (y + 1) * width]) for it in (one, other))
        yield f"  {y:>4} |{left}| |{right}|"
