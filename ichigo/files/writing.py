"""Writes a program as a listing that loads back to the same 1024 bytes."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from ..basic.program import LONGEST_LINE
from ..board.firmware import DEFAULT_FIRMWARE, FIRMWARES
from ..board.image import Line, lines_of
from ..board.memory import PROGRAM, PROGRAM_SIZE
from .characters import written
from .listing import read_listing
from .reading import ListingError, decode

_BYTES_A_POKE = 16
_NOT_UTF_8 = b"'\xff\n"  # a comment that keeps a few kana from being taken for Unicode


def as_text(image: bytes) -> str:
    return _listing(
        image, lambda rows: "".join(written(it) + "\n" for it in rows).encode()
    ).decode()


def as_machine_bytes(image: bytes) -> bytes:
    def encode(rows: list[bytes]) -> bytes:
        data = b"".join(row.translate(bytes.maketrans(b"\r\n", b"..")) + b"\n" for row in rows)
        return data if data.isascii() or isinstance(decode(data), bytes) else _NOT_UTF_8 + data

    return _listing(image, encode)


def _listing(image: bytes, encode: Callable[[list[bytes]], bytes]) -> bytes:
    """The lines, and then POKEs for whatever typing them would not give."""
    rows = [_typable(line) for line in lines_of(image) if line.number > 0]
    loaded = _loaded(encode(rows))
    if loaded is None:
        rows, loaded = [], bytes(PROGRAM_SIZE)
    return encode([*rows, *_pokes(loaded, image)])


def _loaded(data: bytes) -> bytes | None:
    with suppress(ListingError):
        return read_listing(data, FIRMWARES[DEFAULT_FIRMWARE]).image
    return None


def _typable(line: Line) -> bytes:
    """The line itself if it loads as it is, or else a stand-in of the same size."""
    size = line.end - line.start - 1
    row = b"%d %s" % (line.number, line.text)
    if len(row) > LONGEST_LINE:
        row = b"%d%s" % (line.number, line.text)
    loaded = lines_of(_loaded((written(row) + "\n").encode()) or b"")
    if [(it.number, it.end - it.start - 1) for it in loaded] == [(line.number, size)]:
        return row
    remark = (b"'" + line.text).replace(b" ", b"_").ljust(size, b"_")[:size]
    return (b"%d%s" % (line.number, remark))[:LONGEST_LINE]


def _pokes(have: bytes, want: bytes) -> Iterator[bytes]:
    wrong = [at for at in range(PROGRAM_SIZE) if have[at] != want[at]]
    while wrong:
        near = [at for at in wrong[:_BYTES_A_POKE] if at < wrong[0] + _BYTES_A_POKE]
        values = b",".join(b"%d" % byte for byte in want[near[0] : near[-1] + 1])
        yield b"POKE #%X,%s" % (PROGRAM + near[0], values)
        del wrong[: len(near)]
