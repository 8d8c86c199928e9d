"""The one loader, for files, folders, links and pasted text. `classify` has its rules for rows."""

import re
from collections.abc import Mapping
from typing import TypeVar

from ...basic.own_text import reach_into_text
from ...board import Board
from ...board.image import is_large, lines_of
from ...board.memory import PROGRAM_SIZE
from ...board.slots import SlotError
from ...wording import option_advice, tr
from ..links import links_in, read_link, refuse_link_to_server
from ..listing import Listing, TooLarge
from ..reading import (
    ListingError,
    NotUnicode,
    OwnBytes,
    SeveralListings,
    Source,
    check_size,
    decode,
    naming,
)
from ..remarks import Gravity, Remark, spans
from .classify import Classifier, Entry, Kind
from .damage import mark_damage
from .foreign import refuse_foreign
from .images import eeprom_images, slot_image
from .parts import split_parts, title_of
from .scratch import ScratchMachine
from .typist import Typist, too_large

_PAGE = re.compile(
    r"\s*+(<\?xml[^>]*+>\s*+)?(?><!--.{0,2000}?-->\s*+){0,3}"
    r"(<(!doctype html|html|head|body|meta|title)\b"
    r"|<(div|p|pre|code)\b(?!.*```).*(<br|>[0-9]|&[a-z]{2,4};))",  # a piece of one, not Markdown
    re.IGNORECASE | re.DOTALL,
)
_PAGE_ARCHIVE = re.compile(rb"(From|MIME-Version): .{0,2000}multipart/related", re.DOTALL)
_NOT_KANA = re.compile(rb"[\x80-\xa0\xe0-\xff]")
_POKE = re.compile(rb"[^']*POKE", re.IGNORECASE)
_STORE = re.compile(rb"(?!REM)[^']*(POKE|COPY|LET|=)", re.IGNORECASE)

_Part = TypeVar("_Part")


def read_listing(
    source: Source, board: Board, encoding: str | None = None, part: int | None = None
) -> Listing:
    """Return the program that a file, folder, link or pasted text holds.

    `board` is the board that the program is for, and is left as it is.
    """
    with naming(source.name):
        if isinstance(source.content, Mapping):
            _choose([source], part)
            return _from_folder(source.content, board, encoding)
        check_size(len(source.content))
        if isinstance(source.content, str):
            return _from_text(source.content, board, part)
        refuse_foreign(source.content)
        if listing := _from_images(source.content):
            return _choose([listing], part)
        return _from_bytes(source.content, board, encoding, part)


def refuse_if_large(listing: Listing) -> None:
    """Refuse a program that is meant for a slot, and does not fit one."""
    if is_large(listing.image):
        raise ListingError(too_large(listing.size, PROGRAM_SIZE))


def _choose(parts: list[_Part], number: int | None) -> _Part:
    if number is not None and not 1 <= number <= len(parts):
        raise ListingError(
            tr(
                "it has no part {number}, only {parts}",
                number=number,
                parts=spans([*range(1, len(parts) + 1)]),
            )
        )
    return parts[(number or 1) - 1]


def whole_slot(file: Source) -> bytes | None:
    """Return the bytes of a slot's own .bin file, or None for any other file.

    They are taken as they are, since a slot may be empty, or hold data.
    """
    if file.name.lower().endswith(".bin") and isinstance(file.content, bytes):
        return file.content if len(file.content) == PROGRAM_SIZE else None
    return None


def _from_folder(files: Mapping[int, Source], board: Board, encoding: str | None) -> Listing:
    check_size(sum(len(file.content) for file in files.values()))
    listings = {}
    for slot, file in files.items():
        try:
            board.slots.check(slot)
        except SlotError as error:
            raise ListingError(f"{file.name}: " + str(error)) from error
        whole = whole_slot(file)
        listings[slot] = Listing(whole) if whole else read_listing(file, board, encoding)
        with naming(file.name):
            refuse_if_large(listings[slot])
    listing = _from_slots({slot: it.image for slot, it in listings.items()})
    first = listings[listing.from_slot or 0]
    listing.pokes, listing.set_up = first.pokes, first.set_up
    for slot, it in listings.items():
        listing.slots = it.slots | listing.slots
        listing.remarks += [
            Remark(f"{files[slot].name}: " + remark.text, remark.gravity) for remark in it.remarks
        ]
    return listing


def _from_slots(slots: dict[int, bytes]) -> Listing:
    programs = (slot for slot, image in slots.items() if slot_image(image) and lines_of(image))
    if (first := next(programs, None)) is None:
        raise ListingError(tr("it holds no program: its slots are empty, or data"))
    text = tr(
        "it fills slots {slots} for this run, and slot {number} is loaded",
        slots=spans([*slots]),
        number=first,
    )
    return Listing(slots[first], [Remark(text)], slots, from_slot=first)


def _from_images(data: bytes) -> Listing | None:
    if image := slot_image(data):
        if not any(image):
            raise ListingError(tr("it holds no program: it is an empty slot image"))
        return Listing(image)
    return _from_slots(slots) if (slots := eeprom_images(data)) else None


def _from_bytes(data: bytes, board: Board, encoding: str | None, part: int | None) -> Listing:
    if _PAGE_ARCHIVE.match(data):
        from .pages import archived_page

        data = archived_page(data)
    text = decode(data, encoding)
    if not isinstance(text, OwnBytes):
        return _from_text(text, board, part)
    advice = tr("it is not Unicode text, so each byte is read as the machine's code")
    advice += option_advice(tr("; if it is Shift_JIS text, use --encoding cp932"))
    try:
        listing = _from_text(text, board, part)
    except _NoProgram as error:
        raise NotUnicode(str(error) + "; " + advice) from error
    if _NOT_KANA.search(data):
        listing.remarks.insert(0, Remark(advice, Gravity.WARNING))
        listing.may_be_shift_jis = True
    return listing


class _NoProgram(ListingError):
    def __init__(self, damage: list[str]) -> None:
        text = tr("it holds no program: no line starts with a line number")
        super().__init__(text + "; " + damage[0] if damage else text)


def _from_text(text: str, board: Board, part: int | None) -> Listing:
    scratch, page = ScratchMachine(board), None
    classifier = Classifier(scratch.table)
    if _PAGE.match(text[:20_000].removeprefix("\ufeff")):
        from .pages import Page  # slow to import

        page = Page(text, classifier.is_basic)
        text = page.text()
    entries = classifier.classify(text)
    has_basic = page and classifier.set_strays_aside(entries)
    if not any(entry.kind is Kind.LINE for entry in entries):
        lines = [line.strip(" \t") for line in re.findall("[^\r\n]+", text) if "://" in line]
        if links := list(dict.fromkeys(link for line in lines for link in links_in(line))):
            return _from_links(links, scratch, part)
        for line in lines:
            refuse_link_to_server(line)
    if page and not has_basic and (lines_in_scripts := page.lines_in_scripts()):
        listing = _typed(classifier.classify(lines_in_scripts), scratch, part)
        text = tr("the page shows no listing, so the lines in its scripts were taken")
        listing.remarks.insert(0, Remark(text, Gravity.WARNING))
        return listing
    return _typed(entries, scratch, part)


def _from_links(links: list[str], scratch: ScratchMachine, part: int | None) -> Listing:
    link = read_link(_choose(links, part if len(links) > 1 else None))
    scratch.program.replace(link.image)
    entries = Classifier(scratch.table).classify(link.text)
    if link.slots and not link.image and not any(it.kind is Kind.LINE for it in entries):
        listing = _from_slots(link.slots)
    else:
        listing = _typed(entries, scratch, None if len(links) > 1 else part)
        listing.slots = link.slots | listing.slots
    listing.remarks += [Remark(warning, Gravity.WARNING) for warning in link.warnings]
    if len(links) > 1:
        listing.parts = [link.partition("#")[2][:40] for link in links]
        if part is None:
            text = tr("it holds {count} links, and the first is loaded", count=len(links))
            text += option_advice(tr("; --part N takes another"))
            listing.remarks.append(Remark(text, Gravity.WARNING))
    return listing


def _typed(entries: list[Entry], scratch: ScratchMachine, part: int | None) -> Listing:
    parts, typist = split_parts(entries), Typist(scratch)
    several = tr("it holds {count} listings", count=len(parts))
    several += option_advice(tr("; --part N takes one alone"))
    chosen = parts if part is None else [_choose(parts, part)]
    try:
        for entries in chosen:
            mark_damage(entries, scratch.table)
            typist.enter(entries)
        if len(chosen) > 1 and typist.refusal and not scratch.may_take(typist.image):
            raise ListingError(typist.refusal)
    except ListingError as error:
        if len(chosen) > 1:
            text = str(error) + "; " + several
            raise SeveralListings(text, list(map(title_of, parts))) from error
        raise
    damage = [it.text for it in typist.remarks if it.gravity is Gravity.DAMAGE]
    # Beside damage, an assignment is more likely what is left of a program than a set-up line.
    sets_memory = any(map((_POKE if damage else _STORE).match, typist.set_up.rows))
    if not (any(scratch.program.image) or scratch.saved or sets_memory):
        raise _NoProgram(damage)
    typist.sum_up()
    remarks = typist.remarks
    if len(chosen) > 1:
        remarks.insert(0, Remark(several, Gravity.WARNING))
    titles = list(map(title_of, parts)) if len(parts) > 1 else []
    listing = Listing(
        typist.image, remarks, scratch.saved, scratch.pokes(), typist.rows, parts=titles
    )
    listing.set_up = typist.set_up
    if typist.refusal and not scratch.may_take(typist.image):
        advice = tr("; `ichigo shrink` may make it fit")
        raise TooLarge(typist.refusal + option_advice(advice), listing)
    if is_large(listing.image) and (reach := reach_into_text(listing.image, scratch.table)):
        text = tr(
            "line {line} uses #{address:X}, an address in the program's own text; that cannot "
            "work while the program is larger than 1024 bytes",
            line=reach.line,
            address=reach.address,
        )
        remarks.append(Remark(text, Gravity.WARNING))
    return listing
