"""What a user asks us to load, and its text."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

import webencodings

from ..wording import Words, said, tr
from .characters import written

LARGEST_FILE_BYTES = 1 << 20
_FOLDERS = re.compile(r"^.*[/\\](?=.)")
_NOT_UNICODE = re.compile("[\udc80-\udcff]")
_WRITTEN = {code: written(bytes((code,))) for code in range(0x80, 0x100)}


class ListingError(ValueError):
    """A file or text that cannot be loaded. The message says why."""


class SeveralListings(ListingError):
    """They do not load together, though one alone may."""

    def __init__(self, message: str, parts: list[str]) -> None:
        super().__init__(message)
        self.parts = parts


class NotUnicode(ListingError):
    """Read as the machine's own bytes it holds no program, but it may be Shift_JIS."""


class OwnBytes(str):
    """The text of a file that is not Unicode, in which each byte was taken for a board's code."""


class Source(NamedTuple):
    name: str  # for messages
    content: "bytes | str | Mapping[int, Source]"  # a folder has a file for each slot


@contextmanager
def naming(name: object, damage: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    """Put the file's name, if it has one, before the reason for a refusal.

    `damage` lists what a library raises over a damaged file, and those become refusals too.
    """
    start = _short_in_notes(str(name)) + ": " if name else ""
    try:
        yield
    except ListingError as error:
        error.args = (start + str(error),)
        raise
    except damage as error:
        why = tr("cannot read it: it is damaged, or is not what its name says")
        raise ListingError(start + why) from error


def _short_in_notes(name: str) -> str:
    """Return the path as it was given for a command line, and only its last part for a note."""
    return Words(lambda options: said(name) if options else _FOLDERS.sub("", said(name)))


def check_size(size: int) -> None:
    if size > LARGEST_FILE_BYTES:
        raise ListingError(tr("it is {size:,} bytes, and the limit is 1 MiB", size=size))


def decode(data: bytes, encoding: str | None = None) -> str:
    """Return the text of a file."""
    try:
        if encoding:
            return data.decode(encoding).removeprefix("\ufeff")
        text: str = webencodings.decode(data, "utf-8", errors="surrogateescape")[0]
    except UnicodeError as error:
        # With none named, only a byte-order mark for UTF-16 can have led here.
        why = tr("cannot decode it: it is not {name} text", name=encoding or "UTF-16")
        raise ListingError(why) from error
    except LookupError as error:
        raise ListingError(tr("{name} is not a text encoding", name=encoding)) from error
    if not _NOT_UNICODE.search(text):
        return text
    return OwnBytes(text.encode("utf-8", "surrogateescape").decode("latin-1").translate(_WRITTEN))
