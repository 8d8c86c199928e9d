"""Slots on the host's disk, as `<n>.bin`, with what each held before its last SAVE beside it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from ..board.image import is_whole
from ..board.memory import PROGRAM_SIZE
from ..board.slots import Change, SlotError, SlotStore
from ..wording import tr
from ..wording.system_errors import reason_for
from .reading import FilePath
from .writing import replacing, write_file

_LOCK_TIMEOUT_SECONDS = 3
_FORMAT_1_DRAFTS = ".[0-9u]*.b[ia][ns].[0-9]*.tmp"  # left by a kill in version 1.0


def store_for(slots: FilePath | SlotStore | None) -> SlotStore | None:
    return SlotFolder(slots) if isinstance(slots, str | os.PathLike) else slots


class SlotFolder:
    """Keeps slots as files in a folder, which several emulators may share."""

    def __init__(self, path: FilePath) -> None:
        self.path = Path(path)

    def read(self, number: int) -> bytes | None:
        file = self._file(number)
        try:
            image = self._content(file)
        except OSError as error:
            raise SlotError(
                tr("cannot read {name}: {why}", name=file, why=reason_for(error))
            ) from error
        if image is not None and len(image) != PROGRAM_SIZE:
            raise self.damaged(number, tr("it is not 1024 bytes long"))
        return image

    def damaged(self, number: int, reason: str) -> SlotError:
        """Return the error for a damaged slot, which names its previous copy if there is one."""
        message = tr("{name} is damaged: {reason}", name=self._file(number), reason=reason)
        if (previous := self._file(number, ".previous")).exists():
            message += tr("; an earlier save is in {name}", name=previous.name)
        return SlotError(message)

    def save(self, number: int, image: bytes) -> None:
        """Write the slot, and keep what it held as its previous copy."""
        file = self._file(number)
        with self._locked(number):
            old = self._content(file)
            if old == image:
                return
            with replacing(file, before=lambda: self._keep(number, old)) as draft:
                draft.write(image)

    def update(self, number: int, change: Change) -> None:
        """Write the slot without renewing its previous copy."""
        with self._locked(number):
            write_file(self._file(number), change(self.read(number)))

    def _keep(self, number: int, old: bytes | None) -> None:
        if old is not None and is_whole(old):
            write_file(self._file(number, ".previous"), old)
        elif old is not None:  # must not push out the last good copy
            names = (self._file(number, f".damaged-{n}") for n in count(1))
            spare = next(name for name in names if not name.exists())
            write_file(spare, self._file(number).read_bytes())

    @contextmanager
    def _locked(self, number: int) -> Iterator[None]:
        """Keep other emulators out of the folder while we write."""
        from filelock import FileLock, Timeout  # slow to import, and most runs never save

        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path / ".lock", timeout=_LOCK_TIMEOUT_SECONDS):
                for draft in self.path.glob(_FORMAT_1_DRAFTS):
                    draft.unlink()
                yield
        except OSError as error:
            why = (
                tr("another emulator holds it") if isinstance(error, Timeout) else reason_for(error)
            )
            raise SlotError(
                tr(
                    "cannot save slot {number} in {name}: {why}",
                    number=number,
                    name=self.path,
                    why=why,
                )
            ) from error

    def _file(self, number: int, kind: str = "") -> Path:
        return self.path / f"{number}{kind}.bin"

    @staticmethod
    def _content(file: Path) -> bytes | None:
        try:
            with file.open("rb") as opened:
                return opened.read(PROGRAM_SIZE + 1)
        except FileNotFoundError:
            return None
