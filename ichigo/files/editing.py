"""Changes a program's lines as an editor does, which spares the data after the program's end."""

from collections.abc import Iterable

from ..basic.program import END_MARK
from ..board.image import encode_line, lines_of, used_size
from ..board.memory import LARGE_PROGRAM_SIZE, PROGRAM_SIZE
from ..wording import tr
from .reading import ListingError
from .tidying import data_in


def with_lines(image: bytes, lines: Iterable[tuple[int, bytes]]) -> bytes:
    """Return the program with those lines in it. One with no text is deleted.

    Raise ListingError if there is no room for them.
    """
    old = lines_of(image)
    stored = [
        (it.number, image[it.address - old[0].address : it.end - old[0].address]) for it in old
    ]
    for number, text in lines:
        at = next((at for at, it in enumerate(stored) if it[0] >= number), len(stored))
        replaces = at < len(stored) and stored[at][0] == number
        stored[at : at + replaces] = [(number, encode_line(number, text))] if text else []
    chain = b"".join(content for _, content in stored)
    if len(chain) > LARGE_PROGRAM_SIZE:
        raise ListingError(tr("a program has at most {most:,} bytes", most=LARGE_PROGRAM_SIZE))
    start = chain.ljust(used_size(old), b"\0") + END_MARK
    if (data := data_in(image)) and len(start) > data.start:
        raise ListingError(
            tr(
                "that would overwrite the data or machine code after the program's end; "
                "change the source that this program was made from"
            )
        )
    if len(chain) > PROGRAM_SIZE:
        return chain
    return (start + image[len(start) :]).ljust(PROGRAM_SIZE, b"\0")[:PROGRAM_SIZE]
