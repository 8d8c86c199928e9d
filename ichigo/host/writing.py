"""Writing a file so that a kill or a full disk leaves either all of the old or all of the new."""

import errno
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from ..wording import tr

STANDARD_STREAM = "-"
_DESCRIPTOR = re.compile(r"/dev/fd/\d+|/proc/\w+/fd/\d+")
_DRAFT = re.compile(r"\.ichigo-(\d{1,9})-\d+\.tmp")
_draft_numbers = count()


@contextmanager
def writing(name: str | Path) -> Iterator[BinaryIO]:
    """A file is replaced whole. A pipe, a device or a stream that the shell opened is added to."""
    try:
        if name == STANDARD_STREAM or _is_stream(Path(name)):
            own = 1 if name == STANDARD_STREAM else _own_descriptor(Path(name))
            with open(own or name, "wb" if own else "ab", closefd=not own) as stream:
                yield stream
        elif Path(name).exists() and not Path(name).stat().st_mode & stat.S_IWUSR:
            # The folder would let a draft take its name.
            raise PermissionError(errno.EACCES, tr("the file is read-only"))
        else:
            with _replacing(Path(os.path.realpath(name))) as draft:
                yield draft
    except OSError as error:
        error.filename = str(name)  # not the draft's
        raise


def write_file(name: str | Path, content: bytes) -> None:
    with writing(name) as file:
        file.write(content)


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    _remove_orphaned_drafts(path.parent)
    draft = path.with_name(f".ichigo-{os.getpid()}-{next(_draft_numbers)}.tmp")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file, or no modes on this disk
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _is_stream(path: Path) -> bool:
    try:
        is_file = stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return False
    return not is_file or bool(_own_descriptor(path) or _DESCRIPTOR.fullmatch(str(path)))


def _own_descriptor(path: Path) -> int | None:
    """1 or 2, if that is standard output or standard error under another name."""
    status = path.stat()
    for descriptor in (1, 2) if status.st_ino else ():  # Windows gives devices no number
        with suppress(OSError):
            if os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def _remove_orphaned_drafts(folder: Path) -> None:
    for draft in folder.glob(".ichigo-*.tmp"):
        if (found := _DRAFT.fullmatch(draft.name)) and not _may_be_writing(int(found[1])):
            with suppress(OSError):
                draft.unlink()


def _may_be_writing(process: int) -> bool:
    if sys.platform == "win32":  # signal 0 is Ctrl+C there, and an open file cannot be removed
        return False
    try:
        os.kill(process, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True
