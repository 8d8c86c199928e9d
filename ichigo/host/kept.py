"""The one owner of kept work: slots, their previous copies, their sources and unsaved programs.

A *source* is a program as it was written, when that is more than its slot's 1024 bytes. Its name
holds a digest of those bytes, so it counts for just as long as they are kept, whoever else saves.
docs/files.md lists the names.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from hashlib import sha256
from itertools import count
from os import PathLike
from pathlib import Path
from random import randrange
from typing import NamedTuple

from ..board.image import is_whole
from ..board.memory import PROGRAM_SIZE
from ..board.slots import Change, SlotError, SlotStore
from ..wording import tr
from ..wording.system_errors import reason_for
from . import journal
from .reading import FilePath
from .storage import Folder, Storage

MOST_UNSAVED = 20
KEPT_NAME = re.compile(
    r"(?P<slot>[0-9]{1,5})\.((?P<image>bin)|previous\.bin|(?P<damaged>damaged)-[0-9]+\.bin"
    r"|source-((?P<digest>[0-9a-f]{12})|previous)\.bas)"
    r"|unsaved-(?P<day>[-0-9]{10})-(?P<time>[0-9]{6})[-0-9]*\.bas",
    re.IGNORECASE,
)


class Saved(NamedTuple):
    """What a slot holds, with the source that it was made from, if it has one."""

    image: bytes
    source: bytes = b""


class Copy(NamedTuple):
    """A program under Recover."""

    name: str
    content: bytes
    time: str = ""
    slot: int | None = None  # that it was in, before it was saved over


def store_for(slots: FilePath | SlotStore | None) -> SlotStore | None:
    """Return the store itself, or the one that keeps its work in that folder."""
    return KeptWork(Folder(Path(slots))) if isinstance(slots, str | PathLike) else slots


def source_name(number: int, image: bytes) -> str:
    """Return the name of the source that goes with those bytes in that slot."""
    return f"{number}.source-{sha256(image).hexdigest()[:12]}.bas"


def new_unsaved_name(taken: Collection[str]) -> str:
    """Return a name that sorts by time. A clock may be too coarse to tell two windows apart."""
    while True:
        start = f"unsaved-{datetime.now():%Y-%m-%d-%H%M%S-%f}"
        if not any(it.startswith(start) for it in taken):
            return f"{start}{randrange(10**6):06}.bas"


class KeptWork:
    """Knows the names and the rules of all that is kept, and is a machine's store of slots.

    What is about a slot raises SlotError, and a copy that cannot be written raises OSError.
    """

    def __init__(self, storage: Storage) -> None:
        self.storage = storage

    # Slots

    def read(self, number: int) -> bytes | None:
        with self._reading(number):
            image = self._content(f"{number}.bin")
        if image is not None and len(image) != PROGRAM_SIZE:
            raise self.damaged(number, tr("it is not 1024 bytes long"))
        return image

    def source_of(self, number: int, image: bytes) -> bytes:
        """Return the source of those bytes in that slot, or nothing if they have none."""
        with self._reading(number):
            return self._content(source_name(number, image)) or b""

    def slots(self) -> dict[int, Saved]:
        """Return each slot that has been saved, by its number."""
        kept, slots = self.everything(), {}
        for name, image in kept.items():
            if (number := name.removesuffix(".bin")).isdecimal():
                slots[int(number)] = Saved(image, kept.get(source_name(int(number), image), b""))
        return dict(sorted(slots.items()))

    def damaged(self, number: int, reason: str) -> SlotError:
        """Return the error for a damaged slot, which names its previous copy if there is one."""
        message = tr("slot {number} is damaged: {reason}", number=number, reason=reason)
        if (previous := f"{number}.previous.bin") in self.storage.names():
            message += tr("; an earlier save is in {name}, under Recover", name=previous)
        return SlotError(message)

    def save(self, number: int, image: bytes, source: bytes | None = None) -> None:
        """Write the slot, and keep what it held. With None, a source of those bytes stays."""
        with self._saving(number):
            source = self.source_of(number, image) if source is None else source
            self._put(number, Saved(image, source), keeps_previous=True)

    def update(self, number: int, change: Change) -> None:
        """Write the slot. What it held is kept only if a source depends on that."""
        with self._saving(number):
            image, old = change(self.read(number)), self._saved(number)
            new = Saved(image, self.source_of(number, image))
            self._put(number, new, keeps_previous=bool(old and old.source))

    @contextmanager
    def _reading(self, number: int) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            name = error.filename or number
            raise SlotError(
                tr("cannot read {name}: {why}", name=name, why=reason_for(error))
            ) from error

    @contextmanager
    def _saving(self, number: int) -> Iterator[None]:
        try:
            with self.storage.locked():
                journal.roll_back(self.storage)
                yield
        except OSError as error:
            raise SlotError(
                tr(
                    "cannot save slot {number} in {name}: {why}",
                    number=number,
                    name=self.storage.place,
                    why=reason_for(error),
                )
            ) from error

    def _put(self, number: int, new: Saved, keeps_previous: bool) -> None:
        journal.change(self.storage, self._changes_for(number, new, keeps_previous))
        with suppress(OSError):  # the SAVE is done, and a source too many does no harm
            held = (self._content(f"{number}{it}.bin") for it in ("", ".previous"))
            wanted = {source_name(number, image) for image in held if image}
            for it in self._named():
                if it["digest"] and int(it["slot"]) == number and it[0] not in wanted:
                    self.storage.remove(it[0])

    def _changes_for(self, number: int, new: Saved, keeps_previous: bool) -> journal.Contents:
        changes: dict[str, bytes | None] = {}
        if (replaced := self.source_of(number, new.image)) not in (b"", new.source):
            changes[f"{number}.source-previous.bas"] = replaced
        changes[source_name(number, new.image)] = new.source or None
        old = self._content(f"{number}.bin")
        if keeps_previous and old is not None and old != new.image:
            # A damaged slot must not push out the last good copy.
            spares = (f"{number}.damaged-{it}.bin" for it in count(1))
            spare = next(it for it in spares if self._content(it) is None)
            changes[f"{number}.previous.bin" if is_whole(old) else spare] = old
        return changes | {f"{number}.bin": new.image}

    def _saved(self, number: int) -> Saved | None:
        image = self._content(f"{number}.bin")
        return None if image is None else Saved(image, self.source_of(number, image))

    # Copies

    def keep_unsaved(self, content: bytes, own: Copy | None = None) -> Copy:
        """Keep a program that is not saved, and return its copy.

        That is `own` again, unless someone else has changed or removed it. Each copy has a name of
        its own, so the lock is not needed, nor waited for.
        """
        if own and self.storage.read(own.name) == own.content:
            if content != own.content:
                self.storage.write(own.name, content)
            return own._replace(content=content)
        self.storage.write(name := new_unsaved_name(self.storage.names()), content)
        with suppress(OSError):  # another emulator may be tidying up too
            seen = {content}
            for other in sorted((it[0] for it in self._named() if it["day"]), reverse=True):
                seen.add(self.storage.read(other) or content)
                if len(seen) > MOST_UNSAVED and other != name:
                    self.storage.remove(other)
        return Copy(name, content)

    def drop_unsaved(self, own: Copy) -> None:
        """Remove the copy of a program that has been saved, unless someone else has changed it."""
        if self.storage.read(own.name) == own.content:
            self.storage.remove(own.name)

    def copies(self) -> list[Copy]:
        """Return what can be recovered, the newest first, with no program twice.

        A source stands in for the bytes that were made from it.
        """
        everything, copies = self.everything(), []
        in_use = {source_name(number, it.image) for number, it in self.slots().items()}
        for it in self._named():
            name, content = it[0], everything.get(it[0])
            if not content or it["image"] or it["damaged"] or name in in_use:
                continue
            if it["day"]:
                time = "{} {}{}:{}{}:{}{}".format(it["day"], *it["time"])
                copies.append(Copy(name, content, self.storage.time_of(name) or time))
            elif source_name(slot := int(it["slot"]), content) not in everything:
                copies.append(Copy(name, content, self.storage.time_of(name), slot))
        copies.sort(key=lambda it: (it.time, it.name))
        newest = {it.content: it for it in copies}
        return [it for it in reversed(copies) if newest[it.content] is it]

    def everything(self) -> dict[str, bytes]:
        """Return all that is kept and can be read, by name."""
        found = {}
        for it in self._named():
            with suppress(OSError):
                if (content := self._content(it[0])) is not None:
                    found[it[0]] = content
        return found

    def restore(self, name: str, content: bytes) -> None:
        """Put back a copy that `everything` gave. If its name is taken, it gets a new one."""
        if (held := self._content(name)) is None:
            self.storage.write(name, content)
        elif held != content:
            self.keep_unsaved(content)

    def _named(self) -> list[re.Match[str]]:
        return [*filter(None, map(KEPT_NAME.fullmatch, journal.settled_names(self.storage)))]

    def _content(self, name: str) -> bytes | None:
        return journal.settled(self.storage, name)
