"""The changes that move lines: dropping empty ones, joining them and numbering them afresh."""

from bisect import bisect_left
from collections.abc import Callable, Container, Generator, Iterator

from ...basic.program import LONGEST_LINE
from .dependence import JUMPS
from .meaning import Reader
from .rewriting import mergers, rewritten

Lines = dict[int, bytes]

# Nothing is joined after these: it would be skipped, or could no longer be started by hand.
_ENDS_A_LINE = {"IF", "ELSE", "REM", "GOTO", "RETURN", "END", "CONT"}


def _jumps(number: int, text: bytes, by: Reader) -> Iterator[tuple[slice, str, int]]:
    """Yield each jump's place, its keyword and its target. CONT is a GOTO to its own line."""
    for at, statement in by.statements(text):
        place = slice(at, at + statement.tokens[-1].end)
        if statement.name == "CONT":
            yield place, "GOTO", number
        elif statement.name in JUMPS:
            yield place, statement.name, statement.tokens[1].value


def _retargeted(number: int, text: bytes, by: Reader, new: Callable[[int], int]) -> bytes:
    for place, name, target in reversed([*_jumps(number, text, by)]):
        jump = (b"GSB%d" if name == "GOSUB" else b"GOTO%d") % new(target)
        if (name, new(target)) == ("GOTO", new(number)):
            jump = b"CONT"
        if new(target) != target or jump == b"CONT":
            text = text[: place.start] + jump + text[place.stop :]
    return text


def without_empty_lines(lines: Lines, by: Reader) -> Lines:
    """A jump to one goes to the next line instead. If there is none, the last is kept."""
    kept = [number for number, text in lines.items() if text != b"'"]
    targets = (it for number in kept for *_, it in _jumps(number, lines[number], by))
    if not kept or any(target > kept[-1] for target in targets):
        kept.append(max(lines))
    return {
        number: _retargeted(number, lines[number], by, lambda it: kept[bisect_left(kept, it)])
        for number in kept
    }


def joining(lines: Lines, by: Reader, fixed: Container[int]) -> Generator[None, None, Lines]:
    targets = {it for number, text in lines.items() for *_, it in _jumps(number, text, by)}
    joined: Lines = {}
    last = None
    for number, text in lines.items():
        yield
        if number in fixed:
            joined[number], last = text, None
            continue
        text = rewritten(text, mergers, by)
        both = None if last is None or number in targets else _as_one(joined[last], text, by)
        if last is not None and both and len(b"%d %s" % (last, both)) <= LONGEST_LINE:
            joined[last] = both
        else:
            joined[number], last = text, number
    return joined


def _as_one(first: bytes, second: bytes, by: Reader) -> bytes | None:
    if any(it.name in _ENDS_A_LINE for _, it in by.statements(first)):
        return None
    meaning = [*(by.meaning(first) or ()), *(by.meaning(second) or ())]
    for both in (first + b":" + second, first + b'":' + second):
        if by.meaning(both) == meaning:
            return rewritten(both, mergers, by)
    return None


def renumbered(lines: Lines, by: Reader) -> Lines:
    new = {old: number for number, old in enumerate(lines, 1)}
    return {new[old]: _retargeted(old, text, by, new.__getitem__) for old, text in lines.items()}
