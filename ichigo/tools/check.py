"""Finds a listing's faults and warnings, and gives each one's place in the file."""

from collections.abc import Iterator
from typing import NamedTuple

from ..basic.lint import statements_of
from ..basic.program import labels_of
from ..basic.reader import Token, table_of
from ..board.firmware import Firmware
from ..board.image import Line, lines_of
from ..files.characters import shown
from ..files.listing import Listing
from ..files.loader.classify import text_offset
from ..wording import tr
from .debug.rewind import finished
from .mending import Fault, Setting, finding_faults
from .mending.words import names_set_in, runs_words_together
from .pitfalls import finding_pitfalls


class Finding(NamedTuple):
    """Describes a fault or a warning, with its line and column in the file."""

    message: str
    file_line: int
    text: str  # of that line
    column: int  # from 0
    line: int | None = None  # the program's
    meant: str = ""  # the whole mended line, if there is one


def setting_of(lines: list[Line], firmware: Firmware) -> Setting:
    """Return what a line of that program is checked against."""
    return Setting(
        firmware,
        frozenset(line.number for line in lines),
        labels_of(lines),
        frozenset(name for line in lines for name in names_set_in(line.text, table_of(firmware))),
        any(runs_words_together(line.text) for line in lines),
    )


def _lone_usr_faults(text: bytes, firmware: Firmware) -> Iterator[Fault]:
    """Yield each USR with one argument, if that firmware needs two, with the line as mended."""
    statements = statements_of(text, table_of(firmware)) if firmware.usr_needs_argument else ()
    for at, statement in statements:
        brackets: list[Token | None] = []  # for each that is open, its USR if no comma has come
        for token in statement.tokens:
            if token.kind.endswith(("(", "[")):
                brackets.append(token if token.kind == "USR(" else None)
            elif token.kind == "," and brackets:
                brackets[-1] = None
            elif token.kind in (")", "]") and (call := brackets.pop()):
                message = tr("firmware {name} needs two arguments in USR", name=firmware.name)
                end = at + token.start
                yield Fault(at + call.start, end, message, text[:end] + b",0" + text[end:])


def faults_of(listing: Listing, firmware: Firmware) -> Iterator[Finding]:
    """Yield each fault that the listing has on that firmware, line by line."""
    lines = lines_of(listing.image)
    setting = setting_of(lines, firmware)
    for place, line in enumerate(lines, 1):
        found = finished(finding_faults(line.text, setting, line.number))
        for fault in (*found, *_lone_usr_faults(line.text, firmware)):
            finding = _placed(fault.message, listing, line, place, fault.start)
            yield finding._replace(meant=fault.meant(line.number))


def warnings_of(listing: Listing, firmware: Firmware) -> Iterator[Finding]:
    """Yield each pitfall of the listing, line by line."""
    pitfalls = finished(finding_pitfalls(listing.image, table_of(firmware)))
    for place, line in enumerate(lines_of(listing.image), 1):
        for pitfall in pitfalls.get(line.number, ()):
            yield _placed(pitfall.message, listing, line, place, pitfall.start)


def _placed(message: str, listing: Listing, line: Line, place: int, start: int) -> Finding:
    if row := listing.rows.get(line.number):
        column = row.column(text_offset(row) + start)
        return Finding(message, row.file_line, row.display(), column, line.number)
    number = f"{line.number} "  # an image has only the lines of its LIST
    return Finding(message, place, number + shown(line.text), len(number) + start, line.number)
