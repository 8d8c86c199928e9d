"""Kept work in a browser, where other tabs save too, and a link may bring anyone's program."""

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from ...board.slots import Change, SlotError
from ...files.tidying import tidied
from ...files.writing import as_text
from ...wording import tr
from ..journal import Contents
from ..kept import KeptWork, Saved
from ..storage import Storage


class Refused(NamedTuple):
    """A write that needs the user's word."""

    number: int
    saved: Saved
    why: str


class GuardedWork(KeptWork):
    """Refuses to save over what this tab has not seen, and gives the site's own slots to LOAD.

    A slot that came with the site is read from there, until the visitor saves over it.
    """

    def __init__(self, storage: Storage, sites: Mapping[int, bytes]) -> None:
        super().__init__(storage)
        self._sites = sites
        # Digests of what the browser's slots held when this tab last loaded or saved them.
        self.seen = {number: _digest(*saved) for number, saved in self.slots().items()}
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
        return [it for it in self.slots() if self._is_the_sites(it)]

    def restore_sites(self) -> None:
        for number in self.replaced:
            self.storage.remove(f"{number}.replaces")

    def distrust(self) -> None:
        """Ask before each slot is first overwritten, since a link's program may chain on."""
        self.has_opened_link = True
        self._allowed = set()

    def read(self, number: int) -> bytes | None:
        return self._sites[number] if self._is_the_sites(number) else super().read(number)

    def saw(self, number: int) -> None:
        """Note that the user knows what the slot holds."""
        if not self._is_the_sites(number) and (saved := self._saved(number)):
            self.seen[number] = _digest(*saved)

    def save(self, number: int, image: bytes, source: bytes | None = None) -> None:
        new = Saved(image, source or b"")
        if self._is_the_sites(number):
            why = tr("this browser has a slot {number} of its own", number=number)
            self._refuse(number, new, why)
        elif not self._has_seen(number):
            self._refuse(number, new, tr("slot {number} was saved by another tab", number=number))
        self._check_trust(number, new)
        super().save(number, image, source)
        self.saw(number)

    def update(self, number: int, change: Change) -> None:
        image = change(self.read(number))
        self._check_trust(number, Saved(image))
        if self._is_the_sites(number) or not self._has_seen(number):
            super().save(number, image)
        else:
            super().update(number, change)
        self.saw(number)

    def overwrite(self, number: int, new: Saved) -> None:
        """Write a slot as the user has agreed. What it held gets a copy that a SAVE will spare."""
        with self._saving(number):
            if (old := self._saved(number)) and old != new:
                self.keep_unsaved(old.source or as_text(tidied(old.image)).encode())
            self._put(number, new, keeps_previous=False)
        self._allowed.add(number)
        self.saw(number)

    def _changes_for(self, number: int, new: Saved, keeps_previous: bool) -> Contents:
        changes = super()._changes_for(number, new, keeps_previous)
        if number not in self._sites:
            return changes
        return {f"{number}.replaces": _digest(self._sites[number]).encode(), **changes}

    def _check_trust(self, number: int, new: Saved) -> None:
        if self.has_opened_link and number not in self._allowed:
            why = tr("slot {number} is in use, and a link was opened here", number=number)
            self._refuse(number, new, why)
            self._allowed |= set() if self._saved(number) else {number}

    def _refuse(self, number: int, new: Saved, why: str) -> None:
        if self._saved(number) not in (None, new):
            self.refused = Refused(number, new, why)
            raise SlotError(why)

    def _has_seen(self, number: int) -> bool:
        return _digest(*self._saved(number) or Saved(b"")) == self.seen.get(number)

    def _is_the_sites(self, number: int) -> bool:
        if number not in self._sites:
            return False
        return self._content(f"{number}.replaces") != _digest(self._sites[number]).encode()


def _digest(image: bytes, source: bytes = b"") -> str:
    return sha256(image + source).hexdigest()[:16]
