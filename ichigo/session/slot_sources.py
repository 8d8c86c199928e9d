"""Keeps beside a slot what was written, when that is more than the slot's 1024 bytes.

A source's name holds the slot's number and a digest of those bytes. So it counts for just as long
as the slot holds them, whoever else writes there.
"""

import re
from contextlib import suppress
from hashlib import sha256

from ..files.reading import ListingError
from ..host.port import Host

SOURCE_NAME = re.compile(r"(\d+)\.source-(?:[0-9a-f]{12}|previous)\.bas$")


class SlotSources:
    """Keeps and finds the sources of slots, which are the listings as they were written."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def name_of(self, slot: int, copy: bytes) -> str:
        """Return the name of the source that goes with those bytes in that slot."""
        return self._host.copies.name_for(f"{slot}.source-{sha256(copy).hexdigest()[:12]}.bas")

    def names(self) -> dict[str, int]:
        """Return the name of each source that is kept, with its slot."""
        found = ((it, SOURCE_NAME.search(it)) for it in self._host.copies.sources())
        return {name: int(match[1]) for name, match in found if match}

    def content_of(self, slot: int, copy: bytes | None) -> bytes | None:
        """Return the listing that those bytes were made from, if it is kept."""
        with suppress(ListingError):
            if copy and isinstance(
                content := self._host.read(self.name_of(slot, copy)).content, bytes
            ):
                return content
        return None

    def keep(self, slot: int, held: bytes | None, copy: bytes, content: bytes | None) -> None:
        """Prepare for a SAVE of `copy` over `held`, whose own source stays until the next one.

        It may raise OSError.
        """
        copies, old = self._host.copies, self.content_of(slot, held)
        if held == copy and content in (old, None):
            return
        wanted = {self.name_of(slot, held)} if held and held != copy else set()
        if old and held == copy:  # only comments or set-up lines have changed
            wanted.add(previous := copies.name_for(f"{slot}.source-previous.bas"))
            copies.put(previous, old)
        if content:
            wanted.add(self.name_of(slot, copy))
            copies.put(self.name_of(slot, copy), content)
        for name, number in self.names().items():
            if number == slot and name not in wanted:
                copies.remove(name)
