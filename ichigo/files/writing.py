"""Writes a program as a listing that loads back to the same 1024 bytes.

Text keeps each line whole, so that it can be edited. The forms that a board must be able to type,
bytes and links, use POKEs to patch in what cannot be typed, such as control codes.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote

from ..basic.program import LONGEST_LINE
from ..board import Board
from ..board.firmware import DEFAULT_FIRMWARE, FIRMWARES
from ..board.image import (
    HEADER_SIZE,
    LONGEST_STORED_TEXT,
    Line,
    encode_line,
    image_of,
    is_large,
    lines_of,
)
from ..board.memory import PROGRAM, PROGRAM_SIZE
from .characters import exact, written
from .links import SITE
from .listing import SetUp
from .loader import read_listing
from .reading import ListingError, OwnBytes, Source, decode
from .rows import EXACT_SPACE
from .stand_ins import as_remark, with_dots
from .tidying import leftovers

_BYTES_A_POKE = 16
_NOT_UTF_8 = b"'\xb1\n"  # a comment that keeps a few kana from being taken for Unicode
_AS_ON_THE_SITE = {ord(exact(0x80)): "\u3000", **{ord(exact(it)): chr(it) for it in range(1, 8)}}
_UNESCAPED = "!*'"

_Encoder = Callable[[list[bytes]], bytes]


def as_text(image: bytes) -> str:
    """Write each line whole, so that the text can be edited. Only data needs POKEs."""
    if is_large(image):  # it has no data, and loading it all to compare would hold up a frame
        return "".join(_exact_rows(image))
    # They come first, or else they would land in any line that is added.
    early = bytearray(PROGRAM_SIZE)
    early[leftovers(image)] = image[leftovers(image)]
    start = _encode_text([*_pokes(bytes(PROGRAM_SIZE), bytes(early))])
    text = start + _encode_text([*map(_row, lines_of(image))])
    if _loaded(text) != image:
        text = start + "".join(_exact_rows(image)).encode()
        text += _encode_text([*_pokes(_loaded(text) or bytes(PROGRAM_SIZE), image)])
    return text.decode()


def with_set_up(text: str, set_up: SetUp) -> str:
    """Put a program's set-up lines round its listing."""
    before, after = (_encode_text([*rows]).decode() for rows in set_up)
    return before + text + after


def as_machine_bytes(image: bytes) -> bytes:
    """They give the same program through our loader, and typed into a board after NEW."""
    return _encode_bytes(_rows_to_type(image, _encode_bytes))


def as_set_up_lines(pokes: dict[int, int]) -> bytes:
    """Return the POKEs that put those bytes at those addresses."""
    runs: list[list[int]] = []
    for address in sorted(pokes):
        if not runs or runs[-1][-1] != address - 1 or len(runs[-1]) == _BYTES_A_POKE:
            runs.append([])
        runs[-1].append(address)
    return b"".join(_poke(run[0], bytes(pokes[it] for it in run)) + b"\n" for run in runs)


def as_link(image: bytes, site: str = SITE, set_up: SetUp | None = None) -> str:
    """Return a link for IchigoJam web, which types it as a board's keyboard would."""
    before, after = (set_up or SetUp()).without_comments()
    link = _encode_link([*before, *_rows_to_type(image, _encode_link), *after])
    return site + link.decode().removeprefix(SITE)


def _encode_link(rows: list[bytes]) -> bytes:
    text = _encode_text([*map(with_dots, rows)]).decode().translate(_AS_ON_THE_SITE)
    return f"{SITE}#{quote(text, safe=_UNESCAPED)}".encode()


def _encode_text(rows: list[bytes]) -> bytes:
    return "".join(written(row) + "\n" for row in rows).encode()


def _encode_bytes(rows: list[bytes]) -> bytes:
    data = b"".join(with_dots(row) + b"\n" for row in rows)
    return data if data.isascii() or isinstance(decode(data), OwnBytes) else _NOT_UTF_8 + data


def _rows_to_type(image: bytes, encode: _Encoder) -> list[bytes]:
    """Return the lines for a board, and then POKEs for whatever typing them would not give."""
    lines = [line for line in lines_of(image) if line.number > 0]
    rows = list(map(_row, lines))
    loaded = _loaded(encode(rows))
    if loaded is None or lines_of(loaded) != lines:
        rows = [_typable(line, encode) for line in lines]
        loaded = _loaded(encode(rows))
    if loaded is None:
        rows, loaded = [], bytes(PROGRAM_SIZE)
    return [*rows, *_pokes(loaded, image)]


def _loaded(data: bytes) -> bytes | None:
    with suppress(ListingError):
        return read_listing(Source("", data), Board(FIRMWARES[DEFAULT_FIRMWARE])).image
    return None


def _row(line: Line) -> bytes:
    row = b"%d %s" % (line.number, line.text)
    return row if len(row) <= LONGEST_LINE else b"%d%s" % (line.number, line.text)


def _typable(line: Line, encode: _Encoder) -> bytes:
    """Return the line itself if it loads as it is, or else a stand-in of the same size."""
    size, row = line.end - line.start - 1, _row(line)
    loaded = lines_of(_loaded(encode([row])) or b"")
    if [(it.number, it.end - it.start - 1) for it in loaded] == [(line.number, size)]:
        return row
    return (b"%d%s" % (line.number, as_remark(line.text, size)))[:LONGEST_LINE]


def _exact_rows(image: bytes) -> Iterator[str]:
    """Yield a row for each line, as far as the lines are in order and well formed."""
    previous = 0
    for line in lines_of(image):
        text = line.body_in(image)[:-1].removesuffix(b"\0")
        stored = encode_line(max(line.number, 0), text[:LONGEST_STORED_TEXT])
        if line.number <= previous or not text or stored[HEADER_SIZE:] != line.body_in(image):
            return
        previous = line.number
        yield _exact_row(line.number, text)


@lru_cache(maxsize=4096)
def _exact_row(number: int, text: bytes) -> str:
    """Return the line as it is listed, or marked as exact if the loader would read it otherwise."""
    row = _encode_text([_row(Line(number, 0, 0, text.partition(b"\0")[0]))])
    if _loaded(row) == image_of([(number, text)]):
        return row.decode()
    last = EXACT_SPACE if text.endswith(b" ") else written(text[-1:])
    return f"{number}{EXACT_SPACE}{written(text[:-1])}{last}\n"


def _pokes(have: bytes, want: bytes) -> Iterator[bytes]:
    wrong = [at for at in range(PROGRAM_SIZE) if have[at] != want[at]]
    while wrong:
        near = [at for at in wrong[:_BYTES_A_POKE] if at < wrong[0] + _BYTES_A_POKE]
        yield _poke(PROGRAM + near[0], want[near[0] : near[-1] + 1])
        del wrong[: len(near)]


def _poke(address: int, values: bytes) -> bytes:
    return b"POKE #%X,%s" % (address, b",".join(b"%d" % byte for byte in values))
