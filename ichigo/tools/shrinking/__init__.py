"""Makes a program as small as it can, in stages, and then checks that it still does the same."""

import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...basic.program import labels_of, skip_gap
from ...basic.reader import table_of
from ...board import Board
from ...board.image import encode_line, lines_of, used_size
from ...board.memory import PROGRAM_SIZE
from ...files.listing import Listing
from ...files.remarks import spans
from ...files.tidying import tidied
from ...wording import tr
from . import arranging, rewriting
from .arranging import Lines
from .dependence import Dependence, dependence_of
from .meaning import Reader
from .trial import READS, Outcome, running

_SEEDS = (1, 2, 3, 4)
_STATEMENTS_CHECKED = 60_000  # in all the runs of one version together
_MOST_CODE = 8 * PROGRAM_SIZE
_REMARK = re.compile(rb"'|REM", re.IGNORECASE)
_AUTO_RUN = b"@ARUN"


class Stage(NamedTuple):
    change: str
    lines: Lines

    @property
    def chain(self) -> bytes:
        return b"".join(encode_line(*line) for line in self.lines.items())


@dataclass
class Shrunk:
    listing: Listing
    before: int
    savings: list[tuple[str, int]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def fits(self) -> bool:
        return self.listing.size <= PROGRAM_SIZE

    @property
    def headline(self) -> str:
        before, after = self.before, self.listing.size
        text = tr("{before} bytes before, and {after} after", before=before, after=after)
        if self.fits:
            return text
        return text + tr(", which is still {count} too many", count=after - PROGRAM_SIZE)

    def report(self) -> list[str]:
        savings = (tr("{change}: {count} saved", change=it, count=n) for it, n in self.savings)
        return [self.headline, *savings, *self.remarks]


def shrinking(listing: Listing, like: Board) -> Generator[None, None, Shrunk]:
    """Yield often, so that a view can go on drawing. The listing may be too large for the board."""
    image = tidied(listing.image) if listing.size <= PROGRAM_SIZE else listing.image
    lines, result = lines_of(image), Shrunk(listing, listing.size)
    code = (_REMARK.split(line.text)[0].replace(b" ", b"") for line in lines)
    if sum(map(len, code)) > _MOST_CODE:
        result.remarks.append(tr("it was not tried, since it has over 8 KiB besides its comments"))
    if not lines or result.remarks:
        return result
    by = Reader(table_of(like.firmware), labels_of(lines))
    for line in lines:
        yield
        by.meaning(line.text)  # the parser remembers it, so the next step holds up no frame
    needs = dependence_of(image, lines, like.firmware, by)
    result.remarks += needs.remarks()
    if needs.on_text:
        return result
    stages = [Stage("", {line.number: line.text for line in lines})]
    yield from _adding_stages(stages, needs, by)
    rest = image[used_size(lines) :]
    if any(rest):
        result.remarks.append(tr("the data after the program's end stays at its address"))
    versions = [
        replace(listing, image=it.chain.ljust(PROGRAM_SIZE - len(rest), b"\0") + rest, rows={})
        for it in stages
    ]
    best = yield from _checking(stages, versions, like, by, result.remarks)
    sizes = [listing.size, *(it.size for it in versions[1 : best + 1])]
    saved = zip(stages[1:], sizes, sizes[1:], strict=False)
    result.savings = [(stage.change, old - new) for stage, old, new in saved if old != new]
    result.listing = versions[best]
    return result


def _is_remark(text: bytes) -> bool:
    return skip_gap(text) == len(text) or text.lstrip(b" :")[:3].upper() == b"REM"


def _adding_stages(stages: list[Stage], needs: Dependence, by: Reader) -> Iterator[None]:
    first, opening = next(iter(stages[0].lines.items()))
    is_title = _is_remark(opening) or opening.startswith(_AUTO_RUN)
    fixed = {*needs.fixed_lines, *[first] * is_title}
    can_move = not needs.on_numbers

    def add(change: str, lines: Lines) -> None:
        if len((stage := Stage(change, lines)).chain) <= len(stages[-1].chain):
            stages.append(stage)

    for change, rewrite in (
        (tr("comments"), rewriting.comments),
        (tr("spaces"), rewriting.spaces),
        (tr("shorter numbers"), rewriting.numbers),
        (tr("short spellings"), rewriting.spellings),
        (tr("THEN and colons"), rewriting.needless_words),
        (tr("brackets and last quotes"), rewriting.brackets_and_quotes),
    ):
        lines = {}
        for number, text in stages[-1].lines.items():
            yield
            if number not in fixed:
                if rewrite is rewriting.numbers:
                    text = rewriting.in_decimal(text, by)
                text = rewriting.rewritten(text, rewrite, by) or b"'"
            lines[number] = text
        if rewrite is rewriting.comments and can_move:
            lines = arranging.without_empty_lines(_unlabelled(lines, by), by)
            change = tr("comments and labels") if by.labels else change
        add(change, lines)
    if can_move:
        add(tr("joined lines"), (yield from arranging.joining(stages[-1].lines, by, fixed)))
    if can_move and not needs.fixed_lines:
        add(tr("shorter line numbers"), arranging.renumbered(stages[-1].lines, by))


def _unlabelled(lines: Lines, by: Reader) -> Lines:
    plain = {}
    for place, (number, text) in enumerate(lines.items()):
        plain[number] = rewriting.without_labels(text, by) or b"'"
        if not place and text.startswith(_AUTO_RUN):
            is_alone = not by.statements(text)[1:]
            plain[number] = text if is_alone else _AUTO_RUN + b":" + plain[number]
    return plain


def _checking(
    stages: list[Stage], versions: list[Listing], like: Board, by: Reader, remarks: list[str]
) -> Generator[None, None, int]:
    """Return the place of the last version that runs as the first one that fits does."""
    last = len(versions) - 1
    first = next((at for at, it in enumerate(versions) if it.size <= PROGRAM_SIZE), None)
    if first is None or versions[first].image == versions[last].image:
        if first:
            remarks.append(tr("no run was compared, since only the last form fits the board"))
        return last
    kinds = {it.kind for text in stages[first].lines.values() for it in by.table.scan(text)}
    seeds = _SEEDS if kinds & {*READS, "RND("} else _SEEDS[:1]
    expected = {}
    for seed in seeds:
        count = _STATEMENTS_CHECKED // len(seeds)
        expected[seed] = yield from running(versions[first], like, seed, count)
    for best in range(last, first, -1):
        if (time := (yield from _time_if_alike(versions[best], like, expected))) is not None:
            remarks += _about_the_check(stages[first], [*expected.values()], time)
            return best
        text = tr("the runs differed, so this was taken back: {change}", change=stages[best].change)
        remarks.append(text)
    return first


def _time_if_alike(
    version: Listing, like: Board, expected: dict[int, Outcome]
) -> Generator[None, None, int | None]:
    time = 0
    for seed, outcome in expected.items():
        sights = 0 if outcome.ending else len(outcome.sights)
        found = yield from running(version, like, seed, 2 * _STATEMENTS_CHECKED, sights)
        if (found.sights, found.ending) != (outcome.sights, outcome.ending):
            return None
        time += found.time
    return time


def _about_the_check(original: Stage, outcomes: list[Outcome], time: int) -> Iterator[str]:
    if before := sum(it.time for it in outcomes):
        yield tr("time on the board for the same work: {change:+z.1%}", change=time / before - 1)
    yield tr(
        "this is a check, not a proof: both versions printed, showed, played and put on the pins "
        "the same. Runs, each with its own keys and seed: {runs}. Points compared: {points:,}",
        runs=len(outcomes),
        points=sum(len(it.sights) + bool(it.ending) for it in outcomes),
    )
    if original.change:
        yield tr(
            "the source is too large to run, so the check began after this change: {change}",
            change=original.change,
        )
    run = set().union(*(it.lines_run for it in outcomes))
    if idle := [n for n, text in original.lines.items() if n not in run and not _is_remark(text)]:
        yield tr("these lines never ran in the check: {lines}", lines=spans(idle))
