"""Notices rows that were meant for the program, and would be lost or misread without a word."""

import re

from ...basic.lint import belongs_in_a_program
from ...basic.program import LONGEST_LINE
from ...basic.reader import Table
from ...wording import tr
from ..characters import printable
from ..remarks import Gravity, Remark, spans
from .classify import Entry, Kind, foreign_characters

_TWO_NUMBERS = re.compile(r"([0-9]+) +([0-9]+) *[A-Za-z?'@\[]")
_LIKE_A_STATEMENT = re.compile(r"[0-9]+ *([A-Z] *=|\?|[A-Z]{2,} )", re.IGNORECASE)
_IN_COLOUR = re.compile(r"(\x1b\[[0-9;]*[mK] *)+[0-9]+(\x1b\[[0-9;]*[mK]| )*[A-Za-z?'@\[]")
_MOST_READ = 200  # rows of prose, in a file with no lines


def mark_damage(entries: list[Entry], table: Table) -> None:
    """Add a remark to each entry of one listing that would be lost or misread."""
    lines = [entry for entry in entries if entry.kind is Kind.LINE]
    passed, among_lines, in_a_margin, in_colour = 0, [], [], []
    for entry in entries:
        before = lines[passed - 1] if passed else None
        after = lines[passed] if passed < len(lines) else None
        passed += entry.kind is Kind.LINE
        if entry.kind is Kind.NUMBERED_PROSE and _belongs(entry, before, after):
            _damaged(entry, _why_skipped(entry))
        elif entry.kind is Kind.MISTYPED:
            text = printable(entry.row.text[:40])
            _damaged(entry, tr("'{text}' is a mistyped set-up line, so it was not run", text=text))
        elif entry.kind is Kind.SET_UP and before and after and not entry.is_new:
            among_lines.append(entry)
        elif entry.kind is Kind.LINE and _TWO_NUMBERS.match(entry.row.text):
            in_a_margin.append(entry)
        elif _IN_COLOUR.match(entry.row.text):
            in_colour.append(entry)
        elif entry.touches(before) and entry.touches(after) and _lacks_a_number(entry, table):
            text = tr("a line with no number runs at once, and is not kept")
            entry.remarks.append(Remark(text, Gravity.LOSS, entry.row.file_line))
    if in_colour:
        text = tr("the line is inside a terminal's colour codes, and was left out")
        _remark_once(in_colour, text, Gravity.DAMAGE)
    elif not lines:
        prose = [entry for entry in entries if entry.kind is Kind.PROSE][:_MOST_READ]
        if statements := [entry for entry in prose if _lacks_a_number(entry, table)]:
            text = tr("this is BASIC with no line number, so it is not in the program")
            _remark_once(statements, text, Gravity.DAMAGE)
    if in_a_margin:
        text = tr(
            "two numbers start the line, and are read as one: was an editor's margin copied too?"
        )
        _remark_once(in_a_margin, text, Gravity.DAMAGE)
    if among_lines:
        text = tr("run at once, since it has no number; is it the wrapped end of the line before?")
        _remark_once(among_lines, text, Gravity.WARNING)


def _belongs(entry: Entry, before: Entry | None, after: Entry | None) -> bool:
    if (before and entry.number <= before.number) or (after and entry.number >= after.number):
        return False
    if before and after:
        return True
    only = before or after  # the first or the last line has less to go by
    return entry.touches(only) and bool(_LIKE_A_STATEMENT.match(entry.row.text))


def _lacks_a_number(entry: Entry, table: Table) -> bool:
    """Say whether a row that was taken for prose is BASIC that belongs in a program."""
    row = entry.row
    if entry.kind is not Kind.PROSE or len(row.text) > LONGEST_LINE or foreign_characters(row):
        return False
    is_a_word = row.text.istitle() and row.text.isalpha()  # such as a heading, Help
    shows_the_set_up = re.match(r"(\?|PRINT) *(CHR\$|USR)", row.text, re.IGNORECASE)
    return not (is_a_word or shows_the_set_up) and belongs_in_a_program(row.codes, table)


def _why_skipped(entry: Entry) -> str:
    row = entry.row
    character = (foreign_characters(row) or row.text.lstrip("0123456789 "))[0]
    return tr(
        "the program's line {number} is damaged, and was left out: '{character}' ({point}) "
        "cannot stand there",
        number=entry.number,
        character=printable(character),
        point=f"U+{ord(character):04X}",
    )


def _damaged(entry: Entry, text: str) -> None:
    entry.kind = Kind.SILENT
    entry.remarks.append(Remark(text, Gravity.DAMAGE, entry.row.file_line))


def _remark_once(entries: list[Entry], text: str, gravity: Gravity) -> None:
    if others := [entry.row.file_line for entry in entries[1:]]:
        text += tr(" (also {lines})", lines=spans(others))
    entries[0].remarks.append(Remark(text, gravity, entries[0].row.file_line))
