"""Turns the serial port's bytes into text that is safe for a terminal."""

import re

from .characters import shown

# A cursor move with its two bytes, a scroll with its one, or any other code that the screen obeys.
_CONTROLS = re.compile(rb"\x15(?:[\x00-\x1f]|..)|[\x08\x0c-\x14\x17\x18\x1c-\x1f\x7f]", re.DOTALL)
_UNFINISHED = re.compile(rb"\x15.?\Z", re.DOTALL)


class Transcript:
    def __init__(self) -> None:
        self._held = b""

    def text(self, sent: bytes) -> str:
        printed = _CONTROLS.sub(b"", self._held + sent)
        unfinished = _UNFINISHED.search(printed)
        self._held = unfinished[0] if unfinished else b""
        printed = printed.removesuffix(self._held).replace(b"\t", b"  ")
        return "\n".join(map(shown, printed.split(b"\n")))
