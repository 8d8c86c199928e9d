"""Finds a listing's faults, and gives each one's place in the file."""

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


class PlacedFault(NamedTuple):
    """Describes a fault, with its line and column in the file."""

    message: str
    file_line: int
    text: str  # of that line
    column: int  # from 0
    meant: str  # the whole mended line, if there is one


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


def faults_of(listing: Listing, firmware: Firmware) -> Iterator[PlacedFault]:
    """Yield each fault that the listing has on that firmware, line by line."""
    lines = lines_of(listing.image)
    setting = setting_of(lines, firmware)
    for place, line in enumerate(lines, 1):
        number = f"{line.number} "
        found = finished(finding_faults(line.text, setting, line.number))
        faults = [*found, *_lone_usr_faults(line.text, firmware)]
        for fault in faults:
            start, message, meant = fault.start, fault.message, fault.meant(line.number)
            if row := listing.rows.get(line.number):
                column = row.column(text_offset(row) + start)
                yield PlacedFault(message, row.file_line, row.display(), column, meant)
            else:  # an image has only the lines of its LIST
                yield PlacedFault(
                    message, place, number + shown(line.text), len(number) + start, meant
                )
