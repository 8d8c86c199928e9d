"""The ways to shorten one line. Each only proposes edits, and the draft keeps the sound ones."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...basic.reader import NUMBER
from ...basic.spans import ARITHMETIC
from ...board.codes import NAMED_KEYS
from ...board.memory import wrap
from .meaning import Reader


class Edit(NamedTuple):
    """A proposal to put that text in place of a part of a line."""

    start: int
    end: int
    text: bytes


Rewrite = Callable[[bytes, Reader], Iterator[Edit]]

_CONSTANTS = {it: NAMED_KEYS[it][0] for it in ("LEFT", "RIGHT", "UP", "DOWN", "SPACE")}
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
    "SCR(": b"SCR(",
}
# A value with no bracket calls no function, so no key is read in it.
_PLAIN = rb'[^:("]*'
_IDIOMS = (
    (rb"LET([A-Z]|\[[^]]*\]),", rb"\1="),
    (rb"<>0|!=0|STEP1", b""),
    (rb"([A-Z]|\[[^][]*\]|(?:BTN|INKEY|SCR|ASC|PEEK|RND|IN)\([^()]*\))=0", rb"!\1"),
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


def comments(text: bytes, reader: Reader) -> Iterator[Edit]:
    """Propose dropping the comment at the line's end."""
    if not text[(end := reader.code_end(text)) :].isspace():
        yield Edit(end, len(text), b"")


def spaces(text: bytes, reader: Reader) -> Iterator[Edit]:
    """Propose dropping spaces: a statement's at once, which is quick, and else one by one."""
    for pattern in (rb'[^":]+', rb" +"):
        for found in re.finditer(pattern, text):
            yield Edit(*found.span(), found[0].replace(b" ", b""))


def needless_words(text: bytes, reader: Reader) -> Iterator[Edit]:
    """Propose dropping each THEN and each colon."""
    for token in reader.tokens(text):
        if token.kind == "THEN":
            yield from (Edit(token.start, token.end, it) for it in (b"", b":"))
    yield from _by_pattern(text, (b":", b""))


def spellings(text: bytes, reader: Reader) -> Iterator[Edit]:
    """Propose the shortest spelling of each keyword and idiom, such as ? for PRINT."""
    for token in reader.tokens(text):
        if token.kind in _SHORTEST:
            yield Edit(token.start, token.end, _SHORTEST[token.kind])
    yield from _by_pattern(text, *_IDIOMS)


def numbers(text: bytes, reader: Reader) -> Iterator[Edit]:
    """Propose each number, constant and fixed sum as one decimal number.

    Hex is never shorter than decimal, which has no trap before a letter either.
    """
    for token in reader.tokens(text):
        if token.kind == NUMBER or token.kind in _CONSTANTS:
            yield from _numeral(token.start, token.end, _CONSTANTS.get(token.kind, token.value))
    for found in re.finditer(rb'(?:ASC|PEEK)\("([^"])"\)', text, re.IGNORECASE):
        yield from _numeral(*found.span(), found[1][0])
    for found in re.finditer(rb"(?<!\d)(?=((\d{1,5})([-+*])(\d{1,5})))", text):
        value = ARITHMETIC[found[3].decode()](int(found[2]), int(found[4]))
        yield from _numeral(*found.span(1), wrap(value))


def brackets_and_quotes(text: bytes, reader: Reader) -> Iterator[Edit]:
    """Propose dropping each pair of brackets, and a quote that ends the line."""
    opened = []
    for token in reader.tokens(text):
        if token.kind.endswith("("):
            opened.append(token)
        elif token.kind == ")" and (first := opened.pop()).kind == "(":
            yield Edit(first.start, token.end, text[first.end : token.start])
    yield from _by_pattern(text, (rb'"$', b""))


def mergers(text: bytes, _: Reader) -> Iterator[Edit]:
    """Make one LET or POKE of two that store side by side."""
    yield from _by_pattern(text, *_MERGERS)


def _numeral(start: int, end: int, value: int) -> Iterator[Edit]:
    return (Edit(start, end, b"%d" % it) for it in (value, value & 0xFFFF))


def _by_pattern(text: bytes, *rules: tuple[bytes, bytes]) -> Iterator[Edit]:
    for pattern, replacement in rules:
        for found in re.finditer(pattern, text, re.IGNORECASE):
            yield Edit(*found.span(), found.expand(replacement))
