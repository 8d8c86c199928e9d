"""A listing's faults, each at its place in the file."""

from collections.abc import Iterator
from typing import NamedTuple

from ..basic.program import labels_of
from ..board.firmware import Firmware
from ..board.image import Line, lines_of
from ..files.characters import shown
from ..files.listing import Listing
from ..files.loader.classify import text_offset
from .debug.rewind import finished
from .mending import Setting, finding_faults


class PlacedFault(NamedTuple):
    message: str
    file_line: int
    text: str  # of that line
    column: int  # from 0
    meant: str  # the whole mended line, if there is one


def setting_of(lines: list[Line], firmware: Firmware) -> Setting:
    return Setting(firmware, frozenset(line.number for line in lines), labels_of(lines))


def faults_of(listing: Listing, firmware: Firmware) -> Iterator[PlacedFault]:
    lines = lines_of(listing.image)
    setting = setting_of(lines, firmware)
    for place, line in enumerate(lines, 1):
        number = f"{line.number} "
        for start, _, message, mended in finished(finding_faults(line.text, setting)):
            meant = number + shown(mended) if mended else ""
            if row := listing.rows.get(line.number):
                column = row.column(text_offset(row) + start)
                yield PlacedFault(message, row.file_line, row.display(), column, meant)
            else:  # an image has only the lines of its LIST
                yield PlacedFault(
                    message, place, number + shown(line.text), len(number) + start, meant
                )
