"""Finds, changes and adds the POKEs by which a program sets the glyphs #E0-#FF."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple, NoReturn

from ..basic.keywords import Does
from ..basic.lint import statements_of
from ..basic.outline import Outline
from ..basic.program import can_be_typed
from ..basic.reader import DEFAULT_TABLE, NUMBER
from ..basic.spans import span_of
from ..basic.syntax import Call, Number, Statement, nodes_in
from ..board.image import AUTO_RUN, LARGEST_LINE_NUMBER, image_of
from ..wording import tr
from .glyphs import CODES, SIDE
from .reading import ListingError

Lines = dict[int, bytes]  # each line's text, by its number, in order
_Position = tuple[int, int]  # a line's number, and an offset in its text


class GlyphPoke(NamedTuple):
    """Holds the rows that a POKE gives one glyph, and where they stand in the program."""

    place: _Position
    rows: bytes
    numbers: list[slice]  # where the rows are written in the line's text


def poke_of(code: int, lines: Lines) -> GlyphPoke | None:
    """Find the POKE of plain numbers that gives the glyph its shape as the program starts."""
    pokes, start = _pokes_of(code, lines), _opening_clp(lines)
    return next((it for it in pokes if start and it.place > start), pokes[0] if pokes else None)


def first_used(lines: Lines) -> int | None:
    """Return the first glyph that the program sets, or else the first that it prints."""
    poked = (code for text in lines.values() for code, _ in _pokes_in(text) if code in CODES)
    printed = (
        argument.value
        for statement in _statements(lines).values()
        for node in nodes_in(*statement.arguments)
        if isinstance(node, Call) and node.name == "CHR$"
        for argument in node.arguments
        if isinstance(argument, Number)
    )
    written = (code for text in lines.values() for code in text)
    return next((it for found in (poked, printed, written) for it in found if it in CODES), None)


def with_glyph(lines: Lines, code: int, rows: bytes) -> Lines:
    """Return the lines, changed so that they give the glyph those rows, after any CLP too."""
    main = poke_of(code, lines)
    for poke in reversed(_pokes_of(code, lines)):
        if main and poke.rows == main.rows:  # one with other rows is another frame
            number = poke.place[0]
            text = _with_rows(lines[number], poke.numbers, rows)
            lines = _changed(lines, number, text) or _refuse(number)
    statement = b"POKE #%X" % (SIDE * code) + b"".join(b",#%02X" % row for row in rows)
    places = [it.place for it in _pokes_of(code, lines)]
    wipes = [*_wipes(lines)]
    needs_one_first = not places and not _opening_clp(lines)
    for wipe, following in reversed([*zip(wipes, [*wipes[1:], None], strict=False)]):
        if not any(wipe < it and (not following or it < following) for it in places):
            lines = _after_clp(lines, wipe, statement)
    return _at_the_start(lines, statement) if needs_one_first else lines


def _statements(lines: Lines) -> dict[_Position, Statement]:
    """Return the statements that a run may reach, in the order of the text."""
    return _live_statements(tuple(lines.items()))


@lru_cache(maxsize=2)
def _live_statements(lines: tuple[tuple[int, bytes], ...]) -> dict[_Position, Statement]:
    outline = Outline(image_of(lines), DEFAULT_TABLE)
    placed = ((outline.line_of(it), it) for it in sorted(outline.live))
    return {(line.number, it - line.start): outline.statement(it) for line, it in placed}


def _wipes(lines: Lines) -> Iterator[_Position]:
    """Yield the place of each CLP, but for one that only tidies up as the program ends."""
    statements = [*_statements(lines).items()] if b"CLP" in b"".join(lines.values()).upper() else []
    for index, (place, statement) in enumerate(statements):
        if statement.name == "CLP" and not statement.is_bad:
            later = (it.name for _, it in statements[index + 1 :])
            if next((it for it in later if not it.startswith("CL")), "END") != "END":
                yield place


def _opening_clp(lines: Lines) -> _Position | None:
    """Return the last CLP that runs before the program starts to loop, to choose or to wait."""
    if not (wipes := [*_wipes(lines)]):
        return None
    ends = Does.BRANCH | Does.DEPART | Does.HOLD
    end = next((at for at, it in _statements(lines).items() if it.does(ends)), None)
    return max((it for it in wipes if not end or it < end), default=None)


def _pokes_of(code: int, lines: Lines) -> list[GlyphPoke]:
    return [
        poke._replace(place=(number, poke.place[1]))
        for number, text in lines.items()
        for own, poke in _pokes_in(text)
        if own == code and (number, poke.place[1]) in _statements(lines)
    ]


@lru_cache(maxsize=4096)
def _pokes_in(text: bytes) -> list[tuple[int, GlyphPoke]]:
    """Return each glyph that the line sets whole. Their places lack the line's number."""
    found, may_be_a_frame = [], False
    for at, statement in statements_of(text, DEFAULT_TABLE) if b"POKE" in text.upper() else ():
        may_be_a_frame = statement.name == "IF" or (may_be_a_frame and statement.name != "CLP")
        if statement.name != "POKE" or statement.is_bad or may_be_a_frame:
            continue
        target, *nodes = statement.arguments
        values = [it.value & 0xFF for it in nodes if isinstance(it, Number)]
        tokens = statement.tokens[1 - 2 * len(nodes) :: 2]
        is_plain = len(values) == len(nodes) and all(it.kind == NUMBER for it in tokens)
        address, highest = span_of(target)
        if is_plain and address == highest:
            numbers = [slice(at + it.start, at + it.end) for it in tokens]
            for first in range(-address % SIDE, len(values) - SIDE + 1, SIDE):
                rows = slice(first, first + SIDE)
                poke = GlyphPoke((0, at), bytes(values[rows]), numbers[rows])
                found.append(((address + first) // SIDE, poke))
    return found


def _with_rows(text: bytes, numbers: list[slice], rows: bytes) -> bytes:
    changed = bytearray(text)
    for place, row in reversed([*zip(numbers, rows, strict=True)]):
        form = {b"#": "#{:02X}", b"`": "`{:08b}"}.get(text[place][:1], "{}")
        changed[place] = form.format(row).encode()
    return bytes(changed)


def _after_clp(lines: Lines, clp: _Position, statement: bytes) -> Lines:
    number, at = clp
    text = lines[number]
    end = at + _from(text, at)[0].tokens[-1].end
    beside = _changed(lines, number, text[:end] + b":" + statement + text[end:])
    if not _runs_into_the_next(text, end):
        return beside or _refuse(number)
    if beside and any(it.does(Does.HOLD) for it in _from(text, end)):
        return beside  # the glyph may be on the screen during the wait
    return (
        _in_a_line_after(lines, number, statement)
        or beside
        or _further_on(lines, number, statement)
    )


def _at_the_start(lines: Lines, statement: bytes) -> Lines:
    """Add it after the title, in a line of its own if a number is free."""
    title = [*takewhile(lambda number: _is_title(lines[number]), lines)]
    return _further_on(lines, max(title, default=0), statement)


def _is_title(text: bytes) -> bool:
    return {it.name for it in _from(text, 0)} <= (
        {"@", "REM"} if text.startswith(AUTO_RUN) else {"REM"}
    )


def _further_on(lines: Lines, after: int, statement: bytes) -> Lines:
    """Add it at the first place with room that a run is sure to reach from that line."""
    for number in (it for it in lines if it > after):
        text = lines[number]
        if not text.startswith(AUTO_RUN) and (added := _in_a_line_after(lines, after, statement)):
            return added
        label = text[: _from(text, 0)[0].length] if text.startswith(b"@") else b""
        parts = (label, statement, text[len(label) :].lstrip(b" :"))
        if changed := _changed(lines, number, b":".join(filter(None, parts))):
            return changed
        if not _runs_into_the_next(text):
            _refuse(number)
        after = number
    return _in_a_line_after(lines, after, statement) or _refuse(after)


def _runs_into_the_next(text: bytes, offset: int = 0) -> bool:
    """Say whether a run surely goes from there to the next line, with no CLP on the way."""
    leaving = Does.JUMP | Does.DEPART
    return not any(it.does(leaving) or it.name in ("NEXT", "CLP") for it in _from(text, offset))


def _from(text: bytes, offset: int) -> list[Statement]:
    return [it for at, it in statements_of(text, DEFAULT_TABLE) if at >= offset]


def _in_a_line_after(lines: Lines, number: int, statement: bytes) -> Lines | None:
    """Put it after that line and the lines of glyphs that follow, or return None."""
    later, glyph_lines = [it for it in lines if it > number], []
    while later and _is_only_glyphs(lines[later[0]]):
        glyph_lines.append(number := later.pop(0))
    if number + 1 < min(later, default=LARGEST_LINE_NUMBER + 1):
        return dict(sorted([*lines.items(), (number + 1, statement)]))
    for own in reversed(glyph_lines):
        if changed := _changed(lines, own, lines[own] + b":" + statement):
            return changed
    return None


def _is_only_glyphs(text: bytes) -> bool:
    return all(it.startswith(b"POKE #7") for it in text.split(b":"))


def _changed(lines: Lines, number: int, text: bytes) -> Lines | None:
    """Return the lines with that one changed, or None if it would be too long."""
    return lines | {number: text} if can_be_typed(number, text) else None


def _refuse(number: int) -> NoReturn:
    text = tr(
        "there is no room for a POKE by line {number}; shorten it, or leave line numbers free",
        number=number,
    )
    raise ListingError(text)
