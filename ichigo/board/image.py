"""The layout of a program's 1024 bytes, in memory and in a slot alike.

A line is its number (2 bytes), the text's length rounded up to even, the text, and one or two
zeros. The number 0 ends the chain. The image of a large program, one that has outgrown the board,
is its chain and nothing more.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .memory import LARGE_PROGRAM, PROGRAM, PROGRAM_SIZE

HEADER_SIZE = 3
LARGEST_LINE_NUMBER = 32767
LONGEST_STORED_TEXT = 254
AUTO_RUN = b"@ARUN"  # a program in slot 0 that starts with this runs at power-on


class Line(NamedTuple):
    number: int
    address: int  # of its header
    end: int  # the next header's address
    text: bytes

    @property
    def start(self) -> int:
        return self.address + HEADER_SIZE

    def body_in(self, image: bytes) -> bytes:
        """Return all that follows its header in that image: the text and the zeros."""
        return image[self.start - address_of(image) : self.end - address_of(image)]


def is_large(image: bytes) -> bool:
    return len(image) > PROGRAM_SIZE


def address_of(image: bytes) -> int:
    """Return where that program lies in memory."""
    return LARGE_PROGRAM if is_large(image) else PROGRAM


def image_of(lines: Iterable[tuple[int, bytes]]) -> bytes:
    """Return the image of those lines, each a number and its text."""
    return b"".join(encode_line(*line) for line in lines).ljust(PROGRAM_SIZE, b"\0")


def encode_line(number: int, text: bytes) -> bytes:
    padded = text + bytes(len(text) % 2)
    return number.to_bytes(2, "little") + bytes([len(padded)]) + padded + b"\0"


def lines_of(image: bytes) -> list[Line]:
    """Follow the chain, as far as it stays inside the image."""
    return list(_lines_of(bytes(image)))


@lru_cache(maxsize=8)
def _lines_of(image: bytes) -> list[Line]:
    lines = []
    at, first = 0, address_of(image)
    while number := int.from_bytes(image[at : at + 2], "little", signed=True):
        if at + HEADER_SIZE > len(image) or (end := at + image[at + 2] + 4) > len(image):
            break
        text = image[at + HEADER_SIZE : end].partition(b"\0")[0]
        lines.append(Line(number, first + at, first + end, text))
        at = end
    return lines


def used_size(lines: list[Line]) -> int:
    return lines[-1].end - lines[0].address if lines else 0


def is_whole(image: bytes) -> bool:
    """Whether it is 1024 bytes whose chain reaches an end mark, or the very end."""
    size = used_size(lines_of(image))
    return len(image) == PROGRAM_SIZE and not any(image[size : size + 2])
