"""The I2C bus. Its one device is a 128 KiB EEPROM, whose bytes are slots 100-227."""

from collections.abc import Iterator

from .firmware import EEPROM_SLOTS
from .memory import PROGRAM_SIZE
from .slots import ERASED, Slots

_BANK_SIZE = 0x10000
_FIRST_SLOT = {0x50: EEPROM_SLOTS[0], 0x54: EEPROM_SLOTS[64]}


class I2C:
    def __init__(self, slots: Slots) -> None:
        self._slots = slots
        self._pointer = dict.fromkeys(_FIRST_SLOT, 0)

    def answers(self, device: int) -> bool:
        return device in _FIRST_SLOT

    def write(self, device: int, message: bytes) -> None:
        """Two address bytes, high first, and then what to store there."""
        if len(message) >= 2:
            self._pointer[device] = int.from_bytes(message[:2], "big")
        rest = message[2:]
        for slot, offset, size in self._spans(device, len(rest)):
            self._slots.patch(slot, offset, rest[:size])
            rest = rest[size:]

    def read(self, device: int, count: int) -> bytes:
        return b"".join(
            (self._slots.read(slot) or ERASED)[offset : offset + size]
            for slot, offset, size in self._spans(device, count)
        )

    def _spans(self, device: int, count: int) -> Iterator[tuple[int, int, int]]:
        """Slot, offset and size of each part of a transfer; the pointer moves along."""
        while count > 0:
            slot, offset = divmod(self._pointer[device], PROGRAM_SIZE)
            size = min(count, PROGRAM_SIZE - offset)
            yield _FIRST_SLOT[device] + slot, offset, size
            self._pointer[device] = (self._pointer[device] + size) % _BANK_SIZE
            count -= size
