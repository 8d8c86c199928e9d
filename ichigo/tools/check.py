"""A listing's faults, each at its place in the file."""

from typing import NamedTuple

from ..basic.lint import Finding, check_program
from ..board.firmware import Firmware
from ..board.image import lines_of
from ..files.characters import shown
from ..files.listing import Listing
from ..files.loader.classify import text_offset


class PlacedFinding(NamedTuple):
    message: str
    file_line: int
    text: str  # of that line
    column: int  # from 0


def faults_of(listing: Listing, firmware: Firmware) -> list[PlacedFinding]:
    return [_placed(listing, it) for it in check_program(lines_of(listing.image), firmware)]


def _placed(listing: Listing, finding: Finding) -> PlacedFinding:
    """An image has only the lines of its LIST."""
    if row := listing.rows.get(finding.line.number):
        column = row.column(text_offset(row) + finding.offset)
        return PlacedFinding(finding.message, row.file_line, row.display(), column)
    number = f"{finding.line.number} "
    place = lines_of(listing.image).index(finding.line) + 1
    return PlacedFinding(
        finding.message, place, number + shown(finding.line.text), len(number) + finding.offset
    )
