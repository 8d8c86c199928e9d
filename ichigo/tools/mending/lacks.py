"""Explains what other BASICs have and this one lacks. No small change mends those."""

import re
from difflib import get_close_matches

from ...basic.keywords import Does
from ...basic.syntax import MISTAKE
from ...wording import tr
from .trouble import Setting, Trouble, trouble_in
from .words import names_set_in, with_short_names, words_in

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
_COUNTING = re.compile(rb"[A-Z] *([-+*]=|\+\+|--)")
_ROUND_INDEX = re.compile(rb"[A-Z] *[(\[][^=]*[)\]](?= *=)")
_DECIMAL = re.compile(rb"(?<![0-9#])[0-9]*\.[0-9]+")
_FRACTION = re.compile(rb"(BEEP|OUT) *(0?\.|[0-9]\.5 *$)")  # and not two numbers
_BEFORE_A_VALUE = re.compile(
    rb"([-+*/%=<>(\[,;?]|(?<![A-Z])(PRINT|INPUT|LET|FOR|IF|AND|OR|TO|WAIT) ) *$"
)
_SET = re.compile(rb"[A-Z][A-Z0-9_]+( [A-Z]{2,})?(?= *=)")
_BEFORE_TEXT = re.compile(rb"(PRINT|\?|PLAY) *$")
_NUMBER_OR_SWITCH = re.compile(rb"[OIL]+[0-9]+|ON|OFF")
_VALUES = (b"LEFT", b"RIGHT", b"DOWN", b"SPACE", b"INKEY")
# Commands that can take one number more than they are usually given, and the usual count.
_USUAL_COUNTS = {"PRINT": 1, "WAIT": 1, "VIDEO": 1, "LOCATE": 2, "PWM": 2}

Lack = tuple[int, int, str]  # where it starts and ends in the line, and the explanation


def certain_lack(trouble: Trouble, setting: Setting) -> Lack | None:
    """Return what is surely meant for another BASIC, so that no mend is to be looked for."""
    masked, start, end = trouble.masked, trouble.cause_start, trouble.cause_end
    if word := _COMMAND.search(masked, start, end) or _FUNCTION.search(masked, start, end):
        return *word.span(1), _about_word(word[1].decode())
    if name := _certain_name(trouble, setting):
        if trouble.statement.does(Does.NAME_LINE) and name[0] not in setting.names:
            return *name.span(), tr("a jump needs a line's number, or a label such as @LOOP")
        return *name.span(), tr("a variable's name has only one letter, as in A=1")
    usual = _USUAL_COUNTS.get(trouble.statement.name)
    statement = masked[trouble.start : end]
    before = masked[trouble.start : trouble.at]
    is_full = usual and statement.count(b",") + 1 >= usual
    if (is_full and before.count(b"(") == before.count(b")")) or _FRACTION.match(statement):
        return _decimal(trouble)
    return None


def likely_lack(trouble: Trouble, setting: Setting) -> Lack | None:
    """Return the likeliest explanation of a fault for which no mend has been found."""
    masked, why = trouble.masked, tr("a variable's name has only one letter, as in A=1")
    for found in _TEXT_VARIABLE.finditer(masked, trouble.cause_start, trouble.cause_end):
        if found.start() <= trouble.at < found.end():
            return *found.span(), tr('there are no variables with $; write A="HI" and ?STR$(A)')
    if habit := _COUNTING.match(masked, trouble.start):
        return *habit.span(), tr("to count, write the variable twice, as in A=A+1")
    if habit := _ROUND_INDEX.match(masked, trouble.start):
        return *habit.span(), tr("there is one array, and it has no name, as in [1]=5")
    if trouble.statement.name in (MISTAKE, "LET") and (name := _SET.match(masked, trouble.start)):
        return *name.span(), why  # even a keyword, as in UP=1
    for name in _words_read(trouble, setting):
        is_set = masked[name.end() :].lstrip().startswith(b"=")
        if trouble.at <= name.end() and (is_set or _BEFORE_A_VALUE.search(masked, 0, name.start())):
            advice = "; " + tr('text goes between two " marks')
            return *name.span(), why + advice if _may_be_text(name, trouble) else why
    return _decimal(trouble)


def _words_read(trouble: Trouble, setting: Setting) -> list[re.Match[bytes]]:
    """Return the words that may be long names, from the last colon to where reading stopped."""
    words = words_in(trouble.text, setting.table)
    return [it for it in words if trouble.cause_start <= it.start() <= trouble.at]


def _certain_name(trouble: Trouble, setting: Setting) -> re.Match[bytes] | None:
    """Return a word that is set, or that stands where a variable would make the statement right."""
    text = trouble.text[trouble.cause_start : trouble.cause_end]
    is_right = not trouble_in(with_short_names(text, setting.table), setting)
    for word in _words_read(trouble, setting):
        if word[0] in setting.names or word[0] in names_set_in(text, setting.table):
            return word
        is_plain = not setting.runs_words_together and not _may_be_text(word, trouble)
        is_compared = re.match(rb" *IF +%s *[=<>]" % word[0], text.upper())
        if (is_right or is_compared) and is_plain and not _may_be_a_value(word[0]):
            return word
    return None


def _may_be_text(word: re.Match[bytes], trouble: Trouble) -> bool:
    is_in_a_sum = re.match(rb" *[-+*/%]", trouble.masked[word.end() :])
    is_printed = _BEFORE_TEXT.search(trouble.masked, 0, word.start())
    return trouble.text.count(b'"') % 2 == 1 or bool(is_printed and not is_in_a_sum)


def _may_be_a_value(word: bytes) -> bool:
    """Say whether it may be a number, ON, OFF or a key's name, with a slip in it."""
    return bool(_NUMBER_OR_SWITCH.fullmatch(word) or get_close_matches(word, _VALUES, cutoff=0.75))


def _decimal(trouble: Trouble) -> Lack | None:
    code = trouble.masked[: trouble.cause_end].partition(b"'")[0]
    if found := _DECIMAL.search(code, trouble.cause_start):
        return *found.span(), tr("there are no decimals here, only whole numbers")
    return None


def _about_word(word: str) -> str:
    text = tr("other BASICs have {word}, but this one does not", word=word)
    if word in ("INT", "FIX", "ROUND"):
        return text + tr("; every number is whole already, and RND(6) gives 0 to 5")
    if word in ("WHILE", "WEND", "DO", "LOOP", "REPEAT", "UNTIL"):
        return text + tr("; repeat with IF and GOTO")
    if word == "DIM":
        return text + tr("; the array [0] to [101] is always there")
    if word in ("DATA", "READ", "RESTORE"):
        return text + tr("; LET[0],1,2,3 puts numbers in the array")
    return text
