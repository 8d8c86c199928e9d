"""Cuts text into tokens the way the board does: spaces ignored, and the first match wins."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..board.firmware import DEFAULT_FIRMWARE, FIRMWARES, Firmware
from ..board.memory import wrap

# In the board's order, which decides both what matches and what a match costs.
_SHORT_TABLE = """
    && || ~ & ^ >> << * / % MOD + - | == = != <> >< <= < >= > AND OR ! NOT [ ] ( ) " @ USR( ABS(
    RND( ASC( INKEY( TICK( SCR( PEEK( POINT( IN( ANA( I2CR( I2CW( BTN( POS( SOUND( VPEEK( LEN(
    FILE() LINE() LEFT RIGHT UP DOWN SPACE FREE() VER( IOT.IN() SIN( COS( LET IF FOR NEXT
"""
_REST_OF_TABLE = """
    GOTO GSB RTN GOSUB RETURN ? LC PRINT LOCATE POKE SCROLL COPY WAIT OUT PWM LED BEEP PLAY TEMPO
    UART SRND CLT CLS CLV CLK CLP CLO CLEAR VIDEO SLEEP INPUT REM DRAW NEW LIST RUN END STOP CONT
    LOAD LRUN SAVE FILES RENUM BPS SWITCH OK HELP RESET ELSE TO STEP THEN ' , {more} IOT.OUT
    WS.LED CHR$( STR$( DEC$( HEX$( BIN$( ;
"""
_SYNONYMS = {
    "&&": "AND",
    "||": "OR",
    "MOD": "%",
    "!=": "<>",
    "><": "<>",
    "!": "NOT",
    "ASC(": "PEEK(",
    "VPEEK(": "SCR(",
    "GSB": "GOSUB",
    "RTN": "RETURN",
    "?": "PRINT",
    "LC": "LOCATE",
    "CLEAR": "CLV",
}

# Kinds of token besides the keywords, which are their own kind.
STOP, NUMBER, VARIABLE, BAD = "<stop>", "<number>", "<variable>", "<bad>"

_NUMBER = re.compile(rb"(\d(?: *\d)*)|#((?: *[0-9A-F])+)( *[LN])?|`((?: *[01])+)", re.IGNORECASE)
_LABEL = re.compile(rb"@[^:' ]*")


class Token(NamedTuple):
    kind: str
    start: int
    end: int
    value: int = 0
    entries_tried: int = 0
    lost_digit: bool = False  # a hex number before L or N


class Table:
    """`free` keywords are tried last, and slow no other down: 1.2.3's rate has them in it."""

    def __init__(self, spellings: str, free: str = "", short: "Table | None" = None) -> None:
        self.spellings = spellings.split() + free.split()
        self.short = short or self  # for the start of an expression
        self._size = len(spellings.split())
        self._by_initial: dict[int, list[tuple[bytes, str, int]]] = {}
        for place, spelling in enumerate(self.spellings, 1):
            entry = (spelling.encode(), _SYNONYMS.get(spelling, spelling), place)
            self._by_initial.setdefault(ord(spelling[0]), []).append(entry)

    def read(self, text: bytes, at: int) -> Token:
        """The token at or after that offset. A STOP is not stepped over."""
        at = skip_spaces(text, at)
        if text[at : at + 1] in (b"", b":"):
            return Token(STOP, at, at)
        if number := _NUMBER.match(text, at):
            return _number(number)
        ahead = text[at:].replace(b" ", b"").upper()
        for spelling, kind, place in self._by_initial.get(ahead[0], ()):
            if ahead.startswith(spelling):
                end = at
                for _ in spelling:
                    end = skip_spaces(text, end) + 1
                return Token(kind, at, end, 0, place)
        if ahead[:1].isalpha():
            return Token(VARIABLE, at, at + 1, ahead[0] - ord("A"), self._size)
        return Token(BAD, at, at + 1, 0, self._size)

    def scan(self, text: bytes, at: int = 0) -> Iterator[Token]:
        """Every token up to and including a comment's mark. A string is one token."""
        while at < len(text):
            token = self.read(text, at)
            if token.kind == '"':
                token = token._replace(end=string_end(text, token.end) + 1)
            yield token
            if token.kind in ("REM", "'"):
                return
            at = token.end + (token.kind == STOP)


@cache
def table_of(firmware: Firmware) -> Table:
    spellings = _SHORT_TABLE + _REST_OF_TABLE.format(more=firmware.more_commands)
    return Table(spellings, firmware.more_functions, Table(_SHORT_TABLE, firmware.more_functions))


DEFAULT_TABLE = table_of(FIRMWARES[DEFAULT_FIRMWARE])  # for text that no one board is to run


def skip_spaces(text: bytes, at: int) -> int:
    while text[at : at + 1] == b" ":
        at += 1
    return at


def string_end(text: bytes, start: int) -> int:
    """Where the closing quote is; it may be left off at the end of a line."""
    found = text.find(b'"', start)
    return len(text) if found < 0 else found


def label_at(text: bytes, at: int = 0) -> bytes:
    found = _LABEL.match(text, at)
    return found[0] if found else b""


def _number(found: re.Match[bytes]) -> Token:
    decimal, hexadecimal, letter, binary = found.groups()
    digits = (decimal or hexadecimal or binary).replace(b" ", b"")
    value = int(digits, 10 if decimal else 16 if hexadecimal else 2)
    if letter:  # the board takes the last digit for the start of ELSE, END or AND
        return Token(NUMBER, found.start(), found.end() - 2, wrap(value >> 4), lost_digit=True)
    return Token(NUMBER, found.start(), found.end(), wrap(value))
