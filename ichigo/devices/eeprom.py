"""The 128 KiB EEPROM on the I2C bus, whose bytes are slots 100-227."""

from collections.abc import Iterator

from ..board import Board
from ..board.component import Component
from ..board.firmware import EEPROM_SLOTS
from ..board.memory import PROGRAM_SIZE
from ..board.slots import ERASED, Slots

_BANK_SIZE = 0x10000


class Bank(Component):
    """Half of it, which answers at an address of its own."""

    STATE = ("_pointer",)

    def __init__(self, slots: Slots, address: int, first_slot: int) -> None:
        self._slots, self.address, self._first_slot = slots, address, first_slot
        self._pointer = 0

    def write(self, data: bytes) -> None:
        """Two address bytes, high first, and then what to store there."""
        if len(data) >= 2:
            self._pointer = int.from_bytes(data[:2], "big")
        rest = data[2:]
        for slot, offset, size in self._spans(len(rest)):
            self._slots.patch(slot, offset, rest[:size])
            rest = rest[size:]

    def read(self, count: int) -> bytes:
        return b"".join(
            (self._slots.read(slot) or ERASED)[offset : offset + size]
            for slot, offset, size in self._spans(count)
        )

    def _spans(self, count: int) -> Iterator[tuple[int, int, int]]:
        """Slot, offset and size of each part of a transfer; the pointer moves along."""
        while count > 0:
            slot, offset = divmod(self._pointer, PROGRAM_SIZE)
            size = min(count, PROGRAM_SIZE - offset)
            yield self._first_slot + slot, offset, size
            self._pointer = (self._pointer + size) % _BANK_SIZE
            count -= size


def plug_in_eeprom(board: Board) -> None:
    for address, first_slot in ((0x50, EEPROM_SLOTS[0]), (0x54, EEPROM_SLOTS[64])):
        board.i2c.built_in[address] = bank = Bank(board.slots, address, first_slot)
        board.components.append(bank)
