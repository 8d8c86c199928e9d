"""Gets the bytes of a file, or of a folder of slots."""

import os
import re
from pathlib import Path

from ..files.links import is_link
from ..files.reading import LARGEST_FILE_BYTES, ListingError, Source, check_size, naming
from ..wording import tr
from ..wording.system_errors import reason_for

FilePath = str | os.PathLike[str]

_SLOT_FILE = re.compile(r"([0-9]{1,5})(\.(bas|bin|txt))*", re.IGNORECASE)
_MOST_SLOT_FILES = 143


def read_source(name: FilePath) -> Source:
    """A share link is its own content: nothing is fetched."""
    name = os.fspath(name)
    if is_link(name):
        return Source(tr("the link"), name)
    path = Path(name)
    with naming(name, (OSError, ValueError)):  # the second is for a name that no file can have
        if not os.path.isdir(path):  # noqa: PTH112 - Path's own raises for a long name
            return Source(name, read_file(path))
        return Source(name, {slot: _read_slot(file) for slot, file in slot_files(path).items()})


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE_BYTES + 1)
        size = max(path.stat().st_size, len(data))
    except OSError as error:
        raise ListingError(tr("cannot read it: {why}", why=reason_for(error))) from error
    check_size(size)
    return data


def slot_named(file_name: str) -> int | None:
    named = _SLOT_FILE.fullmatch(file_name)
    return int(named[1]) if named else None


def slot_files(folder: Path) -> dict[int, Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise ListingError(tr("cannot read it: {why}", why=reason_for(error))) from error
    files: dict[int, Path] = {}
    for path in paths:
        if (slot := slot_named(path.name)) is not None and path.is_file():
            first = files.setdefault(slot, path)
            if first != path:
                raise ListingError(
                    tr("{one} and {other} name the same slot", one=first.name, other=path.name)
                )
    if not 0 < len(files) <= _MOST_SLOT_FILES:
        raise ListingError(tr("a folder must hold files named by slot, such as 100.bas"))
    return dict(sorted(files.items()))


def _read_slot(path: Path) -> Source:
    with naming(path.name):
        return Source(path.name, read_file(path))
