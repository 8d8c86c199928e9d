"""Unsaved programs, as dated listings in the slot folder."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from .writing import write_file

KEPT_COPIES = 20


def dated(folder: Path, prefix: str, suffix: str) -> Path:
    """A new name that sorts by time. Windows may give the same time twice."""
    while (path := folder / f"{prefix}-{datetime.now():%Y-%m-%d-%H%M%S-%f}{suffix}").exists():
        pass
    return path


class CopyFolder:
    """Each copy has a name of its own, so the folder's lock is not needed, nor waited for."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def write(self, text: str, name: str | None = None) -> str:
        self._path.mkdir(parents=True, exist_ok=True)
        path = Path(name) if name else dated(self._path, "unsaved", ".bas")
        write_file(path, text.encode())
        with suppress(OSError):  # another emulator may be tidying up too
            others = [it for it in self._listings() if it != path]
            same = [it for it in others if it.read_bytes() == text.encode()] if not name else []
            for old in same + [it for it in others if it not in same][: 1 - KEPT_COPIES]:
                old.unlink()
        return str(path)

    def remove(self, name: str) -> None:
        Path(name).unlink(missing_ok=True)

    def name_for(self, last_part: str) -> str:
        return str(self._path / last_part)

    def put(self, name: str, content: bytes) -> None:
        self._path.mkdir(parents=True, exist_ok=True)
        write_file(name, content)

    def sources(self) -> list[str]:
        return list(map(str, sorted(self._path.glob("*.source-*.bas"))))

    def names(self) -> list[str]:
        return list(map(str, sorted(self._path.glob("*.previous.bin")) + self._listings()))

    def time_of(self, name: str) -> str:
        with suppress(OSError):
            return f"{datetime.fromtimestamp(Path(name).stat().st_mtime):%Y-%m-%d %H:%M:%S}"
        return ""

    def _listings(self) -> list[Path]:
        return sorted(self._path.glob("unsaved-????-??-??-*.bas"))
