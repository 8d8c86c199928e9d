"""Cuts PanCake's commands out of what is printed: lines of text, and binary frames."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .music import LONGEST_SCORE, score_of

_LONGEST_LINE, _FRAME = 96, 0x80


class _Form(NamedTuple):
    code: int
    fewest: int  # bytes of arguments
    most: int = 0


_FORMS = {
    "CLEAR": _Form(0x00, 1),
    "LINE": _Form(0x01, 5),
    "STAMP": _Form(0x02, 35),
    "STAMP1": _Form(0x03, 11),
    "IMAGE": _Form(0x04, 1),
    "VIDEO": _Form(0x05, 1),
    "SPRITE START": _Form(0x06, 1),
    "SPRITE CREATE": _Form(0x07, 2),
    "SPRITE MOVE": _Form(0x08, 3),
    "SOUND": _Form(0x09, 8),
    "SOUND1": _Form(0x0A, 3),
    "MUSIC SCORE": _Form(0x0B, 3, 3 + LONGEST_SCORE),
    "MUSIC PLAY": _Form(0x0C, 1, 2),
    "RESET": _Form(0x0D, 0),
    "CIRCLE": _Form(0x0E, 4),
    "OUT": _Form(0x0F, 1),
    "SPRITE FLIP": _Form(0x10, 2),
    "SPRITE ROTATE": _Form(0x11, 2),
    "SPRITE USER": _Form(0x12, 34),
    "BPS": _Form(0x13, 2),
    "STAMPS": _Form(0x14, 3, 5),
    "MUSIC LOAD": _Form(0x15, 2),
    "WBUF": _Form(0x17, 1),
}
_BY_CODE = {form.code: name for name, form in _FORMS.items()}
_TEXT = re.compile(rb"(?:PANCAKE|PC) (%s)(?![A-Z0-9])(.*)" % "|".join(_FORMS).encode(), re.DOTALL)
_SCORE = re.compile(rb"((?:[^0-9A-Fa-f]*[0-9A-Fa-f]){6}) ?(.*)", re.DOTALL)


class Framer:
    def __init__(self) -> None:
        self._held = b""

    def commands(self, data: bytes) -> Iterator[tuple[str, bytes]]:
        """Each by its method's name. One that is unknown, or lacks arguments, is ignored."""
        data, at = self._held + data, 0
        while at < len(data):
            if data[at] == _FRAME:
                if at + 2 > len(data) or (end := at + max(data[at + 1], 2)) > len(data):
                    break
                name = _BY_CODE.get(data[at + 2], "") if end > at + 2 else ""
                arguments = data[at + 3 : end]
            elif end := data.find(b"\n", at) + 1:
                name, arguments = _from_text(data[at : end - 1].removesuffix(b"\r")[:_LONGEST_LINE])
            else:
                break
            at = end
            if (form := _FORMS.get(name)) and len(arguments) >= form.fewest:
                yield name.lower().replace(" ", "_"), arguments[: form.most or form.fewest]
        self._held = data[at : at + 255]


def _from_text(line: bytes) -> tuple[str, bytes]:
    if not (found := _TEXT.match(line)):
        return "", b""
    name, rest, tune = found[1].decode(), found[2], b""
    if name == "MUSIC SCORE" and (score := _SCORE.match(rest)):
        rest, tune = score[1], score_of(score[2])
    digits = re.sub(rb"[^0-9A-Fa-f]", b"", rest).decode()
    arguments = bytes.fromhex(digits[: len(digits) // 2 * 2])
    return name, arguments[1::-1] if name == "BPS" else arguments + tune
