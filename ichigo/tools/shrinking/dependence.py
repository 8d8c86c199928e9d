"""Finds what a program may depend on, and so what must be left as it is."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from ...basic.following import Reach
from ...basic.keywords import Does, keywords_that
from ...basic.lint import check_line
from ...basic.own_text import TextUse
from ...board.firmware import Firmware
from ...board.image import encode_line, lines_of, used_size
from ...wording import tr
from .flow import Lines, needs_of_numbers
from .meaning import Reader


class Dependence(NamedTuple):
    """Why a program's text, its line numbers or some of its lines must stay as they are."""

    on_text: str  # each is the reason, or nothing
    on_numbers: str
    fixed_lines: dict[int, str]

    def remarks(self) -> Iterator[str]:
        """Yield a sentence for the report on each thing that is left as it is."""
        if self.on_text:
            yield tr("the text is left as it is, since {why}", why=self.on_text)
            return
        if self.on_numbers:
            yield tr("the lines and their numbers are kept, since {why}", why=self.on_numbers)
        for number, why in self.fixed_lines.items():
            yield tr("line {line} is left as it is, since {why}", line=number, why=why)


def dependence_of(
    image: bytes, lines: Lines, firmware: Firmware, reader: Reader, use: TextUse
) -> Generator[None, None, Dependence]:
    """Find what shrinking must leave alone in that program."""
    fixed, on_text = {}, next(_needs_of_text(image, lines, use), "")
    for number, text in lines.items():
        yield
        if any(check_line(text, firmware, lines, reader.labels)):
            fixed[number] = tr("it has a fault")
        elif reader.meaning(text) is None:
            fixed[number] = tr("a board may read it in two ways")
        elif number in use.lines:
            fixed[number] = tr("the program may read on there from a string's address")
        # A line with a fault is scanned too: the program may mend it before it is reached.
        for kind in (it.kind for it in reader.table.scan(text)):
            if not on_text and kind.rstrip("()") in keywords_that(Does.SEE_TEXT):
                on_text = tr("line {line} uses {keyword}", line=number, keyword=kind)
    return Dependence(on_text, next(needs_of_numbers(lines, reader), ""), fixed)


def why_in_the_way(reach: Reach) -> str:
    """Say that a line's address is, or may be, inside the text."""
    if not reach.is_sure:
        return tr("line {line} works out an address that may be inside it", line=reach.line)
    return tr(
        "line {line} has the address #{address:X}, which is inside it",
        line=reach.line,
        address=reach.address,
    )


def _needs_of_text(image: bytes, lines: Lines, use: TextUse) -> Iterator[str]:
    numbers = [line.number for line in lines_of(image)]
    chain = b"".join(encode_line(*line) for line in lines.items() if line[0] > 0)
    if not image.startswith(chain) or numbers != sorted({*numbers}) or min(numbers) < 0:
        yield tr("its lines hold data, or are out of order")
    if use.inside:
        yield why_in_the_way(use.inside)
    if use.passes_the_end and any(image[used_size(lines_of(image)) :]):
        yield tr("the program may read on past its end from a string's address")
