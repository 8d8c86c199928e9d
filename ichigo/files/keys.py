"""Keys as people write them down: characters, names, and the escapes of --keys."""

import re

from ..board.codes import NAMED_KEYS
from ..wording import tr
from .characters import codes_of, plain_forms

_ESCAPED = {"n": b"\n", "r": b"\r", "t": b"\t", "e": b"\x1b", "\\": b"\\", "{": b"{"}
_WRITTEN_KEY = re.compile(r"\\x([0-9a-fA-F]{2})|\\(.?)|\{(\w+)\}|(.)", re.DOTALL)


def text_codes(text: str | bytes) -> bytes:
    if not isinstance(text, str):
        return bytes(text)
    text = plain_forms(text)
    if missing := [character for character in text if not codes_of(character)]:
        raise ValueError(tr("the machine has no key for {text!r}", text=missing[0]))
    return b"".join(map(codes_of, text))


def key_codes(key: str | int) -> bytes:
    """What one key sends."""
    if isinstance(key, int):
        return bytes([key])
    if len(key) == 1 and (sent := text_codes(key)):
        return sent
    if key.upper() not in NAMED_KEYS:
        raise ValueError(f"no key is named {key!r}; there are {', '.join(NAMED_KEYS)}")
    return NAMED_KEYS[key.upper()]


def written_keys(text: str) -> bytes:
    r"""Text with \n, \xHH and names in braces, such as {LEFT}."""
    keys = b""
    for hexadecimal, escaped, name, character in (
        it.groups() for it in _WRITTEN_KEY.finditer(text)
    ):
        if escaped is not None and escaped not in _ESCAPED:
            raise ValueError(f"\\{escaped} is not an escape; write \\\\ for a backslash")
        if hexadecimal:
            keys += bytes.fromhex(hexadecimal)
        elif escaped:
            keys += _ESCAPED[escaped]
        else:
            keys += key_codes(name) if name else text_codes(character)
    return keys
