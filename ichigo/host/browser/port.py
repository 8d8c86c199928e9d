"""What the page's browser.js gives to Python. Bytes cross as Base64."""

import errno
from base64 import b64decode, b64encode
from collections.abc import Iterable
from typing import Protocol

from ...wording import tr
from ..port import Clipboard


class Storage(Protocol):
    def get(self, name: str) -> str | None: ...

    def put(self, name: str, text: str) -> str | None:
        """Returns "full" or "blocked" if it could not."""

    def remove(self, name: str) -> None: ...

    def names(self) -> Iterable[str]: ...


class Browser(Protocol):
    address: str  # of the page, less any query or fragment
    storage: Storage  # this site's, shared by its tabs
    tab: Storage  # it lasts as long as this tab
    clipboard: Clipboard

    def download(self, name: str, content: str) -> None: ...

    def pick(self, action: str) -> None:
        """Let the user choose files, and send them with that action."""


def encoded(content: bytes) -> str:
    return b64encode(content).decode()


def store(storage: Storage, name: str, content: bytes) -> None:
    if trouble := storage.put(name, encoded(content)):
        why = tr("it is full") if trouble == "full" else tr("it is blocked")
        raise OSError(errno.ENOSPC, why, tr("this browser's storage"))


def stored(storage: Storage, name: str) -> bytes | None:
    """What is not Base64 reads as empty."""
    text = storage.get(name)
    try:
        return None if text is None else b64decode(text)
    except ValueError:
        return b""
