"""Reads the lines that were typed on the black screen, and keeps them in step with a mend."""

import re

from ..basic.commands.running import listed
from ..basic.lint import belongs_in_a_program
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


def row_without_a_number(machine: Machine, number: int) -> bytes | None:
    """Return a statement that was typed between that line, the last on the screen, and another."""
    look = machine.look
    numbers = {listed(it).replace(b" ", b""): it.number for it in look.program.lines}
    rows = re.findall(rb"[^\0]+", look.display.cells[: look.display.cursor])
    typed = [(at, numbers.get(row.replace(b" ", b""))) for at, row in enumerate(rows)]
    match [it for it in typed if it[1]]:
        case [*_, (before, _), last] if last == (len(rows) - 1, number):
            return rows[before + 1] if belongs_in_a_program(rows[before + 1], look.table) else None
    return None
