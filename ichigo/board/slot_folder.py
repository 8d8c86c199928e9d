"""Slots on the host's disk, as `<n>.bin`, with what each held before its last SAVE beside it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from .atomic import replacing, write_atomically
from .image import is_whole
from .memory import PROGRAM_SIZE

_LOCK_TIMEOUT_SECONDS = 3


class SlotError(Exception):
    """A slot cannot be read or written; the message says why."""


class SlotFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self, number: int) -> bytes | None:
        file = self._file(number)
        try:
            image = self._content(file)
        except OSError as error:
            raise SlotError(f"cannot read {file}: {error.strerror}") from error
        if image is not None and len(image) != PROGRAM_SIZE:
            raise self.damaged(number, f"it is not {PROGRAM_SIZE} bytes long")
        return image

    def damaged(self, number: int, reason: str) -> SlotError:
        previous = self._file(number, ".previous")
        advice = f"; an earlier save is in {previous.name}" if previous.exists() else ""
        return SlotError(f"{self._file(number)} is damaged: {reason}{advice}")

    def save(self, number: int, image: bytes) -> None:
        file = self._file(number)
        with self.locked(f"slot {number}"):
            old = self._content(file)
            if old == image:
                return
            with replacing(file, image):
                if old is not None and is_whole(old):
                    write_atomically(self._file(number, ".previous"), old)
                elif old is not None:  # must not push out the last good copy
                    names = (self._file(number, f".damaged-{n}") for n in count(1))
                    spare = next(name for name in names if not name.exists())
                    write_atomically(spare, file.read_bytes())

    def update(self, number: int, change: Callable[[bytes | None], bytes]) -> None:
        """Rewrite a slot from its present contents, and leave the previous copy alone."""
        with self.locked(f"slot {number}"):
            write_atomically(self._file(number), change(self.read(number)))

    @contextmanager
    def locked(self, what: str) -> Iterator[None]:
        """Keep other emulators out of the folder while we write `what`."""
        from filelock import FileLock, Timeout  # slow to import, and most runs never save

        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path / ".lock", timeout=_LOCK_TIMEOUT_SECONDS):
                yield
        except Timeout as error:
            raise SlotError(f"cannot save {what}: another emulator holds {self.path}") from error
        except OSError as error:
            raise SlotError(f"cannot save {what} in {self.path}: {error.strerror}") from error

    def _file(self, number: int, kind: str = "") -> Path:
        return self.path / f"{number}{kind}.bin"

    @staticmethod
    def _content(file: Path) -> bytes | None:
        try:
            with file.open("rb") as opened:
                return opened.read(PROGRAM_SIZE + 1)
        except FileNotFoundError:
            return None
