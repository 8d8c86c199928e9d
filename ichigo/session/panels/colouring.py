"""Cuts a line up as the board's own reader does, for its colours and its keywords' meanings."""

from functools import lru_cache
from typing import NamedTuple

from ...basic import reader
from ...basic.lint import statements_of
from ...basic.reader import Table, Token
from ...basic.syntax import LABEL
from ...wording.keywords import keyword_for

# A line's colours are a letter for each character.
PLAIN, KEYWORD, NUMBER, STRING, REMARK, LINE_NUMBER = "pknsrl"


class Tip(NamedTuple):
    """A keyword, and the part of the line that shows its meaning when pointed at."""

    start: int
    end: int
    written: str
    kind: str  # as the reader names it

    @property
    def text(self) -> str:
        """The form and meaning. They are looked up late, because their table is slow to read."""
        keyword = keyword_for(self.written) or keyword_for(self.kind)
        return f"{keyword.syntax}    {keyword.meaning}" if keyword else ""


@lru_cache(maxsize=4096)
def colouring(text: bytes, table: Table) -> tuple[str, tuple[Tip, ...]]:
    """Return a colour letter for each character of a line, and a tip for each keyword."""
    colours, tips = [PLAIN] * len(text), []
    for kind, start, end, *_ in _tokens_of(text, table):
        end = len(text) if kind in ("REM", "'") else min(end, len(text))
        colour = {reader.NUMBER: NUMBER, '"': STRING, "@": NUMBER, "REM": REMARK, "'": REMARK}.get(
            kind
        )
        if not colour and kind[0].isalpha():
            colour = KEYWORD
            word = text[start:end].replace(b" ", b"").upper().rstrip(b"()").decode("latin-1")
            tips.append(Tip(start, end, word, kind))
        colours[start:end] = (colour or PLAIN) * (end - start)
    return "".join(colours), tuple(tips)


def _tokens_of(text: bytes, table: Table) -> list[Token]:
    """Return the line's tokens.

    The parser knows which keywords count at each place. Past a mistake, all of them do.
    """
    tokens = [
        token._replace(
            start=at + token.start,
            end=at + (statement.length if statement.name == LABEL else token.end),
        )
        for at, statement in statements_of(text, table)
        for token in statement.tokens
    ]
    if tokens and tokens[-1].kind == "REM":
        return tokens
    return [*tokens, *table.scan(text, tokens[-1].end if tokens else 0)]
