"""Says what a bad line was meant to be, by trying small changes that the checker then accepts."""

import heapq
from collections.abc import Generator, Iterator
from itertools import count
from typing import NamedTuple

from ...basic.lint import check_line, statements_of
from ...basic.program import LONGEST_LINE
from ...basic.reader import table_of
from ...basic.syntax import Labels
from ...board.firmware import Firmware
from .change import Change, Trouble
from .harm import guesses_at_harm
from .keywords import keyword_changes
from .lacks import certain_lack, likely_lack
from .marks import mark_changes

_MOST_TRIES, _MOST_CHANGES = 300, 4
_DEAREST, _DEAREST_OF_SEVERAL = 1.75, 1.3
_CLEAR_LEAD = 0.1  # with less over the next likeliest, nothing is offered
_OTHER_FAULT = 0.3  # such as a jump to a line that is not there


class Setting(NamedTuple):
    """All that is known of the program round a line."""

    firmware: Firmware
    numbers: frozenset[int]
    labels: Labels


class Fault(NamedTuple):
    """A mistake in a line: where it is, what to say of it, and any mend."""

    start: int
    end: int
    message: str
    mended: bytes | None = None  # the line's whole text, as it was probably meant


def finding_faults(text: bytes, setting: Setting) -> Generator[None, None, list[Fault]]:
    """Find a line's faults. It yields after each change that it tries, so no frame waits for it."""
    faults = [
        Fault(offset, offset + 1, message)
        for offset, message in check_line(text, setting.firmware, setting.numbers, setting.labels)
    ]
    if not (trouble := _trouble_in(text, setting)):
        return faults
    found = yield from _searching(text, setting)
    # Reading stops at the first bad statement, so that is the last fault.
    if found:
        change, mended = found
        faults[-1] = faults[-1]._replace(mended=mended)
        if change.why:
            end = max(change.end, change.start + 1)
            faults[-1] = Fault(change.start, end, "Syntax error: " + change.why, mended)
    elif lack := certain_lack(trouble) or likely_lack(trouble):
        start, end, why = lack
        faults[-1] = Fault(start, end, "Syntax error: " + why)
    return faults


def _searching(
    typed: bytes, setting: Setting
) -> Generator[None, None, tuple[Change, bytes] | None]:
    """Try the likeliest first. A change that only gets further along the line may have another."""
    order, seen = count(), {typed}
    waiting: list[tuple[float, int, bytes, int, tuple[Change, ...]]] = [(0, -1, typed, -1, ())]
    mended: dict[object, tuple[float, Change, bytes]] = {}
    for _ in range(_MOST_TRIES):
        best = min((it[0] for it in mended.values()), default=float("inf"))
        if not waiting or waiting[0][0] > best + _CLEAR_LEAD:
            break
        cost, _, text, reached, changes = heapq.heappop(waiting)
        if not (trouble := _trouble_in(text, setting)):
            others = check_line(text, setting.firmware, setting.numbers, setting.labels)
            cost += _OTHER_FAULT * len([*others])
            mended.setdefault(_meaning(text, setting), (cost, changes[0], text))
        elif trouble.at > reached and _may_go_on(changes) and not certain_lack(trouble):
            for change in sorted(_changes_for(trouble, setting, bool(changes))):
                new = change.applied_to(text)
                if new not in seen and len(new) <= LONGEST_LINE:
                    seen.add(new)
                    passed = max(trouble.at, change.end) + len(new) - len(text)
                    entry = cost + change.cost, next(order), new, passed, (*changes, change)
                    heapq.heappush(waiting, entry)
        yield
    ranked = sorted(mended.values())
    if not ranked or (ranked[1:] and ranked[1][0] < ranked[0][0] + _CLEAR_LEAD):
        return None
    _, change, text = ranked[0]
    # It is ruled out only now, or a less likely mend would be offered in its place.
    is_harmful = guesses_at_harm(typed, text, table_of(setting.firmware), setting.labels)
    return None if is_harmful else (change, text)


def _may_go_on(changes: tuple[Change, ...]) -> bool:
    return len(changes) < _MOST_CHANGES and all(it.cost <= _DEAREST_OF_SEVERAL for it in changes)


def _changes_for(trouble: Trouble, setting: Setting, is_further: bool) -> Iterator[Change]:
    table, dearest = table_of(setting.firmware), _DEAREST_OF_SEVERAL if is_further else _DEAREST
    changes = (*keyword_changes(trouble, table), *mark_changes(trouble, table))
    return (change for change in changes if change.cost <= dearest)


def _trouble_in(text: bytes, setting: Setting) -> Trouble | None:
    for start, statement in statements_of(text, table_of(setting.firmware), setting.labels):
        if statement.is_bad:
            at = start + (statement.mistake.token.start if statement.mistake else 0)
            return Trouble(text, start, at, statement)
    return None


def _meaning(text: bytes, setting: Setting) -> object:
    """Return a value that is the same for two spellings of one line, as with LC and LOCATE."""
    statements = statements_of(text, table_of(setting.firmware), setting.labels)
    return tuple((it.name, repr(it.arguments)) for _, it in statements)
