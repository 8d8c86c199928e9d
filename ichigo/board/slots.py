"""Saved programs: the flash slots and the EEPROM's, each a 1024-byte image."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, Protocol

from ..wording import tr
from .component import Component
from .firmware import EEPROM_SLOTS, Firmware
from .memory import PROGRAM_SIZE
from .outside import Outside

ERASED = b"\xff" * PROGRAM_SIZE

Change = Callable[[bytes | None], bytes]


class SlotError(Exception):
    """A slot cannot be read or written; the message says why."""


class SlotStore(Protocol):
    """Where slots are kept. Each call may raise SlotError."""

    def read(self, number: int) -> bytes | None:
        """None if it was never saved."""

    def save(self, number: int, image: bytes) -> None: ...

    def update(self, number: int, change: Change) -> None:
        """Rewrite a slot from its present contents."""

    def damaged(self, number: int, reason: str) -> SlotError: ...


class MemorySlots:
    def __init__(self) -> None:
        self.images: dict[int, bytes] = {}

    def read(self, number: int) -> bytes | None:
        return self.images.get(number)

    def save(self, number: int, image: bytes) -> None:
        self.images[number] = image

    def update(self, number: int, change: Change) -> None:
        self.images[number] = change(self.images.get(number))

    def damaged(self, number: int, reason: str) -> SlotError:
        return SlotError(tr("slot {number} is damaged: {reason}", number=number, reason=reason))


class _Refusal(NamedTuple):
    reason: str


class _OutsideSlots:
    """A store beyond the machine. A replay gets the same answers, and writes nothing."""

    def __init__(self, store: SlotStore, outside: Outside) -> None:
        self._store, self._outside = store, outside

    def read(self, number: int) -> bytes | None:
        return self._ask(number, lambda: self._store.read(number))

    def save(self, number: int, image: bytes) -> None:
        self._ask("save", lambda: self._store.save(number, image))
        self._outside.expect(number, lambda _: image)

    def update(self, number: int, change: Change) -> None:
        self._ask("save", lambda: self._store.update(number, change))
        self._outside.expect(number, lambda old: change(old if isinstance(old, bytes) else None))

    def damaged(self, number: int, reason: str) -> SlotError:
        return self._store.damaged(number, reason)

    def _ask(self, subject: Hashable, question: Callable[[], bytes | None]) -> bytes | None:
        def attempt() -> bytes | _Refusal | None:
            try:
                return question()
            except SlotError as error:
                return _Refusal(str(error))

        answer = self._outside.ask(subject, attempt)
        if isinstance(answer, _Refusal):
            raise SlotError(answer.reason)
        return answer


class Slots(Component):
    """A slot held in memory hides the store's, which is then never read or written."""

    def __init__(self, firmware: Firmware, store: SlotStore | None, outside: Outside) -> None:
        self.flash = firmware.flash_slots
        self.numbers = (*self.flash, *EEPROM_SLOTS)
        self.held = MemorySlots()
        self._beyond: SlotStore = _OutsideSlots(store, outside) if store else self.held

    def save(self) -> Any:
        return self.held.images

    def load(self, state: Any) -> None:
        self.held.images = state

    def store(self, number: int) -> SlotStore:
        self.check(number)
        return self.held if number in self.held.images else self._beyond

    def read(self, number: int) -> bytes | None:
        return self.store(number).read(number)

    def patch(self, number: int, offset: int, content: bytes) -> None:
        """Change some bytes, as I2CW does."""

        def patched(image: bytes | None) -> bytes:
            image = image or ERASED
            return image[:offset] + content + image[offset + len(content) :]

        self.store(number).update(number, patched)

    def check(self, number: int) -> None:
        if number not in self.numbers:
            raise SlotError(
                tr(
                    "there is no slot {number}: use 0-{last} or 100-227",
                    number=number,
                    last=self.flash[-1],
                )
            )
