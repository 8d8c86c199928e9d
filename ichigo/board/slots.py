"""Saved programs: the flash slots and the EEPROM's, each a 1024-byte image."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from ..wording import tr
from .component import Component
from .firmware import Firmware
from .image import is_large
from .memory import PROGRAM_SIZE
from .outside import Outside

ERASED = b"\xff" * PROGRAM_SIZE

_Answer = TypeVar("_Answer")
Change = Callable[[bytes | None], bytes]


class SlotError(Exception):
    """A slot cannot be read or written; the message says why."""


class SlotStore(Protocol):
    """Where slots are kept. Each call may raise SlotError."""

    def read(self, number: int) -> bytes | None:
        """Return the slot's bytes, or None if it was never saved."""

    def save(self, number: int, image: bytes, source: bytes | None = None) -> None:
        """Write the slot. `source` is what `Sources.source` gave."""

    def update(self, number: int, change: Change) -> None:
        """Rewrite a slot from its present contents."""

    def damaged(self, number: int, reason: str) -> SlotError: ...


class Loaded(NamedTuple):
    """A program that a slot stands for, and what its set-up lines put in memory."""

    image: bytes
    pokes: dict[int, int]


class Sources:
    """Makes the board's copy of a large program, and knows what a slot's bytes stand for.

    This one has no means to. A view puts its own in its place. Each call may raise SlotError.
    """

    def copy_of(self, image: bytes) -> bytes | None:
        """Return the 1024 bytes that stand for a program, or None if they take longer."""
        if is_large(image):
            raise SlotError(tr("a slot holds 1024 bytes, and this program is larger"))
        return image

    def source(self) -> bytes | None:
        """Return the open program's text, or nothing if a slot holds it all. None is unknown."""

    def source_for(self, number: int, copy: bytes) -> Loaded | None:
        """Return what a slot's bytes were made from, if that has been kept."""


class MemorySlots:
    """A store whose slots last only as long as this process."""

    def __init__(self) -> None:
        self.images: dict[int, bytes] = {}

    def read(self, number: int) -> bytes | None:
        return self.images.get(number)

    def save(self, number: int, image: bytes, source: bytes | None = None) -> None:
        self.images[number] = image

    def update(self, number: int, change: Change) -> None:
        self.images[number] = change(self.images.get(number))

    def damaged(self, number: int, reason: str) -> SlotError:
        return SlotError(tr("slot {number} is damaged: {reason}", number=number, reason=reason))


def about_lent(numbers: Iterable[int]) -> str:
    """Return the words that say which slots a listing has filled, and for how long."""
    return tr(
        "The open listing has filled these slots: {list}. "
        "Your own come back when you open another program.",
        list=", ".join(map(str, sorted(numbers))),
    )


class _Refusal(NamedTuple):
    reason: str


def _ask(outside: Outside, subject: Hashable, question: Callable[[], _Answer]) -> _Answer:
    """Ask the outside world. A replay gets the same answer, or the same SlotError."""

    def attempt() -> _Answer | _Refusal:
        try:
            return question()
        except SlotError as error:
            return _Refusal(str(error))

    answer = outside.ask(subject, attempt)
    if isinstance(answer, _Refusal):
        raise SlotError(answer.reason)
    return answer


class _OutsideSlots:
    """A store beyond the machine. A replay gets the same answers, and writes nothing."""

    def __init__(self, store: SlotStore, outside: Outside) -> None:
        self._store, self._outside = store, outside

    def read(self, number: int) -> bytes | None:
        return _ask(self._outside, number, lambda: self._store.read(number))

    def save(self, number: int, image: bytes, source: bytes | None = None) -> None:
        _ask(self._outside, "save", lambda: self._store.save(number, image, source))
        self._outside.expect(number, lambda _: image)

    def update(self, number: int, change: Change) -> None:
        _ask(self._outside, "save", lambda: self._store.update(number, change))
        self._outside.expect(number, lambda old: change(old if isinstance(old, bytes) else None))

    def damaged(self, number: int, reason: str) -> SlotError:
        return self._store.damaged(number, reason)


class Slots(Component):
    """The board's slots, in three layers, of which each hides the next.

    The *lent* ones were filled by the open listing, and go with it. The *held* ones are in memory
    for this run. The rest are in the store beyond the machine.
    """

    def __init__(self, firmware: Firmware, store: SlotStore | None, outside: Outside) -> None:
        self.flash = firmware.flash_slots
        self.numbers = firmware.slots
        self.lent, self.held = MemorySlots(), MemorySlots()
        self.sources, self._outside = Sources(), outside
        self._beyond: SlotStore = _OutsideSlots(store, outside) if store else self.held

    def save(self) -> Any:
        return self.held.images, self.lent.images

    def load(self, state: Any) -> None:
        self.held.images, self.lent.images = state

    def lend(self, images: Mapping[int, bytes]) -> None:
        """Take a listing's slots. With no store there is nothing to spare, so they simply stay."""
        self.lent.images = {}
        (self.held if self._beyond is self.held else self.lent).images |= images

    def store(self, number: int, may_be_lent: bool = True) -> SlotStore:
        """Return the store that has that slot."""
        self.check(number)
        if may_be_lent and number in self.lent.images:
            return self.lent
        return self.held if number in self.held.images else self._beyond

    def read(self, number: int) -> bytes | None:
        return self.store(number).read(number)

    def copy_of(self, image: bytes) -> bytes | None:
        """Return what a slot would hold of a program, or None while that is being made."""
        copy = _ask(self._outside, "copy", lambda: self._copy_unless_same(image))
        return image if copy == b"" else copy

    def _copy_unless_same(self, image: bytes) -> bytes | None:
        """Return nothing for the program's own bytes, which a replay need not remember."""
        return b"" if (copy := self.sources.copy_of(image)) == image else copy

    def save_program(self, number: int, copy: bytes, is_by_person: bool) -> None:
        """Write a slot. A person's SAVE to one that a listing has filled goes to the store."""
        self.store(number, may_be_lent=not is_by_person).save(number, copy, self.sources.source())
        if is_by_person:
            self.lent.images.pop(number, None)

    def source_for(self, number: int, copy: bytes) -> Loaded:
        """Return the program that a slot's bytes stand for, which is most often those bytes."""
        if self.store(number) is not self._beyond:
            return Loaded(copy, {})
        source = _ask(self._outside, "source", lambda: self.sources.source_for(number, copy))
        return source or Loaded(copy, {})

    def patch(self, number: int, offset: int, content: bytes) -> None:
        """Change some bytes, as I2CW does."""

        def patched(image: bytes | None) -> bytes:
            image = image or ERASED
            return image[:offset] + content + image[offset + len(content) :]

        self.store(number).update(number, patched)

    def check(self, number: int) -> None:
        """Raise SlotError if the board has no such slot."""
        if number not in self.numbers:
            raise SlotError(
                tr(
                    "there is no slot {number}: use 0-{last} or 100-227",
                    number=number,
                    last=self.flash[-1],
                )
            )
