"""Slots in a browser's storage, which other tabs write too."""

from typing import NamedTuple

from ...board.image import is_whole
from ...board.memory import PROGRAM_SIZE
from ...board.slots import Change, SlotError
from ...wording import tr
from ..reading import slot_named
from .port import Storage, store, stored


class Refused(NamedTuple):
    """A write that needs the user's word."""

    number: int
    image: bytes
    why: str


class StoredSlots:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._seen = self.contents()  # as this tab last loaded or saved them
        self._allowed: set[int] = set()
        self.has_opened_link = False
        self.refused: Refused | None = None

    def contents(self) -> dict[int, bytes]:
        numbers = sorted(it for it in map(slot_named, self._storage.names()) if it is not None)
        return {number: self._content(number) or b"" for number in numbers}

    def distrust(self) -> None:
        """A link's program may chain to another, so this lasts as long as the tab."""
        self.has_opened_link, self._allowed = True, set()

    def read(self, number: int) -> bytes | None:
        image = self._content(number)
        if image is not None and len(image) != PROGRAM_SIZE:
            raise self.damaged(number, tr("it is not 1024 bytes long"))
        return image

    def saw(self, number: int, image: bytes) -> None:
        """The user has loaded it."""
        self._seen[number] = image

    def damaged(self, number: int, reason: str) -> SlotError:
        return SlotError(tr("slot {number} is damaged: {reason}", number=number, reason=reason))

    def save(self, number: int, image: bytes) -> None:
        if self._content(number) != self._seen.get(number):
            self._refuse(number, image, tr("slot {number} was saved by another tab", number=number))
        self._check_trust(number, image)
        self._write(number, image, keeps_previous=True)

    def update(self, number: int, change: Change) -> None:
        image = change(old := self.read(number))
        self._check_trust(number, image)
        self._write(number, image, keeps_previous=old != self._seen.get(number))

    def overwrite(self, number: int, image: bytes) -> None:
        """With the user's word."""
        self._write(number, image, keeps_previous=True)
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
            store(self._storage, f"{number}.bin", image)
        except OSError as error:
            raise SlotError(
                tr(
                    "cannot save slot {number} in {name}: {why}",
                    number=number,
                    name=error.filename,
                    why=error.strerror,
                )
            ) from error
        self._seen[number] = image

    def _content(self, number: int) -> bytes | None:
        return stored(self._storage, f"{number}.bin")
