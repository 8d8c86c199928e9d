"""The edits that span lines: dropping labels and empty lines, joining lines and numbering them.

Each is only a proposal, which `Draft.take` keeps or drops.
"""

from collections.abc import Callable, Iterator

from ...basic import syntax
from ...basic.program import LONGEST_LINE, skip_gap
from .flow import AUTO_RUN, JUMPS, Flow, Lines
from .meaning import Reader
from .rewriting import Rewrite, mergers, rewritten

EMPTY = b"'"  # a line cannot be stored with no text

# What is joined after these would be skipped, or could no longer be started by hand.
_ENDS_A_LINE = {"IF", "ELSE", "REM", "GOTO", "RETURN", "END", "CONT", "STOP"}


class Draft:
    """The program as it is being shrunk. No edit gets in without passing the test of meaning."""

    def __init__(self, lines: Lines, flow: Flow, title: int | None) -> None:
        self.lines, self.flow, self._title = lines, flow, title
        self.reader = flow.reader(lines)
        self._meaning = flow.meaning(lines)

    def editable(self) -> list[int]:
        return [it for it in self.lines if it != self._title and it not in self.flow.fixed]

    def take(self, lines: Lines) -> bool:
        """Make those the lines, if they mean the same and a board can take them."""
        changed = (it for it in lines.items() if self.lines.get(it[0]) != it[1])
        if any(len(b"%d %s" % it) > LONGEST_LINE for it in changed):
            return False
        if not lines or self.flow.meaning(lines) != self._meaning:
            return False
        self.lines, self.reader = lines, self.flow.reader(lines)
        return True

    def rewriting(self, rewrite: Rewrite) -> Iterator[None]:
        """Shorten each line by itself."""
        self.lines = dict(self.lines)
        for number in self.editable():
            yield
            self.lines[number] = rewritten(self.lines[number], rewrite, self.reader) or EMPTY


def dropping_labels(draft: Draft) -> Iterator[None]:
    """Write each use of a label as its line's number, and then drop the labels."""
    for edit in (_without_label_uses, _without_labels):
        for number in draft.editable():
            if (text := edit(draft.lines[number], draft.reader)) != draft.lines[number]:
                yield
                draft.take(draft.lines | {number: text})


def dropping_empty_lines(draft: Draft) -> Iterator[None]:
    """Drop each run of empty lines. A jump to one goes to the next line instead."""
    editable, empty = set(draft.editable()), set[int]()
    for number, text in [*draft.lines.items(), (0, b"")]:
        if text == EMPTY and number in editable:
            empty.add(number)
        elif empty:
            yield
            kept = {it: own for it, own in draft.lines.items() if it not in empty}
            targets = dict.fromkeys(empty if number else (), number)
            draft.take(_retargeted(kept, draft.reader, targets.get))
            empty = set()


def joining(draft: Draft) -> Iterator[None]:
    """Join each line to the one before, wherever that may be done."""
    yield from draft.rewriting(mergers)
    editable, last = set(draft.editable()), None
    targets = {it for text in draft.lines.values() for _, it in _jumps(text, draft.reader)}
    for number in list(draft.lines):
        yield
        if (
            last is None
            or number in targets
            or number not in editable
            or not _join(draft, last, number)
        ):
            last = number if number in editable else None


def renumbering(draft: Draft) -> Iterator[None]:
    """Number the lines from 1, and write a jump to its own line as CONT where that is shorter."""
    new = {old: number for number, old in enumerate(draft.lines, 1)}
    lines = _retargeted(draft.lines, draft.reader, new.get)
    draft.take({new[old]: text for old, text in lines.items()})
    for number, text in list(draft.lines.items()):
        for place, target in reversed([*_jumps(text, draft.reader)]):
            if target == number and text[: place.start].upper().endswith(b"GOTO"):
                yield
                now = draft.lines[number]
                draft.take(
                    draft.lines | {number: now[: place.start - 4] + b"CONT" + now[place.stop :]}
                )


def _join(draft: Draft, first: int, second: int) -> bool:
    head, tail = draft.lines[first], draft.lines[second]
    if any(it.name in _ENDS_A_LINE for _, it in draft.reader.statements(head)):
        return False
    others = {number: text for number, text in draft.lines.items() if number != second}
    return any(
        draft.take(others | {first: rewritten(head + glue + tail, mergers, draft.reader)})
        for glue in (b":", b'":')
    )


def _jumps(text: bytes, reader: Reader) -> Iterator[tuple[slice, int]]:
    """Yield where each fixed target is written, and its value."""
    meaning = reader.meaning(text)
    for step, (at, statement) in reader.first_steps(text).items() if meaning else ():
        if (
            meaning
            and statement.name in JUMPS
            and isinstance(target := meaning.steps[step].parts[0], int)
        ):
            yield slice(at + statement.tokens[1].start, at + statement.tokens[-1].end), target


def _retargeted(lines: Lines, reader: Reader, new: Callable[[int], int | None]) -> Lines:
    changed = {}
    for number, text in lines.items():
        for place, target in reversed([*_jumps(text, reader)]):
            if (new_target := new(target)) and text[place][:1] != b"@":
                text = text[: place.start] + b"%d" % new_target + text[place.stop :]
        changed[number] = text
    return changed


def _without_label_uses(text: bytes, reader: Reader) -> bytes:
    for place, target in reversed([*_jumps(text, reader)]):
        if text[place].startswith(b"@"):
            text = text[: place.start] + b"%d" % target + text[place.stop :]
    return text


def _without_labels(text: bytes, reader: Reader) -> bytes:
    for at, statement in reversed(reader.statements(text)):
        if statement.name == syntax.LABEL and (at or not text.startswith(AUTO_RUN)):
            text = text[:at] + text[skip_gap(text, at + statement.length) :]
    return text or EMPTY
