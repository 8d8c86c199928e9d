"""Knows the files that people take for text, and those whose first bytes could pass for a slot."""

import re

from ...wording import tr
from ..reading import ListingError

_DOCUMENTS = {
    "RTF": rb"\{\\rtf",
    "Word": rb"\xd0\xcf\x11\xe0|PK\x03\x04.{26}(\[Content_Types\]|_rels/|word/|docProps/)",
    "OpenDocument": rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis",
    "Pages": rb"PK\x03\x04.{26}Index/",
    "PDF": rb"%PDF-",
    "Safari webarchive": rb"bplist00",
}
_OTHERS = {
    "PNG": rb"\x89PNG\r\n",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0\0\0",
    "TIFF": rb"II\*\0\x08\0\0\0|MM\0\*",
    "WebP": rb"RIFF....WEBP",
    "WAV": rb"RIFF....WAVE",
    "HEIC/MP4": rb"\0\0\0.ftyp",
    "ZIP": rb"PK(\x03\x04|\x05\x06)",
    "gzip": rb"\x1f\x8b\x08",
    "bzip2": rb"BZh[1-9]1AY&SY",
    "xz": rb"\xfd7zXZ\0",
    "7z": rb"7z\xbc\xaf\x27\x1c",
    "RAR": rb"Rar!\x1a\x07",
    "LZH": rb"..-lh[0-7]-",
    "tar": rb".{257}ustar(\x0000|  \0)",
}


def refuse_foreign(data: bytes) -> None:
    """Raise ListingError if the data is a document, a picture, a sound or an archive."""
    if kind := _kind(data, _DOCUMENTS):
        raise ListingError(tr("its format is {kind}: save it as plain text", kind=kind))
    if kind := _kind(data, _OTHERS):
        raise ListingError(tr("its format is {kind}, which holds no program", kind=kind))


def refuse_foreign_pattern(data: bytes) -> None:
    """Refuse the same formats as `refuse_foreign`, with advice that suits a Life pattern."""
    if kind := _kind(data, _DOCUMENTS | _OTHERS):
        raise ListingError(tr("its format is {kind}: unpack it, or save it as RLE", kind=kind))


def _kind(data: bytes, signatures: dict[str, bytes]) -> str | None:
    return next((kind for kind, it in signatures.items() if re.match(it, data, re.DOTALL)), None)
