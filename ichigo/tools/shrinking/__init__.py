"""Makes a program as small as it can, in stages, and then checks that it still does the same."""

import re
from bisect import bisect_right
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from typing import NamedTuple

from ...basic.own_text import TextUse, follower_of, use_of_text
from ...basic.program import END_MARK, labels_of
from ...basic.reader import table_of
from ...board import Board
from ...board.image import AUTO_RUN, encode_line, image_of, lines_of, used_size
from ...board.memory import LARGE_PROGRAM_SIZE, PROGRAM, PROGRAM_SIZE
from ...files.listing import Listing
from ...files.tidying import tidied
from ...wording import tr
from . import arranging, rewriting
from .checking import checking
from .dependence import dependence_of, why_in_the_way
from .draft import DraftCopy
from .flow import Flow, Lines
from .meaning import Reader
from .result import Shrunk

__all__ = ["Shrunk", "shrinking"]

_MOST_CODE = 8 * PROGRAM_SIZE
_MOST_FOLLOWED = 24 * PROGRAM_SIZE  # beyond that, a string's address is not a positive number
_REMARK = re.compile(rb"'|REM", re.IGNORECASE)


class _Stage(NamedTuple):
    change: str
    lines: Lines

    @property
    def size(self) -> int:
        return sum(len(encode_line(*line)) for line in self.lines.items())


def shrinking(
    listing: Listing, board: Board, checks: bool = True, use: TextUse | None = None
) -> Generator[None, None, Shrunk]:
    """Make the copy of a program for a board like that one. Yield often, so that a view can draw.

    Leave out the check only if the result is compared with its source in some other way. Give
    the use of its text only if a part of the program that has such a use is missing.
    """
    image = tidied(listing.image, listing.pokes)
    stored = lines_of(image)
    unchanged = Shrunk(listing, listing.size, {it.number: it.end - it.address for it in stored})
    too_long = tr("it was not tried, since it has over 8 KiB besides its comments")
    if sum(len(_REMARK.split(it.text)[0].replace(b" ", b"")) for it in stored) > _MOST_CODE:
        unchanged.kept.append(too_long)
    if not stored or unchanged.kept:
        return unchanged
    lines = {line.number: line.text for line in stored}
    reader = Reader(table_of(board.firmware), labels_of(stored))
    for text in lines.values():
        yield
        reader.meaning(text)  # it is remembered, so the next step holds up no frame
    if use is None:
        if len(runnable := _runnable(image, reader)) > _MOST_FOLLOWED:
            unchanged.kept.append(too_long)
            return unchanged
        follower = follower_of(runnable, reader.table, listing.pokes)
        for _ in follower.work:  # `yield from` would close it for its other users
            yield
        use = use_of_text(follower)
    needs = yield from dependence_of(image, lines, board.firmware, reader, use)
    unchanged.kept += needs.remarks()
    if needs.on_text:
        return unchanged
    yield
    flow = Flow(reader.table, needs.fixed_lines, bool(needs.on_numbers))
    stages, costs = yield from _in_stages(draft := DraftCopy(lines, flow, _title_of(lines, reader)))
    if use.beyond and use.beyond.address < PROGRAM + stages[-1].size + len(END_MARK):
        unchanged.kept[:] = needs._replace(on_text=why_in_the_way(use.beyond)).remarks()
        return unchanged
    if draft.is_cut_short:
        unchanged.kept.append(tr("it is so long that not every way to shorten it was tried"))
    rest = image[used_size(stored) :]
    if any(rest):
        unchanged.kept.append(tr("the data after the program's end stays at its address"))

    def version(stage: _Stage) -> tuple[Listing, Lines]:
        own = image_of(stage.lines.items())
        return replace(listing, image=own[: len(own) - len(rest)] + rest, rows={}), stage.lines

    result = replace(unchanged, listing=version(stages[-1])[0], costs=costs or unchanged.costs)
    sizes = [listing.size, *(it.size for it in stages[1:])]
    saved = zip(stages[1:], sizes, strict=False)
    result.savings = [(it.change, old - it.size) for it, old in saved if it.size < old]
    source = next((it for it in stages if it.size <= LARGE_PROGRAM_SIZE), stages[-1])
    if not checks or not result.fits or source.lines == stages[-1].lines:
        return result
    verdict, result.check = yield from checking(flow, version(source), version(stages[-1]), board)
    if verdict.difference:
        unchanged.kept.append(tr("the text is left as it is, since {why}", why=result.check[0]))
        return unchanged
    if source.change:
        result.check.append(
            tr(
                "the source is too large to run, so the check began after this change: {change}",
                change=source.change,
            )
        )
    return result


def _runnable(image: bytes, reader: Reader) -> bytes:
    """Return the program as it could be run: if it is too large for that, without its comments."""
    if len(image) <= LARGE_PROGRAM_SIZE:
        return image
    return image_of((it.number, it.text[: reader.code_end(it.text)]) for it in lines_of(image))


def _title_of(lines: Lines, reader: Reader) -> int | None:
    """Return the first line's number if it is only a comment, which FILES shows, or only @ARUN."""
    number, text = next(iter(lines.items()))
    is_label = text.startswith(b"@") and not text.startswith(AUTO_RUN)
    return None if is_label or reader.first_steps(text) else number


def _in_stages(draft: DraftCopy) -> Generator[None, None, tuple[list[_Stage], dict[int, int]]]:
    """Return the source and each stage that is the smallest so far, and what the lines cost."""
    stages: list[_Stage] = [_Stage("", draft.lines)]

    def finish(change: str, *works: Iterator[None]) -> Iterator[None]:
        yield from chain(*works)
        if (stage := _Stage(change, draft.lines)).size <= stages[-1].size:
            stages.append(stage)

    can_move = not draft.flow.needs_numbers
    dropping = [arranging.dropping_labels(draft), arranging.dropping_empty_lines(draft)]
    yield from finish(
        tr("comments and labels") if draft.reader.labels and can_move else tr("comments"),
        draft.rewriting(rewriting.comments),
        *(dropping if can_move else ()),
    )
    for change, rewrite in (
        (tr("spaces"), rewriting.spaces),
        (tr("shorter numbers"), rewriting.numbers),
        (tr("short spellings"), rewriting.spellings),
        (tr("THEN and colons"), rewriting.needless_words),
        (tr("brackets and last quotes"), rewriting.brackets_and_quotes),
    ):
        yield from finish(change, draft.rewriting(rewrite))
    apart = joined = draft.lines
    if can_move:
        yield from finish(tr("joined lines"), arranging.joining(draft))
        joined = draft.lines
        yield from finish(tr("shorter line numbers"), arranging.renumbering(draft))
    is_last = stages[-1].lines == draft.lines
    return stages, _shared_out(apart, joined, draft.lines) if is_last else {}


def _shared_out(apart: Lines, joined: Lines, copy: Lines) -> dict[int, int]:
    """Share the bytes of each of the copy's lines among the source's lines that went into it."""
    costs, heads = {}, list(joined)
    groups = groupby(apart, key=partial(bisect_right, heads))
    for (_, group), line in zip(groups, copy.items(), strict=True):
        weights = {number: len(apart[number]) + 1 for number in group}
        size, total = len(encode_line(*line)), sum(weights.values())
        for number, weight in weights.items():
            costs[number] = round(size * weight / total)
            size, total = size - costs[number], total - weight
    return costs
