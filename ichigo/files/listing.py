"""The one loader, for files, pasted text and dropped files. docs/files.md gives its rules."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote_to_bytes

from ..board import Board
from ..board.firmware import Firmware
from ..board.image import lines_of
from .images import eeprom_images, slot_image
from .reading import ListingError, check_size, decode, naming, read_file
from .rows import Row, rows_of
from .typist import Typist
from .workbench import Workbench

_HTML = re.compile(
    r"\s*(<\?xml.{0,200}?>\s*|<!--.{0,2000}?-->\s*)?<(!doctype html|html|head|body)\b", re.I | re.S
)
_LINK = re.compile(r"https?://[^\s#]+#(.*%.*|[0-9].*)")


@dataclass
class Listing:
    image: bytes
    notes: list[str] = field(default_factory=list)
    slots: dict[int, bytes] = field(default_factory=dict)  # to fill for this run only
    pokes: dict[int, int] = field(default_factory=dict)  # into PCG, variables and the screen
    rows: dict[int, Row] = field(default_factory=dict)  # where each line stood in the file
    from_slot: int | None = None


def read_listing_file(
    path: Path, firmware: Firmware, encoding: str | None = None, like: Board | None = None
) -> Listing:
    with naming(path):
        return read_listing(read_file(path), firmware, encoding, like)


def read_listing(
    content: bytes | str,
    firmware: Firmware,
    encoding: str | None = None,
    like: Board | None = None,
) -> Listing:
    """Set-up lines see the glyphs and variables of the board given as `like`."""
    check_size(len(content))
    if isinstance(content, bytes):
        if listing := _from_images(content):
            return listing
        content = decode(content, encoding)
    rows = list(rows_of(content))
    if _HTML.match("\n".join(row.text[:2000] for row in rows[:50])):
        raise ListingError("it is an HTML page: open it in a browser and copy the page's text")
    if not any(row.text[0].isdigit() for row in rows):
        for row in rows:
            if link := _LINK.fullmatch(row.text):
                rows = list(rows_of(decode(unquote_to_bytes(link[1].encode("utf-8", "replace")))))
                break
    bench = Workbench(firmware, like)
    typist = Typist(bench)
    typist.enter(rows)
    if not any(bench.program.image) and not bench.saved:
        raise ListingError("it holds no program: no line starts with a line number")
    return Listing(bench.program.image, typist.notes, bench.saved, bench.pokes(), typist.rows)


def _from_images(data: bytes) -> Listing | None:
    if image := slot_image(data):
        if not any(image):
            raise ListingError("it holds no program: it is an empty slot image")
        return Listing(image)
    if slots := eeprom_images(data):
        first = next(slot for slot, image in slots.items() if slot_image(image) and lines_of(image))
        note = (
            f"an EEPROM image: it fills slots {min(slots)}-{max(slots)} for this run, "
            f"and slot {first} is loaded"
        )
        return Listing(slots[first], [note], slots, from_slot=first)
    return None
