"""The one table of what each keyword does. No other module lists those that jump, end or act.

A keyword is named as a statement or a call names it: by one spelling, with no bracket.
"""

from enum import Flag, auto
from functools import cache


class Does(Flag):
    """Names the things that a keyword may do."""

    NOTHING = 0
    JUMP = auto()  # to the start of one of this program's lines
    NAME_LINE = auto()  # its argument is that line's number
    DEPART = auto()  # the run never goes on to the statement after it
    END = auto()  # this program's run is over
    BRANCH = auto()  # it decides whether what follows it runs
    STACK = auto()  # it opens or closes a FOR or a GOSUB
    STORE = auto()  # in memory other than the screen's
    ASSIGN = auto()  # to a variable or a cell that it names
    ACT = auto()  # it has some other effect, if only on RND's seed or the keys that wait
    READ = auto()  # keys, pins or the clock
    WAIT = auto()  # it may take time in which the board has nothing to do
    HOLD = auto()  # that may be long enough for a person to notice
    SOUND = auto()
    WIRE = auto()  # it may change what is on the pins
    ERASE = auto()  # the program, its numbers or a slot
    SEE_TEXT = auto()  # what it gives depends on how the program is written
    REPEAT = auto()  # to run it a second time does no harm
    UNSETTLE = auto()  # it may leave the screen, the prompt or a device in a state that puzzles
    MANAGE = auto()  # a person types it about a program, and seldom puts it in one
    SET_UP = auto()  # it may stand in a listing's set-up line


_ENDS = Does.END | Does.DEPART
_ASSIGNS = Does.ASSIGN | Does.STORE
_ERASES = Does.ERASE | Does.ACT | Does.MANAGE
_SHOWS = Does.ACT | Does.REPEAT

_ROWS = {
    "GOTO": Does.JUMP | Does.NAME_LINE | Does.DEPART,
    "GOSUB": Does.JUMP | Does.NAME_LINE | Does.STACK,
    "CONT": Does.JUMP | Does.DEPART,
    "RUN": Does.JUMP | Does.DEPART | Does.ACT | Does.MANAGE,
    "RETURN": Does.STACK | Does.DEPART,
    "FOR": Does.STACK | _ASSIGNS | Does.REPEAT | Does.SET_UP,
    "NEXT": Does.STACK | Does.BRANCH | Does.REPEAT | Does.SET_UP,
    "IF ELSE": Does.BRANCH | Does.REPEAT,
    "END": _ENDS,
    "STOP": _ENDS | Does.ACT,
    "NEW": _ENDS | _ERASES | Does.SET_UP,
    "LOAD LRUN RESET SLEEP": _ENDS | _ERASES,
    "SAVE": _ERASES | Does.SEE_TEXT | Does.SET_UP,
    "RENUM": _ERASES | Does.SEE_TEXT,
    "LIST": Does.ACT | Does.SEE_TEXT | Does.MANAGE,
    "FREE": Does.SEE_TEXT | Does.MANAGE,
    "FILES": Does.ACT | Does.MANAGE,
    "OK": Does.ACT | Does.MANAGE | Does.UNSETTLE,
    "LET": _ASSIGNS | Does.SET_UP,
    "POKE COPY": Does.STORE | Does.SET_UP,
    "CLV": Does.STORE | Does.ACT | Does.SET_UP,
    "CLP": Does.STORE | Does.ACT | Does.SET_UP | Does.UNSETTLE,
    "INPUT": _ASSIGNS | Does.ACT | Does.READ | Does.WAIT | Does.HOLD,
    "INKEY": Does.READ | Does.ACT,
    "BTN IN ANA TICK": Does.READ,
    "WAIT": _SHOWS | Does.WAIT | Does.HOLD,
    "CLT": Does.ACT | Does.WAIT,
    "PRINT LOCATE": _SHOWS,
    "CLS": _SHOWS | Does.SET_UP,
    "VIDEO": _SHOWS | Does.UNSETTLE,
    "UART": Does.ACT | Does.UNSETTLE,
    "BEEP PLAY TEMPO": _SHOWS | Does.SOUND,
    "LED OUT PWM": _SHOWS | Does.WIRE,
    "DAC CLO WS.LED BPS": Does.ACT | Does.WIRE,
    "I2CW": Does.ACT | Does.WIRE | Does.UNSETTLE,
    "USR I2CR": Does.ACT | Does.WIRE | Does.STORE | Does.UNSETTLE,
    "SCROLL DRAW HELP SWITCH KBD CLK SRND RND IOT.IN IOT.OUT": Does.ACT,
    "ABS SIN COS PEEK LEN SCR POINT POS SOUND FILE LINE VER LANG": Does.NOTHING,
    "CHR$ STR$ DEC$ HEX$ BIN$ LEFT RIGHT UP DOWN SPACE": Does.NOTHING,
    "THEN TO STEP AND OR NOT": Does.NOTHING,
    "REM": Does.SET_UP,
}
KEYWORDS = {name: does for names, does in _ROWS.items() for name in names.split()}

# Which of a keyword's arguments may be addresses. One that stores, does so at the first.
ADDRESS_ARGUMENTS = {
    **dict.fromkeys(("PEEK", "LEN", "STR$", "PLAY", "POKE"), slice(1)),
    **dict.fromkeys(("COPY", "USR"), slice(2)),
    **dict.fromkeys(("I2CR", "I2CW"), slice(-2, 0, -2)),
}


@cache
def keywords_that(do: Does, but_not: Does = Does.NOTHING) -> frozenset[str]:
    """Return the keywords that do any of the first things, and none of the second."""
    return frozenset(name for name, it in KEYWORDS.items() if it & do and not it & but_not)


PLAIN_JUMPS = keywords_that(Does.JUMP, but_not=Does.STACK | Does.ACT)  # they do nothing else
LOOP_CLOSERS = PLAIN_JUMPS | {"NEXT"}
