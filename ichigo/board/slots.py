"""Saved programs: the flash slots and the EEPROM's, each a 1024-byte image."""

from pathlib import Path

from .firmware import EEPROM_SLOTS, Firmware
from .memory import PROGRAM_SIZE
from .slot_folder import SlotError, SlotFolder

ERASED = b"\xff" * PROGRAM_SIZE


class Slots:
    """A slot held in memory hides the folder's file, which is then never read or written."""

    def __init__(self, firmware: Firmware, folder: Path | None) -> None:
        self.flash = firmware.flash_slots
        self.numbers = (*self.flash, *EEPROM_SLOTS)
        self.folder = SlotFolder(folder) if folder else None
        self.in_memory: dict[int, bytes] = {}
        self.given: dict[int, bytes] = {}  # as `hold` filled them, from files

    def read(self, number: int) -> bytes | None:
        """None if it was never saved."""
        self._check(number)
        if self.folder and number not in self.in_memory:
            return self.folder.read(number)
        return self.in_memory.get(number)

    def save(self, number: int, image: bytes) -> None:
        self._check(number)
        if self.folder and number not in self.in_memory:
            self.folder.save(number, image)
        else:
            self.in_memory[number] = image

    def hold(self, number: int, image: bytes) -> None:
        """Fill a slot for this run only."""
        self._check(number)
        self.in_memory[number] = self.given[number] = image

    def patch(self, number: int, offset: int, content: bytes) -> None:
        """Change some bytes, as I2CW does."""

        def patched(image: bytes | None) -> bytes:
            image = image or ERASED
            return image[:offset] + content + image[offset + len(content) :]

        if self.folder and number not in self.in_memory:
            self.folder.update(number, patched)
        else:
            self.in_memory[number] = patched(self.in_memory.get(number))

    def damaged(self, number: int, reason: str) -> SlotError:
        if self.folder and number not in self.in_memory:
            return self.folder.damaged(number, reason)
        return SlotError(f"slot {number} is damaged: {reason}")

    def _check(self, number: int) -> None:
        if number not in self.numbers:
            raise SlotError(f"there is no slot {number}: use 0-{self.flash[-1]} or 100-227")
