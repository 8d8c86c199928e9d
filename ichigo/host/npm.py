"""Gets the pinned packages that the web page runs on, and keeps them in the user's cache."""

import io
import shutil
import subprocess
import tarfile
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..cache import cache_folder
from ..wording import tr
from ..wording.system_errors import reason_for
from .writing import write_file

_LONGEST_SECONDS = 600


class Package(NamedTuple):
    name: str
    version: str
    digest: str  # SHA-256 of its archive
    files: tuple[str, ...]  # those that we use

    @property
    def archive(self) -> Path:
        return cache_folder() / f"{self.name}-{self.version}.tgz"


class NoPackage(Exception):
    """The message says why."""


def cached(package: Package) -> dict[str, bytes] | None:
    """None if it is missing or damaged."""
    with suppress(OSError):
        return _checked(package, package.archive.read_bytes())
    return None


def fetch(package: Package, announce: Callable[[], None]) -> dict[str, bytes]:
    if not (npm := shutil.which("npm")):  # on Windows it is npm.cmd, which only this finds
        raise NoPackage(tr("npm is not installed"))
    announce()
    with TemporaryDirectory() as folder:
        command = [npm, "pack", "--ignore-scripts", f"{package.name}@{package.version}"]
        try:
            subprocess.run(
                command, cwd=folder, capture_output=True, timeout=_LONGEST_SECONDS, check=True
            )
            content = Path(folder, package.archive.name).read_bytes()
        except subprocess.CalledProcessError as error:
            said = error.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise NoPackage(tr("npm failed: {why}", why=said.strip()[:200])) from error
        except (OSError, subprocess.TimeoutExpired) as error:
            raise NoPackage(tr("npm failed: {why}", why=error)) from error
    if not (files := _checked(package, content)):
        raise NoPackage(tr("what npm fetched has the wrong checksum"))
    with suppress(OSError):  # it can be fetched again
        package.archive.parent.mkdir(parents=True, exist_ok=True)
        write_file(package.archive, content)
    return files


def from_folder(package: Package, folder: Path) -> dict[str, bytes]:
    try:
        return {name: (folder / name).read_bytes() for name in package.files}
    except OSError as error:
        raise NoPackage(f"{error.filename}: {reason_for(error)}") from error


def _checked(package: Package, content: bytes) -> dict[str, bytes] | None:
    if sha256(content).hexdigest() != package.digest:
        return None
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        members = ((it.name.removeprefix("package/"), archive.extractfile(it)) for it in archive)
        return {name: file.read() for name, file in members if file and name in package.files}
