"""Finds an output that would overwrite an input or another output, under any spelling or link."""

import os
import stat
import sys
from collections.abc import Hashable, Iterable
from contextlib import suppress
from pathlib import Path

from ..files.reading import ListingError
from .kept import KEPT_NAME
from .reading import slot_files
from .writing import STANDARD_STREAM


def first_clash(
    inputs: Iterable[str], outputs: Iterable[str], slot_folder: Path | None
) -> str | None:
    """In words."""
    taken = {_identity(name, 0): f"{name}, which is being read" for name in _files_in(inputs)}
    for name in outputs:
        identity = _identity(name, 1)
        if identity is not None and identity in taken:
            return f"{name} would overwrite {taken[identity]}; give it another name"
        real = Path(os.path.realpath(name))
        if slot_folder and (KEPT_NAME.fullmatch(real.name) or real.name == ".lock"):  # noqa: SIM102
            if _identity(str(real.parent)) == _identity(str(slot_folder)):
                return f"{name} would overwrite saved work in {slot_folder}; give it another name"
        taken[identity] = f"the other output, {name}"
    return None


def is_same_file(one: str, other: str) -> bool:
    return _identity(one) == _identity(other) is not None


def _files_in(inputs: Iterable[str]) -> Iterable[str]:
    for name in inputs:
        yield name
        with suppress(ListingError, ValueError):  # it is no folder
            yield from map(str, slot_files(Path(name)).values())


def _identity(name: str, descriptor: int = 0) -> Hashable:
    """None for a device or a pipe, which any number may share."""
    try:
        status = os.fstat(descriptor) if name == STANDARD_STREAM else Path(name).stat()
    except (OSError, ValueError):
        path = os.path.realpath(name)
        return path if sys.platform == "linux" else path.casefold()
    has_content = stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)
    return (status.st_dev, status.st_ino or os.path.realpath(name)) if has_content else None
