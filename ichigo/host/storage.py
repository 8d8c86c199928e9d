"""The port that stores bytes under names, as a folder or as memory. A browser has its own."""

import errno
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path
from typing import Protocol

from ..wording import tr
from .writing import write_file

TIME = "%Y-%m-%d %H:%M:%S"
_LOCK_TIMEOUT_SECONDS = 3


class Storage(Protocol):
    """Stores bytes under names, which others may write too. Each call may raise OSError."""

    place: str  # where that is, in words

    def read(self, name: str) -> bytes | None: ...

    def write(self, name: str, content: bytes) -> None:
        """Write all of the content, or none of it."""

    def remove(self, name: str) -> None: ...

    def names(self) -> list[str]: ...

    def time_of(self, name: str) -> str:
        """Return when it was written, in the form of `TIME`, or nothing if that is not known."""

    def locked(self) -> AbstractContextManager[None]:
        """Keep out all others who ask for the lock."""


class Folder:
    """Stores each name as a file. The folder is made when it is first written to."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.place = str(path.absolute())

    def read(self, name: str) -> bytes | None:
        with suppress(FileNotFoundError):
            return (self._path / name).read_bytes()
        return None

    def write(self, name: str, content: bytes) -> None:
        self._path.mkdir(parents=True, exist_ok=True)
        write_file(self._path / name, content)

    def remove(self, name: str) -> None:
        (self._path / name).unlink(missing_ok=True)

    def names(self) -> list[str]:
        return [it.name for it in self._path.glob("*")]

    def time_of(self, name: str) -> str:
        with suppress(OSError):
            return datetime.fromtimestamp((self._path / name).stat().st_mtime).strftime(TIME)
        return ""

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout  # slow to import, and most runs never save

        self._path.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self._path / ".lock", timeout=_LOCK_TIMEOUT_SECONDS):
                yield
        except Timeout as error:
            raise OSError(errno.EBUSY, tr("another emulator holds it")) from error


class Memory:
    """Stores each name for as long as this process lasts."""

    place = ""

    def __init__(self) -> None:
        self.contents: dict[str, bytes] = {}

    def read(self, name: str) -> bytes | None:
        return self.contents.get(name)

    def write(self, name: str, content: bytes) -> None:
        self.contents[name] = content

    def remove(self, name: str) -> None:
        self.contents.pop(name, None)

    def names(self) -> list[str]:
        return list(self.contents)

    def time_of(self, name: str) -> str:
        return ""

    def locked(self) -> AbstractContextManager[None]:
        return nullcontext()
