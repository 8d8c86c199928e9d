"""A browser's storage of texts, as the port that stores bytes."""

import errno
from base64 import b64decode
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime

from ...wording import tr
from ..storage import TIME
from .port import Texts, encoded


class BrowserStorage:
    """Stores bytes as Base64. What is not Base64 reads as empty."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self.place = tr("this browser's storage")

    def read(self, name: str) -> bytes | None:
        text = self._texts.get(name)
        try:
            return None if text is None else b64decode(text)
        except ValueError:
            return b""

    def write(self, name: str, content: bytes) -> None:
        if trouble := self._texts.put(name, encoded(content)):
            why = tr("it is full") if trouble == "full" else tr("it is blocked")
            raise OSError(errno.ENOSPC, why, self.place)
        if ".previous" in name or ".source-" in name:  # no other needs its time
            self._texts.put(f"{name}.time", encoded(datetime.now().strftime(TIME).encode()))

    def remove(self, name: str) -> None:
        self._texts.remove(name)
        self._texts.remove(f"{name}.time")

    def names(self) -> list[str]:
        return list(self._texts.names())

    def time_of(self, name: str) -> str:
        return (self.read(f"{name}.time") or b"").decode("ascii", "replace")

    def locked(self) -> AbstractContextManager[None]:
        return nullcontext()  # a page has no lock that it can wait for within a frame
