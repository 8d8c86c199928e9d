"""Explains what other BASICs have and this one lacks. No small change mends those."""

import re

from ...wording import tr
from .change import Trouble

_FUNCTION = re.compile(
    rb"(?<![A-Z])(INT|FIX|ROUND|TAN|ATN|SQRT?|SGN|LOG|EXP|MIN|MAX|VAL|TAB|SPC|INSTR"
    rb"|(?:MID|LEFT|RIGHT|STRING)\$)( *\(|(?<=INT)(?![A-Z]))"
)
_COMMAND = re.compile(
    rb"(?:^|(?<=:)|(?<=THEN)|(?<=ELSE)) *(WHILE|WEND|DO|LOOP|REPEAT|UNTIL|DIM|DATA|READ|RESTORE"
    rb"|END ?IF|SELECT|CASE|ON|DEF|SUB|CALL|SWAP|RANDOMIZE|COLOR|CIRCLE|PSET|PAINT(?= *\())"
    rb"(?![A-Z]| *=)"
)
_TEXT_VARIABLE = re.compile(rb"[A-Z]+\$(?! *\()")
_DECIMAL = re.compile(rb"[0-9]*\.[0-9]+")
_NAME = re.compile(rb"[A-Z][A-Z0-9]+")
_BEFORE_A_VALUE = re.compile(rb"([-+*/%=<>(\[,;]|(?<![A-Z])(INPUT|LET|FOR|IF|TO|WAIT) ) *$")
# Commands that can take one number more than they are usually given, and the usual count.
_USUAL_COUNTS = {"PRINT": 1, "WAIT": 1, "VIDEO": 1, "LOCATE": 2, "PWM": 2}

Lack = tuple[int, int, str]  # where it starts and ends in the line, and the explanation


def certain_lack(trouble: Trouble) -> Lack | None:
    """Return what is surely meant for another BASIC, so that no mend is to be looked for."""
    masked, start, end = trouble.masked, trouble.cause_start, trouble.cause_end
    if word := _COMMAND.search(masked, start, end) or _FUNCTION.search(masked, start, end):
        return *word.span(1), _about_word(word[1].decode())
    usual = _USUAL_COUNTS.get(trouble.statement.name)
    statement = masked[trouble.start : end]
    before = masked[trouble.start : trouble.at]
    if usual and statement.count(b",") + 1 >= usual and before.count(b"(") == before.count(b")"):
        return _decimal(trouble)
    return None


def likely_lack(trouble: Trouble) -> Lack | None:
    """Return the likeliest explanation of a fault for which no mend has been found."""
    masked = trouble.masked
    if found := _at_fault(_TEXT_VARIABLE, trouble):
        return *found.span(), tr('there are no variables with $; write A="HI" and ?STR$(A)')
    name = _at_fault(_NAME, trouble)
    is_call = name and masked[name.end() :].startswith((b"(", b"$"))
    if name and not is_call and _BEFORE_A_VALUE.search(masked, 0, name.start()):
        return *name.span(), tr("a variable's name has only one letter, as in A=1")
    return _decimal(trouble)


def _decimal(trouble: Trouble) -> Lack | None:
    if found := _at_fault(_DECIMAL, trouble):
        return *found.span(), tr("there are no decimals here, only whole numbers")
    return None


def _at_fault(pattern: re.Pattern[bytes], trouble: Trouble) -> re.Match[bytes] | None:
    """Return the match in which reading stopped."""
    matches = pattern.finditer(trouble.masked, trouble.cause_start, trouble.cause_end)
    return next((it for it in matches if it.start() <= trouble.at < it.end()), None)


def _about_word(word: str) -> str:
    text = tr("other BASICs have {word}, but this one does not", word=word)
    if word in ("INT", "FIX", "ROUND"):
        return text + tr("; every number is whole already")
    if word in ("WHILE", "WEND", "DO", "LOOP", "REPEAT", "UNTIL"):
        return text + tr("; repeat with IF and GOTO")
    if word == "DIM":
        return text + tr("; the array [0] to [101] is always there")
    if word in ("DATA", "READ", "RESTORE"):
        return text + tr("; LET[0],1,2,3 puts numbers in the array")
    return text
