"""Getting the bytes and the text of a file that a user names."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import webencodings

LARGEST_FILE_BYTES = 1 << 20
_NOT_UNICODE = re.compile("[\udc80-\udcff]")


class ListingError(ValueError):
    """A file or text that cannot be loaded. The message says why."""


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before the reason for a refusal."""
    try:
        yield
    except ListingError as error:
        raise ListingError(f"{path}: {error}") from error


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE_BYTES + 1)
        size = max(path.stat().st_size, len(data))
    except OSError as error:
        raise ListingError(f"cannot read it: {error.strerror}") from error
    check_size(size)
    return data


def check_size(size: int) -> None:
    if size > LARGEST_FILE_BYTES:
        raise ListingError(f"it is {size:,} bytes, and the limit is 1 MiB")


def decode(data: bytes, encoding: str | None = None) -> str | bytes:
    """Unicode text, or else the machine's own bytes."""
    try:
        if encoding:
            return data.decode(encoding).removeprefix("\ufeff")
        text: str = webencodings.decode(data, "utf-8", errors="surrogateescape")[0]
    except UnicodeError as error:
        raise ListingError(f"cannot decode it: {error}") from error
    except LookupError as error:
        raise ListingError(f"{encoding} is not a text encoding") from error
    return text.encode("utf-8", "surrogateescape") if _NOT_UNICODE.search(text) else text
