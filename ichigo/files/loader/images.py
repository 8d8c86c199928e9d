"""Slot images and EEPROM images, told from text by their chain of lines."""

from ...board.firmware import EEPROM_SLOTS
from ...board.image import HEADER_SIZE, is_whole, lines_of, used_size
from ...board.memory import PROGRAM, PROGRAM_SIZE
from ...board.slots import ERASED


def slot_image(data: bytes) -> bytes | None:
    """Return all 1024 bytes if the data is a slot's, whole or cut short, and otherwise None."""
    image = data.ljust(PROGRAM_SIZE, b"\0")
    if 0 not in data or not is_whole(image):
        return None
    lines = lines_of(image)
    if not lines:
        return image if len(data) == PROGRAM_SIZE else None
    for line in lines:
        length = line.end - line.address - HEADER_SIZE - 1
        if line.number < 0 or length % 2 or image[line.end - PROGRAM - 1]:
            return None
    first = lines[0]
    starts_with_text = len(first.text) >= min(first.end - first.start - 2, 2)
    return image if starts_with_text and used_size(lines) <= len(data) + 2 else None


def eeprom_images(data: bytes) -> dict[int, bytes]:
    """Return each slot's bytes if the data is several slots in a row, and otherwise nothing."""
    if not PROGRAM_SIZE < len(data) <= PROGRAM_SIZE * len(EEPROM_SLOTS):
        return {}
    parts = [data[at : at + PROGRAM_SIZE] for at in range(0, len(data), PROGRAM_SIZE)]
    first = next((part for part in parts if part != ERASED and any(part)), b"")
    if not slot_image(first) or not any(first[:2]):
        return {}
    return {
        slot: part.ljust(PROGRAM_SIZE, b"\0") for slot, part in enumerate(parts, EEPROM_SLOTS[0])
    }
