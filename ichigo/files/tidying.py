"""Takes out of a program what typing has left behind and nobody means."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ..basic.own_text import follower_of, use_of_text
from ..basic.program import END_MARK
from ..basic.reader import DEFAULT_TABLE, NUMBER, Token
from ..board.image import encode_line, is_whole, lines_of, used_size
from ..board.memory import PROGRAM, PROGRAM_LIMIT

# Old end marks and the zeros that end lines make short gaps.
_UNBROKEN = re.compile(rb"(?:\0{0,7}[^\0])*")


def leftovers(image: bytes) -> slice:
    """Return where the bytes lie that touch the end mark. Deleting a line leaves such bytes."""
    start = used_size(lines_of(image)) + len(END_MARK)
    found = _UNBROKEN.match(image, start)
    return slice(start, found.end() if found else start)


@lru_cache(maxsize=2)
def data_in(image: bytes) -> range:
    """Return where in the image the data after the program's end lies, such as machine code.

    Bytes that touch the end mark count only from an address that the program names.
    """
    unsure = leftovers(image)
    end = len(image.rstrip(b"\0"))
    if end <= unsure.start:
        return range(0)
    tokens = (it for line in lines_of(image) for it in DEFAULT_TABLE.scan(line.text))
    named = (it.value - PROGRAM for it in tokens if it.kind == NUMBER)
    apart = len(image) - len(image[unsure.stop :].lstrip(b"\0"))
    return range(min([apart, *(it for it in named if it >= unsure.start)]), end)


def tidied(image: bytes, pokes: Mapping[int, int] | None = None) -> bytes:
    """Drop last spaces and leftovers, unless the program may read them."""
    lines = lines_of(image)
    chain = b"".join(encode_line(line.number, line.text) for line in lines)
    if not lines or not is_whole(image) or not image.startswith(chain):
        return image
    tokens = {line: list(DEFAULT_TABLE.scan(line.text)) for line in lines}
    used = [token for own in tokens.values() for token in own]
    addresses = [it.value for it in used if it.kind == NUMBER and it.value >= PROGRAM]
    lowest = min(addresses, default=PROGRAM_LIMIT + 1)
    rest = bytearray(image)
    if lowest > PROGRAM_LIMIT and not any(it.kind in ("FREE()", "USR(") for it in used):
        rest[leftovers(image)] = bytes(len(image[leftovers(image)]))
    size = len(chain)
    if lowest >= PROGRAM + size:
        chain = b"".join(encode_line(it.number, _trimmed(it.text, tokens[it])) for it in lines)
    if (tidy := chain.ljust(size, b"\0") + rest[size:]) == image:
        return image
    use = use_of_text(follower_of(image, DEFAULT_TABLE, pokes))
    is_addressed = use.beyond and use.beyond.address < PROGRAM + leftovers(image).stop
    return image if is_addressed or use.lines else tidy


def _trimmed(text: bytes, tokens: list[Token]) -> bytes:
    ends_in_a_string = tokens and tokens[-1].end > len(text)
    return text if ends_in_a_string else text.rstrip(b" ") or text
