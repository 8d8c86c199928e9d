"""Chooses between the letters and the pad, on a touch screen."""

import re
from typing import NamedTuple

from ...machine import Machine
from ..input.line_editor import LineEditor

_READS_KEYS = re.compile(rb"BTN\(|INKEY\(", re.IGNORECASE)


class WantedKeys(NamedTuple):
    """The page of keys to show: the letters or the pad."""

    page: str
    since: object = None  # it changes when a game starts again, which asks for the pad anew


def is_game(image: bytes) -> bool:
    """Say whether the program reads keys as it runs."""
    return bool(_READS_KEYS.search(image.replace(b" ", b"")))


def wanted_keys(machine: Machine, editor: LineEditor) -> WantedKeys | None:
    """Return the keys that the person needs now, or None to leave the choice to them."""
    if editor.row is not None or machine.waiting_for == "input":
        return WantedKeys("letters")
    if not is_game(machine.look.program.image):
        return None
    arrival, edits, _, _, latest_run = machine.look.provenance
    if latest_run is not None and machine.waiting_for == "prompt":
        return WantedKeys("letters")
    # After a LOAD, the next thing is to type RUN.
    is_at_hand = latest_run is not None or not (edits or arrival.is_from_store)
    return WantedKeys("pad", (arrival.number, latest_run)) if is_at_hand else None
