"""The times as bars, for --plot."""

from collections.abc import Iterator

from ...machine import FIRMWARES
from ...tools.timing.published import Comparison, caveats, duration
from ...views.chart import Bar, Chart
from .result import LINES_SHOWN, Result, board_time


def of_programs(results: list[Result]) -> list[Chart]:
    title = results[0].subject if len(results) == 1 else "The time of a lap, or of a whole run"
    footnote = " ".join(caveats().values())
    return [Chart(title, list(_times(results)), footnote), *map(_shares, results)]


def _times(results: list[Result]) -> Iterator[Bar]:
    for firmware in FIRMWARES:
        for result in (it for it in results if firmware in it.timing.seconds):
            label = f"firmware {firmware}" + f", {result.name}" * (len(results) > 1)
            for it in result.comparisons:
                if it.firmware == firmware:
                    yield Bar(f"{label}: {it.source}", it.board, board_time(it), is_measured=True)
            seconds = result.timing.seconds[firmware]
            yield Bar(label, seconds, duration(seconds))


def _shares(result: Result) -> Chart:
    lines = result.timing.lines
    shown = sorted(lines[:LINES_SHOWN], key=lambda it: it.line)
    bars = [
        Bar(f"{it.line}  {it.text}", it.share, f"{it.share:.1%}   {duration(it.seconds)}")
        for it in shown
    ]
    if rest := lines[LINES_SHOWN:]:
        share = sum(it.share for it in rest)
        bars.append(Bar(f"{len(rest)} more lines", share, f"{share:.1%}"))
    return Chart(f"{result.name}: each line's share, on {result.timing.firmware}", bars)


def of_published_loops(loops: dict[str, list[Comparison]]) -> list[Chart]:
    charts = [Chart(text, [*_pairs(comparisons)]) for text, comparisons in loops.items()]
    return [*charts[:-1], charts[-1]._replace(footnote=caveats()["1.2.3"])]


def _pairs(comparisons: list[Comparison]) -> Iterator[Bar]:
    for it in comparisons:
        yield Bar(f"{it.source}: published", it.board, f"{it.board:g} {it.unit}", is_measured=True)
        yield Bar(f"ours, as {it.firmware}", it.ours, f"{it.ours:.0f} {it.unit}")
