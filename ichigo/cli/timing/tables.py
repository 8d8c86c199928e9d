"""The times as text."""

from collections.abc import Iterable, Iterator

from wcwidth import ljust, rjust, wcswidth

from ...machine import FIRMWARES
from ...tools.timing.published import Comparison, caveats, duration
from ...tools.timing.stopwatch import LineTime
from .result import LINES_SHOWN, Result, board_time
from .verdict import likeness_of, verdict

_TEXT_SHOWN = 48
_WORTH_SAVING = 0.1


def one_program(result: Result) -> Iterator[str]:
    timing = result.timing
    yield f"{result.subject}\n"
    for firmware, seconds in timing.seconds.items():
        boards = [_against_board(it) for it in result.comparisons if it.firmware == firmware]
        waits = {name: it[firmware] for name, it in timing.waits.items() if it[firmware]}
        parts = {"work": seconds - sum(waits.values()), **waits} if waits else {}
        split = ", ".join(f"{name} {duration(it)}" for name, it in parts.items())
        row = f"  firmware {firmware:<6}{duration(seconds):>10}"
        yield "   ".join(filter(None, (row, split, *boards)))
    for firmware, reason in timing.not_timed.items():
        yield f"  firmware {firmware:<7}is not timed: {reason}"
    factor = timing.seconds[timing.firmware] / timing.host_seconds
    yield (
        f"  this computer  {duration(timing.host_seconds):>10}"
        f"   flat out, {factor:,.0f} times the speed of {timing.firmware}\n"
    )
    yield from _remarks([result])
    yield f"\n   line  share  {'on ' + timing.firmware:>9}"
    yield from map(_row_of, timing.lines[:LINES_SHOWN])
    if rest := timing.lines[LINES_SHOWN:]:
        yield f"        {sum(line.share for line in rest):>6.1%}  in {len(rest)} more lines"
    if len(timing.statements) > 1:
        yield "\n  the slowest line, by statement"
        yield from map(_row_of, timing.statements)


def _row_of(line: LineTime) -> str:
    text = line.text if len(line.text) <= _TEXT_SHOWN else line.text[: _TEXT_SHOWN - 3] + "..."
    return f"  {line.line:>5} {line.share:>6.1%}  {duration(line.seconds):>9}  {text}"


def _cells(name: str, times: Iterable[dict[str, float]]) -> list[str]:
    return [duration(it[name]) if name in it else "-" for it in times]


def side_by_side(results: list[Result]) -> Iterator[str]:
    timings = [it.timing for it in results]
    laps = ("the whole run" if it.lap_line is None else f"lap at {it.lap_line}" for it in timings)
    rows = [["", *(it.name for it in results)], ["timed", *laps]]
    for name in FIRMWARES:
        rows.append([f"firmware {name}", *_cells(name, (it.seconds for it in timings))])
    firmware = timings[0].firmware
    for name in timings[0].waits:
        waits = [it.waits[name] for it in timings]
        if any(it.get(firmware) for it in waits):
            rows.append([f"{name}, on {firmware}", *_cells(firmware, waits)])
    rows += [[""] * len(rows[0]), [f"lines, on {firmware}", *[""] * len(results)]]
    by_line = [{line.line: duration(line.seconds) for line in it.lines} for it in timings]
    for number in sorted({line.line for it in timings for line in it.lines[:LINES_SHOWN]}):
        rows.append([f"{number:>5}", *(it.get(number, "-") for it in by_line)])
    yield from _aligned(rows)
    yield ""
    for result in results[1:]:
        yield from verdict(result, results[0])
    for result in results:
        for it in result.comparisons:
            yield f"{result.name} on {it.firmware}, {_against_board(it)}"
            yield from _alike_beside(it, result, results)
        for name, reason in result.timing.not_timed.items():
            yield f"{result.name} is not timed on {name}: {reason}"
    yield from _remarks(results)


def _remarks(results: list[Result]) -> Iterator[str]:
    for result in results:
        if (saved := 1 - result.timing.uart_0_seconds / result.seconds) >= _WORTH_SAVING:
            yield (
                f"UART 0 would save {saved:.0%} of the time of {result.name} on "
                f"{result.timing.firmware}, if nothing needs what it sends on the serial line."
            )
    yield from caveats().values()


def _alike_beside(board: Comparison, timed: Result, results: list[Result]) -> Iterator[str]:
    """Set each program that shows the same beside the real board's time too."""
    for other in results:
        likeness, seconds = likeness_of(other, timed), other.timing.seconds.get(board.firmware)
        if seconds and not other.comparisons and likeness.laps_compared and not likeness.differs_in:
            yield (
                f"{other.name} on {board.firmware}: {duration(seconds)}, "
                f"beside {board_time(board)}: {board.board / seconds:,.1f} times the speed"
            )


def _against_board(it: Comparison) -> str:
    difference = f"{it.ours - it.board:+.3g} s ({it.difference:+.0%})"
    return f"{it.source}: {board_time(it)}, difference {difference}"


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    first, *widths = (max(map(wcswidth, column)) for column in zip(*rows, strict=True))
    for label, *cells in rows:
        columns = (rjust(cell, width + 3) for cell, width in zip(cells, widths, strict=True))
        yield f"  {ljust(label, first)}{''.join(columns)}".rstrip()


def published_loops(loops: dict[str, list[Comparison]]) -> Iterator[str]:
    for text, comparisons in loops.items():
        yield f"{text}\n  {'board':<16}{'published':>15}{'ours':>7}  difference"
        for it in comparisons:
            published = f"{it.board:g} {it.unit}"
            yield (
                f"  {it.source:<16}{published:>15}{it.ours:>7.0f}"
                f"  {it.difference:>+6.1%} as {it.firmware}"
            )
        yield ""
    yield caveats()["1.2.3"]
    yield "The 1.2 betas were faster than 1.2.3, by about 13% as its release notes give it."
    yield "To add the posted Game of Life's row (about 40 s a generation on 1.2.3), save the"
    yield "post's text as post.txt and run: ichigo timing post.txt"
