"""Reads a line as a person does, in words. The board reads it as keywords and single letters."""

import re
from functools import lru_cache

from ...basic.keywords import ADDRESS_ARGUMENTS, Does, keywords_that
from ...basic.lint import statements_of
from ...basic.reader import VARIABLE, Table

_WORD = re.compile(rb"(?<![A-Z0-9#.])[A-Z]+[0-9]*(?![A-Z0-9$.]| *\()")
_RUN_TOGETHER = re.compile(
    rb"(?<![A-Z])(IF[A-Z](?![A-Z])|FOR[A-Z]=[^:]*T|LC[A-Z][-+,])|(?<![#A-Z0-9])[0-9]+[A-Z]{2}"
)
_SETTING = keywords_that(Does.STORE).difference(ADDRESS_ARGUMENTS)


def masked(text: bytes) -> bytes:
    """Return the text in capitals, with what is inside its strings blotted out."""
    pieces = text.upper().split(b'"')
    pieces[1::2] = [b"_" * len(piece) for piece in pieces[1::2]]
    return b'"'.join(pieces)


def words_in(text: bytes, table: Table) -> list[re.Match[bytes]]:
    """Return the words that are neither a keyword nor a variable, and so may be long names."""
    code = re.sub(rb"@[^:' ]*|('|(?<![A-Z])REM ).*", lambda it: b"_" * len(it[0]), masked(text))
    keywords = {it.rstrip("()").encode() for it in table.spellings}
    found = _WORD.finditer(code)
    return [it for it in found if len(it[0]) > 1 and it[0].rstrip(b"0123456789") not in keywords]


def with_short_names(text: bytes, table: Table) -> bytes:
    """Return the text with a variable in place of each such word, and all else where it was."""
    for word in words_in(text, table):
        text = text[: word.start()] + b"Q".ljust(len(word[0])) + text[word.end() :]
    return text


@lru_cache(maxsize=4096)
def names_set_in(text: bytes, table: Table) -> frozenset[bytes]:
    """Return the names that the line means to give a value, whether of one letter or more."""
    return frozenset(
        re.split(rb"\W", text[at + target.start :].upper())[0]
        for at, statement in statements_of(with_short_names(text, table), table)
        if statement.name in _SETTING and not statement.is_bad
        for target in [it for it in statement.tokens if it.kind in (VARIABLE, "[")][:1]
    )


@lru_cache(maxsize=4096)
def runs_words_together(text: bytes) -> bool:
    """Say whether its writer leaves out spaces, as in FORI=0TO9. Then letters make no words."""
    return bool(_RUN_TOGETHER.search(masked(text).partition(b"'")[0]))
