"""The edits that span lines: dropping labels and empty lines, joining lines and numbering them.

Each is only a proposal, which the draft keeps or drops.
"""

from collections.abc import Callable, Iterator
from functools import partial

from ...basic import syntax
from ...basic.keywords import Does
from ...basic.program import can_be_typed, skip_gap
from ...board.image import AUTO_RUN
from .draft import EMPTY, DraftCopy, Proposal
from .flow import JUMPS, Lines
from .meaning import Reader
from .rewriting import mergers


def dropping_labels(draft: DraftCopy) -> Iterator[None]:
    """Write each use of a label as its line's number, and then drop the labels."""
    for edit in (_without_label_uses, _without_labels):
        changes = []
        for number in draft.editable():
            if (text := edit(draft.lines[number], draft.reader)) != draft.lines[number]:
                yield
                draft.reader.meaning(text)  # it is remembered, so the test holds up no frame
                changes.append(_replacing(number, text))
        yield from draft.taking(changes)


def dropping_empty_lines(draft: DraftCopy) -> Iterator[None]:
    """Send each jump to an empty line on to the next, and then drop the empty lines."""
    editable, following = set(draft.editable()), None
    targets: dict[int, int | None] = {}
    for number, text in reversed(draft.lines.items()):
        if text == EMPTY and number in editable:
            targets[number] = following
        else:
            following = number
    retargeted = _retargeted(draft.lines, draft.reader, targets.get).items()
    yield from draft.taking([_replacing(*it) for it in retargeted if draft.lines[it[0]] != it[1]])
    yield from draft.taking([partial(_dropping, number) for number in targets])


def joining(draft: DraftCopy) -> Iterator[None]:
    """Join each line to the one before, wherever that may be done."""
    yield from draft.rewriting(mergers)
    targets = {it for text in draft.lines.values() for _, it in _jumps(text, draft.reader)}
    editable, texts = set(draft.editable()), dict(draft.lines)
    tails: dict[int, list[int]] = {}  # by the line that they are joined to
    head = None
    for number, text in draft.lines.items():
        yield
        may_join = head is not None and number in editable and number not in targets
        both = _as_one(draft, texts[head], text) if head is not None and may_join else None
        if head is not None and both and can_be_typed(head, both):
            texts[head] = both
            tails.setdefault(head, []).append(number)
        else:
            head = number if number in editable else None
    yield from draft.taking([_replacing(it, texts[it], *own) for it, own in tails.items()])


def renumbering(draft: DraftCopy) -> Iterator[None]:
    """Number the lines from 1, and write a jump to its own line as CONT."""
    new = {old: number for number, old in enumerate(draft.lines, 1)}
    renumbered = {
        new[old]: it for old, it in _retargeted(draft.lines, draft.reader, new.get).items()
    }
    for text in renumbered.values():
        yield
        draft.reader.meaning(text)

    def renumber(lines: Lines) -> None:
        lines.clear()
        lines.update(renumbered)

    yield from draft.taking([renumber])
    shorter = ((it, _with_cont(it, text, draft.reader)) for it, text in draft.lines.items())
    yield from draft.taking([_replacing(*it) for it in shorter if draft.lines[it[0]] != it[1]])


def _replacing(number: int, text: bytes, *dropped: int) -> Proposal:
    def change(lines: Lines) -> None:
        lines[number] = text
        for it in dropped:
            del lines[it]

    return change


def _dropping(number: int, lines: Lines) -> None:
    del lines[number]


def _as_one(draft: DraftCopy, head: bytes, tail: bytes) -> bytes | None:
    """Return the two lines as one, closing a string that ends the first if need be."""
    statements = draft.reader.statements(head)
    is_closed = any(
        it.name == "REM" or (it.does(Does.BRANCH | Does.DEPART) and it.name != "NEXT")
        for _, it in statements
    )
    is_held = any(it.does(Does.HOLD) for _, it in draft.reader.statements(tail))
    if is_held and any(it.is_counting for _, it in statements):
        return None  # Esc mostly comes in a wait, and CONT then starts that line again
    if is_closed or not statements:
        return None  # the second would be skipped, or could no longer be started by hand
    return draft.rewritten(head + (b'":' if head.count(b'"') % 2 else b":") + tail, mergers)


def _with_cont(number: int, text: bytes, reader: Reader) -> bytes:
    for place, target in reversed([*_jumps(text, reader)]):
        if target == number and text[: place.start].upper().endswith(b"GOTO"):
            text = text[: place.start - len("GOTO")] + b"CONT" + text[place.stop :]
    return text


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
