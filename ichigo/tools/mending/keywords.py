"""Finds words that are one slip of the finger away from a keyword."""

import re
from collections.abc import Iterator
from functools import cache

from ...basic.reader import Table
from ...wording import tr
from .trouble import Guess, Trouble

_LONGEST = len("IOT.OUT") + 1
_WORD = re.compile(rb"[A-Z0-9$.]+")
_KEY_ROWS = (b"1234567890", b"QWERTYUIOP", b"ASDFGHJKL", b"ZXCVBNM")
_MISTAKEN = (b"O0", b"I1", b"L1", b"IL", b"LR", b"BV", b"MN", b"S$", b"CK", b"CS", b"AU", b"AE")
_REST_OF_A_NAME = re.compile(rb"[A-Z]+ *=")  # as in LEV=5, which is no LED
_LAST_LETTER = re.compile(rb"[A-Z] *(:|$)")
_DOUBLED_IF = re.compile(rb" *(IFF) +[A-Z](?![A-Z])")
_BEFORE_A_NAME = (b"FOR", b"IF", b"LET", b"THEN", b"ELSE", b"AND", b"OR")
_COMMON = """PRINT GOTO GOSUB RETURN IF THEN ELSE FOR TO NEXT STEP WAIT LED CLS LOCATE LC INPUT RUN
    LIST NEW END BEEP PLAY RND BTN SCR INKEY CHR$ POKE PEEK SAVE LOAD SCROLL OUT AND"""


def keyword_guesses(trouble: Trouble, table: Table) -> Iterator[Guess]:
    """Yield the changes that respell a word near the fault as a keyword."""
    text, masked = trouble.text, trouble.masked
    for start in range(max(trouble.cause_start, trouble.at - _LONGEST), trouble.at + 1):
        found = _WORD.match(masked, start, start + _LONGEST)
        for end in range(start + 1, found.end() + 1) if found else ():
            word = masked[start:end]
            near = {it for form in _forms(word) for it in _index(table).get(form, ())}
            for keyword in sorted(near):
                if cost := _cost(word, keyword, masked[:start][-1:], masked[end:]):
                    yield _respelt(text, start, end, keyword, cost)
    # The second F is read as a variable, so reading stops only much later.
    if doubled := _DOUBLED_IF.match(masked, trouble.cause_start):
        yield _respelt(text, *doubled.span(1), b"IF", 0.9)


def _respelt(text: bytes, start: int, end: int, keyword: bytes, cost: float) -> Guess:
    typed = text[start:end]
    why = tr(
        "{word} is not a command. Did you mean {keyword}?",
        word=typed.decode(),
        keyword=keyword.decode(),
    )
    return Guess(cost, start, end, keyword.lower() if typed.islower() else keyword, why)


def _forms(word: bytes) -> set[bytes]:
    """Return the word, and each form with a letter left out. Words a slip apart share one."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))} - {b""}


@cache
def _index(table: Table) -> dict[bytes, list[bytes]]:
    index: dict[bytes, list[bytes]] = {}
    for keyword in (it.rstrip("()").encode() for it in table.spellings if it[0].isalpha()):
        for form in _forms(keyword):
            index.setdefault(form, []).append(keyword)
    return index


def _cost(word: bytes, keyword: bytes, before: bytes, after: bytes) -> float | None:
    if not (cost := _slip(word, keyword)):
        return None
    is_right_already = len(word) < len(keyword) and (word + after).startswith(keyword)
    if is_right_already or (_REST_OF_A_NAME.match(after) and keyword not in _BEFORE_A_NAME):
        return None
    loose_ends = before.isalpha() + after[:1].isalpha()
    is_short = min(len(word), len(keyword)) < 3
    if loose_ends and (keyword == b"REM" or len(word) == 1):  # almost anything would pass so
        return None
    if word == keyword[:-1] and _LAST_LETTER.match(after):
        cost += 0.25  # BEEB is BEEP with a wrong letter, sooner than BEEP B with one left out
    cost += 0.2 * loose_ends + 0.25 * is_short - 0.04 * len(keyword)
    return cost + (0.5 if keyword == b"REM" else 0 if keyword.decode() in _COMMON.split() else 0.2)


def _slip(word: bytes, keyword: bytes) -> float | None:
    """Return the cost of the slip between two words that share a form, if it is a likely one."""
    pairs = enumerate(zip(word, keyword, strict=False))
    at = next((at for at, (a, b) in pairs if a != b), min(len(word), len(keyword)))
    typed, meant = word[at : at + 1], keyword[at : at + 1]
    if word == keyword:
        return None
    if word[at + 1 :] == keyword[at:]:  # one too many
        return 1 if typed == word[:at][-1:] else 1.3 if typed.isalpha() else 1.6
    if word[at:] == keyword[at + 1 :]:  # one left out
        return 1.15
    if word[at + 1 :] == keyword[at + 1 :]:
        return 1.1 if _are_alike(typed, meant) else 1.4 if typed.isalpha() else None
    is_swap = (
        word[at : at + 2] == keyword[at : at + 2][::-1] and word[at + 2 :] == keyword[at + 2 :]
    )
    is_by_ear = len(keyword) > 3 and word == keyword[:at] + keyword[at + 1 :] + b"E"
    return 1 if is_swap else 1.6 if is_by_ear else None  # as WATE is


def _are_alike(one: bytes, other: bytes) -> bool:
    """Say whether they look or sound alike, or their keys touch."""
    if one + other in _MISTAKEN or other + one in _MISTAKEN:
        return True
    places = [
        (row.index(key) + y / 2, y)
        for key in (one, other)
        for y, row in enumerate(_KEY_ROWS)
        if key in row
    ]
    return len(places) == 2 and all(abs(a - b) <= 1 for a, b in zip(*places, strict=True))
