"""Finds what a program may depend on, and so what must be left as it is."""

from collections.abc import Generator, Iterator
from itertools import takewhile
from typing import NamedTuple

from ...basic.addresses import addresses_in, nodes_in
from ...basic.lint import check_line
from ...basic.own_text import lines_read_past_a_string, reach_into_text
from ...basic.syntax import Node, Statement, String
from ...board.firmware import Firmware
from ...board.image import encode_line, lines_of
from ...wording import tr
from .flow import Lines, needs_of_numbers
from .meaning import Reader
from .rewriting import comments

_SEES_ITS_TEXT = ("FREE()", "LIST", "RENUM", "SAVE")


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
    image: bytes, lines: Lines, firmware: Firmware, reader: Reader
) -> Generator[None, None, Dependence]:
    """Find what shrinking must leave alone in that program."""
    fixed = dict.fromkeys(
        _data_after_strings(lines, reader), tr("its comment follows a string, and may be data")
    )
    yield
    for number in lines_read_past_a_string(image, reader.table):
        fixed[number] = tr("the program reads on there from a string's address")
    for number, text in lines.items():
        yield
        if any(check_line(text, firmware, lines, reader.labels)):
            fixed[number] = tr("it has a fault")
        elif reader.meaning(text) is None:
            fixed[number] = tr("a board may read it in two ways")
    on_text = next(_needs_of_text(image, lines, reader), "")
    yield
    return Dependence(
        on_text, next(needs_of_numbers(lines, reader), ""), dict(sorted(fixed.items()))
    )


def _needs_of_text(image: bytes, lines: Lines, reader: Reader) -> Iterator[str]:
    numbers = [line.number for line in lines_of(image)]
    chain = b"".join(encode_line(*line) for line in lines.items() if line[0] > 0)
    if not image.startswith(chain) or numbers != sorted({*numbers}) or min(numbers) < 0:
        yield tr("its lines hold data, or are out of order")
    for number, text in lines.items():
        # A line with a fault is scanned too: the program may mend it before it is reached.
        for word in {it.kind for it in reader.table.scan(text)}.intersection(_SEES_ITS_TEXT):
            yield tr("line {line} uses {keyword}", line=number, keyword=word)
    if found := reach_into_text(image, reader.table):
        yield tr(
            "line {line} has the address #{address:X}, which is inside it",
            line=found.line,
            address=found.address,
        )


def _data_after_strings(lines: Lines, reader: Reader) -> Iterator[int]:
    """Yield each line in which a comment follows a string whose address is taken.

    The comment may also fill the lines that come next.
    """
    statements = {
        number: [it for _, it in reader.statements(text)] for number, text in lines.items()
    }
    if not any(any(addresses_in(it)) for own in statements.values() for it in own):
        return
    numbers = list(lines)
    for place, number in enumerate(numbers):
        if any(map(_keeps_a_string, statements[number])):
            remarks = [*takewhile(lambda it: _is_comment(lines[it], reader), numbers[place + 1 :])]
            if remarks or any(it.end > it.start for it in comments(lines[number], reader)):
                yield from (number, *remarks)


def _keeps_a_string(statement: Statement) -> bool:
    """Say whether it does more with a string than hand it straight to PLAY, ASC, LEN or STR$."""
    whole: list[Node] = [it for word, it in addresses_in(statement) if word not in ("COPY", "USR")]
    strings = (it for it in nodes_in(*statement.arguments) if isinstance(it, String))
    return any(all(it is not other for other in whole) for it in strings)


def _is_comment(text: bytes, reader: Reader) -> bool:
    return all(it.name == "REM" for _, it in reader.statements(text))
