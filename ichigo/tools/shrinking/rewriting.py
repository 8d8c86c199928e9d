"""The ways to shorten one line. Each only proposes edits, and `rewritten` keeps the sound ones."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...basic import reader, syntax
from ...basic.program import skip_gap
from ...board.memory import wrap
from .meaning import CONSTANTS, Reader


class Edit(NamedTuple):
    start: int
    end: int
    text: bytes


Rewrite = Callable[[bytes, Reader], Iterator[Edit]]

_SHORTEST = {
    "PRINT": b"?",
    "LOCATE": b"LC",
    "GOSUB": b"GSB",
    "RETURN": b"RTN",
    "CLV": b"CLV",
    "AND": b"&&",
    "NOT": b"!",
    "%": b"%",
    "==": b"=",
    "PEEK(": b"ASC(",
    "SCR(": b"SCR(",
}
# A value with no bracket calls no function, so no key is read in it.
_PLAIN = rb'[^:("]*'
_IDIOMS = (
    (rb"LET([A-Z]|\[[^]]*\]),", rb"\1="),
    (rb"<>0|!=0|STEP1", b""),
    (rb"([A-Z]|\[[^][]*\]|(?:BTN|INKEY|SCR|ASC|RND|IN)\([^()]*\))=0", rb"!\1"),
    (rb"BTN\(0\)", b"BTN()"),
    (rb'\?""', b"?"),
)
_MERGERS = (
    (
        rb"(?:LET)?\[(\d+)\][=,](%s):(?:LET)?\[\d+\][=,](?=%s(:|$))" % (_PLAIN, _PLAIN),
        rb"LET[\1],\2,",
    ),
    (rb":POKE\d+(?=,%s(:|$))" % _PLAIN, b""),
)


def rewritten(text: bytes, rewrite: Rewrite, by: Reader) -> bytes:
    """Make each of its edits that shortens the line and leaves its meaning, until none is left."""
    meaning, length = by.meaning(text), len(text) + 1
    while meaning is not None and len(text) < length:
        length = untouched = len(text)
        edits = [it for it in rewrite(text, by) if len(it.text) < it.end - it.start]
        for start, end, new in sorted(edits, key=lambda it: (-it.start, len(it.text) - it.end)):
            tried = text[:start] + new + text[end:]
            keeps_label = tried.startswith(b"@") == text.startswith(b"@")
            if end <= untouched and keeps_label and by.meaning(tried) == meaning:
                text, untouched = tried, start
    return text


def comments(text: bytes, by: Reader) -> Iterator[Edit]:
    code = [it for it in by.tokens(text) if it.kind != "REM"]
    if not text[(end := code[-1].end if code else 0) :].isspace():
        yield Edit(end, len(text), b"")


def spaces(text: bytes, by: Reader) -> Iterator[Edit]:
    """Drop them a statement at a time if that works, which is quick, and else one by one."""
    for pattern in (rb'[^":]+', rb" +"):
        for found in re.finditer(pattern, text):
            yield Edit(*found.span(), found[0].replace(b" ", b""))


def needless_words(text: bytes, by: Reader) -> Iterator[Edit]:
    for token in by.tokens(text):
        if token.kind == "THEN":
            yield from (Edit(token.start, token.end, it) for it in (b"", b":"))
    yield from _by_pattern(text, (b":", b""))


def spellings(text: bytes, by: Reader) -> Iterator[Edit]:
    for token in by.tokens(text):
        if token.kind in _SHORTEST:
            yield Edit(token.start, token.end, _SHORTEST[token.kind])
    yield from _by_pattern(text, *_IDIOMS)


def numbers(text: bytes, by: Reader) -> Iterator[Edit]:
    """Hex is never shorter than decimal, which has no trap before a letter either."""
    for token in by.tokens(text):
        if token.kind == reader.NUMBER or token.kind in CONSTANTS:
            yield from _numeral(token.start, token.end, CONSTANTS.get(token.kind, token.value))
    for found in re.finditer(rb'(?:ASC|PEEK)\("([^"])"\)', text, re.IGNORECASE):
        yield from _numeral(*found.span(), found[1][0])
    for found in re.finditer(rb"(?<!\d)(?=((\d{1,5})([-+*])(\d{1,5})))", text):
        left, right = int(found[2]), int(found[4])
        value = {b"+": left + right, b"-": left - right, b"*": left * right}[found[3]]
        yield from _numeral(*found.span(1), wrap(value))


def in_decimal(text: bytes, by: Reader) -> bytes:
    """Turn hex into decimal even where that saves nothing, so that what follows it may close up."""
    meaning = by.meaning(text)
    for token in reversed([*by.tokens(text)] if meaning else []):
        digits = b"%d" % (token.value & 0xFFFF)
        if text[token.start :].startswith(b"#") and len(digits) == token.end - token.start:
            tried = text[: token.start] + digits + text[token.end :]
            text = tried if by.meaning(tried) == meaning else text
    return text


def brackets_and_quotes(text: bytes, by: Reader) -> Iterator[Edit]:
    opened = []
    for token in by.tokens(text):
        if token.kind.endswith("("):
            opened.append(token)
        elif token.kind == ")" and (first := opened.pop()).kind == "(":
            yield Edit(first.start, token.end, text[first.end : token.start])
    yield from _by_pattern(text, (rb'"$', b""))


def mergers(text: bytes, _: Reader) -> Iterator[Edit]:
    """Make one LET or POKE of two that store side by side."""
    yield from _by_pattern(text, *_MERGERS)


def without_labels(text: bytes, by: Reader) -> bytes:
    """Drop the labels that start lines, and write each use of one as its line's number."""
    defined = {at for at, it in by.statements(text) if it.name == syntax.LABEL}
    for token in reversed([*by.tokens(text)]):
        if token.kind == "@" and token.start in defined:
            text = text[: token.start] + text[skip_gap(text, token.end) :]
        elif token.kind == "@":
            number = next(n for label, n in by.labels or () if text.startswith(label, token.start))
            text = text[: token.start] + b"%d" % number + text[token.end :]
    return text


def _numeral(start: int, end: int, value: int) -> Iterator[Edit]:
    return (Edit(start, end, b"%d" % it) for it in {value, value & 0xFFFF})


def _by_pattern(text: bytes, *rules: tuple[bytes, bytes]) -> Iterator[Edit]:
    for pattern, replacement in rules:
        for found in re.finditer(pattern, text, re.IGNORECASE):
            yield Edit(*found.span(), found.expand(replacement))
