"""Writes a program as a listing that loads back to the same 1024 bytes."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from urllib.parse import quote

from ..basic.program import LONGEST_LINE
from ..board import Board
from ..board.firmware import DEFAULT_FIRMWARE, FIRMWARES
from ..board.image import Line, lines_of
from ..board.memory import PROGRAM, PROGRAM_SIZE
from .characters import exact, written
from .links import SITE
from .loader import read_listing
from .reading import ListingError, Source, decode

_BYTES_A_POKE = 16
_NOT_UTF_8 = b"'\xb1\n"  # a comment that keeps a few kana from being taken for Unicode
_OBEYED = bytes((*range(0x08, 0x20), 0x7F))  # by a board's editor, which would not store them
_TYPABLE = bytes.maketrans(_OBEYED, b"." * len(_OBEYED))
_AS_ON_THE_SITE = {ord(exact(0x80)): "\u3000", **{ord(exact(it)): chr(it) for it in range(1, 8)}}
_UNESCAPED = "!*'"

_Encoder = Callable[[list[bytes]], bytes]


def as_text(image: bytes) -> str:
    return _listing(image, _encode_text).decode()


def as_machine_bytes(image: bytes) -> bytes:
    """They give the same program through our loader, and typed into a board after NEW."""
    return _listing(image, _encode_bytes)


def as_link(image: bytes, site: str = SITE) -> str:
    """For IchigoJam web, which types it as a board's keyboard would."""
    return site + _listing(image, _encode_link).decode().removeprefix(SITE)


def _encode_link(rows: list[bytes]) -> bytes:
    text = _encode_text([*map(_typed, rows)]).decode().translate(_AS_ON_THE_SITE)
    return f"{SITE}#{quote(text, safe=_UNESCAPED)}".encode()


def _typed(row: bytes) -> bytes:
    """With dots for what a board would obey, and a last space, which only a board would keep."""
    row = row.translate(_TYPABLE)
    return row[:-1] + b"." if row.endswith(b" ") and row.count(b'"') % 2 == 0 else row


def _encode_text(rows: list[bytes]) -> bytes:
    return "".join(written(row) + "\n" for row in rows).encode()


def _encode_bytes(rows: list[bytes]) -> bytes:
    data = b"".join(_typed(row) + b"\n" for row in rows)
    return data if data.isascii() or isinstance(decode(data), bytes) else _NOT_UTF_8 + data


def _listing(image: bytes, encode: _Encoder) -> bytes:
    """The lines, and then POKEs for whatever typing them would not give."""
    lines = [line for line in lines_of(image) if line.number > 0]
    rows = list(map(_row, lines))
    loaded = _loaded(encode(rows))
    if loaded is None or lines_of(loaded) != lines:
        rows = [_typable(line, encode) for line in lines]
        loaded = _loaded(encode(rows))
    if loaded is None:
        rows, loaded = [], bytes(PROGRAM_SIZE)
    return encode([*rows, *_pokes(loaded, image)])


def _loaded(data: bytes) -> bytes | None:
    with suppress(ListingError):
        return read_listing(Source("", data), Board(FIRMWARES[DEFAULT_FIRMWARE])).image
    return None


def _row(line: Line) -> bytes:
    row = b"%d %s" % (line.number, line.text)
    return row if len(row) <= LONGEST_LINE else b"%d%s" % (line.number, line.text)


def _typable(line: Line, encode: _Encoder) -> bytes:
    """The line itself if it loads as it is, or else a stand-in of the same size."""
    size, row = line.end - line.start - 1, _row(line)
    loaded = lines_of(_loaded(encode([row])) or b"")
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
