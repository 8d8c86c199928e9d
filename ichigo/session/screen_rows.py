"""Keeps a line that stands on the black screen in step with a mend of the stored one."""

import re

from ..board.memory import SCREEN
from ..machine import Machine


def renew_on_screen(machine: Machine, old: bytes, new: bytes) -> None:
    """Replace a line wherever it was typed or listed, so that Enter there cannot bring it back."""
    if machine.waiting_for != "prompt":
        return
    cells, width = machine.look.display[:2]
    for found in re.finditer(rb"[^\0]+", cells):
        if found[0].replace(b" ", b"") == old.replace(b" ", b""):
            room = len(found[0]) + -(found.end() + 1) % width  # a blank must stay after it
            text = new if len(new) <= room else b""
            machine.poke(SCREEN + found.start(), text.ljust(len(found[0]), b"\0"))
