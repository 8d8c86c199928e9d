"""Writes a site into a folder that is empty, or holds nothing but an earlier one."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from .writing import write_file

_RECORD = "ichigo-site.json"  # each file's SHA-256
_LITTER = re.compile(r"\.DS_Store|Thumbs\.db|desktop\.ini|\.ichigo-[-\d]+\.tmp")
_HOSTING = (".git", ".nojekyll", "CNAME")  # may join a site once it is there


def foreign_file(folder: Path, site: Mapping[str, bytes]) -> Path | None:
    """The first that is neither as an earlier export left it, nor as this one would."""
    record = _record_in(folder)
    for path in _files_in(folder, skipping=(_RECORD, *_HOSTING) if record else ()):
        name = path.relative_to(folder).as_posix()
        ours = {record.get(name), _digest(site[name]) if name in site else None} - {None}
        if not ours or path.is_symlink() or not path.is_file():
            return path
        with path.open("rb") as file:
            if file_digest(file, "sha256").hexdigest() not in ours:
                return path
    return None


def write_site(folder: Path, site: Mapping[str, bytes]) -> None:
    """In the site's order, so that a visitor meanwhile gets all of the old or of the new."""
    old = list(_files_in(folder, skipping=(_RECORD, *_HOSTING)))
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_file(folder / name, content)
    for path in old:
        if path.relative_to(folder).as_posix() not in site:
            path.unlink()
            with suppress(OSError):  # until its last file has gone
                path.parent.rmdir()
    record = {name: _digest(content) for name, content in site.items()}
    write_file(folder / _RECORD, json.dumps(record, indent=0).encode())


def _files_in(folder: Path, skipping: tuple[str, ...] = ()) -> Iterator[Path]:
    for path in sorted(folder.iterdir()) if folder.exists() else ():
        if path.name not in skipping and not _LITTER.fullmatch(path.name):
            yield from _files_in(path) if path.is_dir() and not path.is_symlink() else [path]


def _record_in(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, AttributeError, RecursionError):
        return {name: str(it) for name, it in json.loads((folder / _RECORD).read_bytes()).items()}
    return {}


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
