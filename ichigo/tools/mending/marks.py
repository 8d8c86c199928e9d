"""Finds slips in numbers, punctuation, quotes and brackets, and habits from other BASICs."""

import re
from collections.abc import Iterator

from ...basic import syntax
from ...basic.reader import Table
from ...wording import tr
from .trouble import Guess, Setting, Trouble

# What was typed, what may have been meant, and the cost.
_SWAPS = (
    *((b".", b",", 1), (b";", b":", 1), (b";", b",", 1.2), (b",", b":", 1.3), (b".", b":", 1.3)),
    *((b":", b";", 1.3), (b":", b",", 1.5), (b"=>", b">=", 0.8), (b"=<", b"<=", 0.8)),
    *((b"==", b"=", 1), (b"]", b")", 1.1), (b")", b"]", 1.1), (b"[", b"(", 1.4), (b"{", b"(", 1.2)),
    (b"}", b")", 1.2),
)
_LEFT_OUT = ((b":", 1.05), (b";", 1.3), (b",", 1.5), (b"=", 1.5))
_WITH_LETTERS = re.compile(rb"#[0-9A-FO]*O[0-9A-FO]*|[0-9OIL]+")
_AS_DIGITS = bytes.maketrans(b"OIL", b"011")
_FOR_TEXT = re.compile(rb"(PRINT|\?|PLAY|INPUT) *")
_OPERAND = re.compile(rb"(?![A-Z]) *(#?[0-9A-Z]+)")
_LET = re.compile(rb"LET *(?=([A-Z]|\[.*\]) *=)")
_ON_OR_OFF = re.compile(rb"(ON|OFF)(?= *$)")
# By the code that typing each one gives.
_SCHOOL_SIGNS = {
    b"X": ("X", b"*"),
    b"\xd7": ("×", b"*"),
    b"\xf7": ("÷", b"/"),
    b"\xb0": ("ー", b"-"),
}
_VALUE_ENDS = re.compile(rb"([0-9)\]]|(?<![A-Z])[A-Z]) *$")
_VALUE_STARTS = re.compile(rb" *([0-9(#]|(?<!X)[A-Z](?![A-Z]))")
_QUOTES = b"\"'`"


def mark_guesses(trouble: Trouble, setting: Setting) -> Iterator[Guess]:
    """Yield the changes to signs, digits, quotes, brackets and habits that may mend the fault."""
    yield from _habits(trouble)
    yield from _school_signs(trouble)
    yield from _digits(trouble)
    yield from _punctuation(trouble)
    yield from _quotes(trouble, setting.names)
    yield from _brackets(trouble, setting.table)


def _habits(trouble: Trouble) -> Iterator[Guess]:
    text, start, at, statement = trouble
    gap = len(text[:at].rstrip(b" "))
    if statement.name == syntax.EDIT and trouble.masked[:gap].endswith((b"THEN", b"ELSE")):
        yield Guess(0.8, start, start, b"goto " if text[:gap].islower() else b"GOTO ")
    elif statement.name == "NEXT" and text[at : trouble.cause_end].strip().isalpha():
        yield Guess(0.8 if trouble.cause_end - at < 3 else 2, gap, trouble.cause_end, b"")
    elif text[at : at + 1] == b"'" and not _FOR_TEXT.fullmatch(trouble.masked, start, at):
        yield Guess(0.8, gap, at, b":")
    elif statement.name == "RUN" and text[at : trouble.cause_end].strip().isdigit():
        why = tr("RUN takes no line number; GOTO starts from one")
        yield Guess(0.6, start, gap, b"goto" if text[start:gap].islower() else b"GOTO", why)
    elif statement.name == "LET" and (let := _LET.match(trouble.masked, start, at + 1)):
        yield Guess(0.6, *let.span(), b"", tr("write A=1, with no LET"))
    elif statement.name in ("LED", "OUT") and (
        word := _ON_OR_OFF.search(trouble.masked, start, trouble.cause_end)
    ):
        why = tr("write 1 for on, and 0 for off")
        yield Guess(0.6, word.start(), word.end(), b"1" if word[0] == b"ON" else b"0", why)


def _school_signs(trouble: Trouble) -> Iterator[Guess]:
    """Yield BASIC's sign for one that is used on paper."""
    masked, at = trouble.masked, trouble.at
    typed, meant = _SCHOOL_SIGNS.get(masked[at : at + 1], ("", b""))
    is_between_values = _VALUE_ENDS.search(masked, 0, at) and _VALUE_STARTS.match(masked, at + 1)
    is_in_a_name = typed == "X" and masked[at - 1 : at].isalpha()
    if meant and is_between_values and not is_in_a_name:
        why = tr("write {meant} here, not {typed}", meant=meant.decode(), typed=typed)
        yield Guess(0.8, at, at + 1, meant, why)


def _digits(trouble: Trouble) -> Iterator[Guess]:
    masked = trouble.masked
    for found in _WITH_LETTERS.finditer(masked, trouble.cause_start, trouble.cause_end):
        # The run may begin or end with a keyword's letters, as in GOTO1O and 1OOR.
        for start in range(found.start(), min(found.end(), trouble.at + 1)):
            for end in range(max(start + 1, len(masked[: trouble.at].rstrip())), found.end() + 1):
                typed = masked[start:end]
                if (new := typed.translate(_AS_DIGITS)) != typed and not typed.isalpha():
                    why = tr("{word} has a letter in place of a digit", word=typed.decode())
                    yield Guess(
                        1.1 if typed.strip(b"#0123456789ABCDEFO") else 0.9, start, end, new, why
                    )


def _punctuation(trouble: Trouble) -> Iterator[Guess]:
    masked, at = trouble.masked, trouble.at
    for typed, meant, cost in _SWAPS:
        for place in range(max(trouble.cause_start - 1, 0), at + 1):
            is_there = masked.startswith(typed, place) and (meant != b":" or masked[place + 1 :])
            if is_there and (place >= at - 2 or typed in b";:[{"):
                why = tr(
                    "write {meant} here, not {typed}", meant=meant.decode(), typed=typed.decode()
                )
                yield Guess(cost, place, place + len(typed), meant, why)
    gaps = [
        it.span() for it in re.finditer(rb" +", masked[:at]) if it.start() > trouble.cause_start
    ]
    if not re.fullmatch(rb"[A-Z][A-Z0-9]?", masked[at - 1 : at + 1]):
        gaps.append((at, at))
    for start, end in gaps:
        for mark, cost in _LEFT_OUT if end == at else _LEFT_OUT[:1]:
            if mark != b"=" or mark not in masked[trouble.start : trouble.cause_end]:
                why = tr("{mark} is missing here", mark=mark.decode())
                yield Guess(cost if start < end else cost + 0.25, start, end, mark, why)
    stray = masked[at : at + 1]
    is_last = not masked[at + 1 : trouble.cause_end].strip()
    if re.match(rb"[]\[).,;\\{}]", stray) and (is_last or stray == masked[at - 1 : at]):
        yield Guess(1.3, at, at + 1, b"", tr("this {mark} is one too many", mark=stray.decode()))


def _quotes(trouble: Trouble, names: frozenset[bytes]) -> Iterator[Guess]:
    text, why = trouble.text, tr('text goes between two " marks')
    if command := _FOR_TEXT.match(text.upper(), trouble.start):
        start = command.end()
        ends = [it.start() for it in re.finditer(rb"[;:,]|$", text) if it.start() > start]
        for end in ends:
            typed = text[start:end].rstrip(b" ")
            words = typed.strip(_QUOTES)
            has_a_quote = words != typed
            is_wordy = re.fullmatch(rb"[^\"()\[\]+*/%=&|$]*", words) and re.search(
                rb"[A-Za-z]{2}|[\x80-\xff]", words
            )
            may_be_a_name = words.isalpha() and words[:1].upper() in names  # as SCORE beside S=5
            if b'"' not in words and words and (has_a_quote or (is_wordy and not may_be_a_name)):
                # The longer it is, the more of what follows it swallows.
                cost = (0.9 if has_a_quote else 1.2) + 0.2 * len(re.findall(rb"[;:]", words))
                yield Guess(cost, start, start + len(typed), b'"%s"' % words, why)
    if text.count(b'"') % 2:
        for found in re.finditer(rb"[),]", text[text.rindex(b'"') + 2 :]):
            place = text.rindex(b'"') + 2 + found.start()
            yield Guess(1.2, place, place, b'"', why)


def _brackets(trouble: Trouble, table: Table) -> Iterator[Guess]:
    text, masked = trouble.text, trouble.masked
    for name in (
        it.rstrip("()").encode() for it in table.spellings if it[0].isalpha() and "(" in it
    ):
        start = masked.rfind(name, trouble.cause_start, trouble.at + len(name))
        end = start + len(name)
        if start >= 0 and end > trouble.at and not masked[end:].lstrip().startswith(b"("):
            why = tr("{keyword} needs brackets", keyword=name.decode())
            cost = 1.4 if masked[start - 1 : start].isalpha() else 0.9
            yield Guess(cost, start, end, text[start:end] + b"(", why)
            yield Guess(cost, start, end, text[start:end] + b"()", why)
            if operand := _OPERAND.match(masked, end):
                new = b"%s(%s)" % (text[start:end], text[operand.start(1) : operand.end()])
                yield Guess(cost, start, operand.end(), new, why)
    statement = masked[trouble.start : trouble.cause_end]
    for opening, closing in ((b"(", b")"), (b"[", b"]")):
        if statement.count(opening) > statement.count(closing):
            why = tr(
                "a {opening} has no {closing}", opening=opening.decode(), closing=closing.decode()
            )
            for token in trouble.statement.tokens:
                place = trouble.start + token.end
                yield Guess(_closing_cost(trouble, place), place, place, closing, why)


def _closing_cost(trouble: Trouble, place: int) -> float:
    """Return the cost of closing a bracket at that place.

    Where it could as well close in several places, none gets a clear lead.
    """
    before, after = trouble.masked[:place], trouble.masked[place:].lstrip()
    if not trouble.text[place : trouble.at].strip():
        return 1.1
    is_pointless = re.search(rb"(?<![A-Z$])\( *([A-Z]|[0-9]+)$", before)
    return 1.3 if is_pointless or after.startswith(b",") else 1.15
