"""Keeps an unsaved program as a dated listing before it is lost."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ..board.atomic import write_atomically
from ..board.slot_folder import SlotError
from ..files.writing import as_text
from ..machine import Machine

KEPT_COPIES = 20
_PATTERN = "unsaved-????-??-??-*.bas"


def dated(folder: Path, prefix: str, suffix: str) -> Path:
    """A name that sorts by time."""
    return folder / f"{prefix}-{datetime.now():%Y-%m-%d-%H%M%S-%f}{suffix}"


def is_unsaved(machine: Machine) -> bool:
    runtime, slots = machine.runtime, machine.board.slots
    image = runtime.program.image
    if not any(image) or image != runtime.saved_image:
        return any(image)
    if runtime.saved_slot is None:
        return False
    if runtime.saved_slot in slots.in_memory:
        return image != slots.given.get(runtime.saved_slot)  # such a SAVE ends with this run
    with suppress(SlotError):
        return slots.read(runtime.saved_slot) != image  # another emulator may have saved over it
    return True


def keep_unsaved(machine: Machine) -> list[str]:
    """Returns what to tell the user: where it is or, if writing fails, the listing itself."""
    folder = machine.board.slots.folder
    if not folder or not is_unsaved(machine):
        return []
    text = as_text(machine.runtime.program.image)
    try:
        with folder.locked("the unsaved program"):
            path = dated(folder.path, "unsaved", ".bas")
            earlier = sorted(folder.path.glob(_PATTERN))
            same = [it for it in earlier if it.read_bytes() == text.encode()]
            write_atomically(path, text.encode())
            for old in same + [it for it in earlier if it not in same][: 1 - KEPT_COPIES]:
                old.unlink()
    except SlotError as error:
        return [f"{error}; here it is:", *text.split("\n")[:-1]]
    return [f"the unsaved program is kept as {path}"]
