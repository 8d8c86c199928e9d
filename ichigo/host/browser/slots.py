"""Slots in a browser's storage, which other tabs write too."""

from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from ...board.image import is_whole
from ...board.memory import PROGRAM_SIZE
from ...board.slots import Change, SlotError
from ...wording import tr
from ...wording.system_errors import reason_for
from ..reading import slot_named
from .port import Storage, store, stored


class Refused(NamedTuple):
    """A write that needs the user's word."""

    number: int
    image: bytes
    why: str


class StoredSlots:
    """A slot that came with the site is read from there, until the visitor saves over it."""

    def __init__(self, storage: Storage, sites: Mapping[int, bytes]) -> None:
        self._storage = storage
        self._sites = sites
        # Digests of what the browser's slots held when this tab last loaded or saved them.
        self.seen = {number: _digest(image) for number, image in self.contents().items()}
        self._allowed: set[int] = set()
        self.has_opened_link = False
        self.refused: Refused | None = None

    @property
    def replaced(self) -> list[int]:
        """The site's slots that the visitor has saved over. A new export brings them back."""
        return [it for it in self._sites if not self._is_the_sites(it)]

    @property
    def hidden(self) -> list[int]:
        """The visitor's slots for which LOAD gives the site's instead."""
        return [it for it in self.contents() if self._is_the_sites(it)]

    def restore_sites(self) -> None:
        for number in self.replaced:
            self._storage.remove(f"{number}.replaces")

    def contents(self) -> dict[int, bytes]:
        numbers = sorted(it for it in map(slot_named, self._storage.names()) if it is not None)
        return {number: self._content(number) or b"" for number in numbers}

    def distrust(self) -> None:
        """A link's program may chain to another, so this lasts as long as the tab."""
        self.has_opened_link = True
        self._allowed = set()

    def read(self, number: int) -> bytes | None:
        image = self._sites[number] if self._is_the_sites(number) else self._content(number)
        if image is not None and len(image) != PROGRAM_SIZE:
            raise self.damaged(number, tr("it is not 1024 bytes long"))
        return image

    def saw(self, number: int, image: bytes) -> None:
        """Note that the user has loaded it."""
        self.seen[number] = _digest(image)

    def damaged(self, number: int, reason: str) -> SlotError:
        return SlotError(tr("slot {number} is damaged: {reason}", number=number, reason=reason))

    def save(self, number: int, image: bytes) -> None:
        if self._is_the_sites(number):
            why = tr("this browser has a slot {number} of its own", number=number)
            self._refuse(number, image, why)
        elif not self._has_seen(number):
            self._refuse(number, image, tr("slot {number} was saved by another tab", number=number))
        self._check_trust(number, image)
        self._write(number, image, keeps_previous=True)

    def update(self, number: int, change: Change) -> None:
        image = change(self.read(number))
        self._check_trust(number, image)
        self._write(
            number, image, keeps_previous=self._is_the_sites(number) or not self._has_seen(number)
        )

    def overwrite(self, number: int, image: bytes) -> None:
        """Write it without a check, since the user has agreed."""
        self._write(number, image, keeps_previous=False)  # it has a copy that lasts longer
        self._allowed.add(number)

    def _check_trust(self, number: int, image: bytes) -> None:
        if self.has_opened_link and number not in self._allowed:
            why = tr("slot {number} is in use, and a link was opened here", number=number)
            self._refuse(number, image, why)
            self._allowed |= {number} if self._content(number) is None else set()

    def _refuse(self, number: int, image: bytes, why: str) -> None:
        if self._content(number) not in (None, image):
            self.refused = Refused(number, image, why)
            raise SlotError(why)

    def _write(self, number: int, image: bytes, keeps_previous: bool) -> None:
        old = self._content(number)
        try:
            if keeps_previous and old and old != image and is_whole(old):
                store(self._storage, f"{number}.previous.bin", old)
                now = f"{datetime.now():%Y-%m-%d %H:%M:%S}"
                store(self._storage, f"{number}.previous.bin.time", now.encode())
            store(self._storage, f"{number}.bin", image)
            if number in self._sites:
                store(self._storage, f"{number}.replaces", _digest(self._sites[number]).encode())
        except OSError as error:
            raise SlotError(
                tr(
                    "cannot save slot {number} in {name}: {why}",
                    number=number,
                    name=error.filename,
                    why=reason_for(error),
                )
            ) from error
        self.saw(number, image)

    def _has_seen(self, number: int) -> bool:
        return _digest(self._content(number) or b"") == self.seen.get(number)

    def _is_the_sites(self, number: int) -> bool:
        if number not in self._sites:
            return False
        return stored(self._storage, f"{number}.replaces") != _digest(self._sites[number]).encode()

    def _content(self, number: int) -> bytes | None:
        return stored(self._storage, f"{number}.bin")


def _digest(image: bytes) -> str:
    return sha256(image).hexdigest()[:16]
