"""Unsaved programs in a browser's storage, under the names that they have on a desktop."""

import re
from datetime import datetime
from random import randrange

from ...files.reading import ListingError, Source
from ...wording import tr
from ..copies import KEPT_COPIES
from .port import Storage, store, stored

_DATED = re.compile(r"unsaved-([-\d]{10})-(\d\d)(\d\d)(\d\d)")


class StoredCopies:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def write(self, text: str, name: str | None = None) -> str:
        others = [it for it in self._listings() if it != name]
        same = [it for it in others if not name and stored(self._storage, it) == text.encode()]
        # A browser's clock is too coarse to tell two tabs apart.
        name = name or f"unsaved-{datetime.now():%Y-%m-%d-%H%M%S-%f}{randrange(10**6):06}.bas"
        store(self._storage, name, text.encode())
        for old in same + [it for it in others if it not in same][: 1 - KEPT_COPIES]:
            self.remove(old)
        return name

    def read(self, name: str) -> Source:
        if (content := stored(self._storage, name)) is None:
            raise ListingError(tr("there is no file {name}", name=name))
        return Source(name, content)

    def remove(self, name: str) -> None:
        self._storage.remove(name)
        self._storage.remove(f"{name}.time")

    def name_for(self, last_part: str) -> str:
        return last_part

    def put(self, name: str, content: bytes) -> None:
        store(self._storage, name, content)
        store(self._storage, f"{name}.time", f"{datetime.now():%Y-%m-%d %H:%M:%S}".encode())

    def sources(self) -> list[str]:
        return sorted(
            it for it in self._storage.names() if ".source-" in it and it.endswith(".bas")
        )

    def names(self) -> list[str]:
        previous = (it for it in self._storage.names() if it.endswith(".previous.bin"))
        return sorted(previous) + self._listings()

    def time_of(self, name: str) -> str:
        if dated := _DATED.match(name):
            return "{} {}:{}:{}".format(*dated.groups())
        return (stored(self._storage, f"{name}.time") or b"").decode("ascii", "replace")

    def _listings(self) -> list[str]:
        return sorted(it for it in self._storage.names() if it.startswith("unsaved-"))
