"""RENUM. Unlike the board's, it keeps each line whole when a number grows or shrinks."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ..board.image import LARGEST_LINE_NUMBER, Line
from .errors import BasicError, Error
from .keywords import Does, keywords_that
from .reader import NUMBER, Table

LineName = tuple[int, int]  # a line's first number, and how many RENUMs had come before it


class Numbering(NamedTuple):
    """Gives each line a name that RENUM does not change, so that a breakpoint can follow it."""

    count_of_renums: int = 0
    names: tuple[tuple[int, LineName], ...] = ()  # by the numbers that the latest one gave

    def name_of(self, number: int) -> LineName:
        return dict(self.names).get(number, (number, self.count_of_renums))

    def number_of(self, name: LineName) -> int | None:
        """Return None for a line that had been deleted when the others were renumbered."""
        number, renums_before = name
        own = number if renums_before >= self.count_of_renums else None
        return next((number for number, it in self.names if it == name), own)

    def changed(self, before: list[Line], after: list[Line]) -> "Numbering":
        pairs = zip(before, after, strict=False)
        names = tuple((new.number, self.name_of(old.number)) for old, new in pairs)
        return Numbering(self.count_of_renums + 1, names)


def renumbered(lines: list[Line], table: Table, start: int, step: int) -> list[tuple[int, bytes]]:
    """Return each line's new number and text."""
    if start <= 0 or step <= 0:
        raise BasicError(Error.ILLEGAL_ARGUMENT)

    def number_at(place: int) -> int:
        if start + step * place > LARGEST_LINE_NUMBER:
            raise BasicError(Error.ILLEGAL_ARGUMENT)
        return start + step * place

    def new_number(old: int) -> int:
        return number_at(sum(line.number < old for line in lines))

    texts = (_retargeted(line.text, table, new_number) for line in lines)
    return [(number_at(place), text) for place, text in enumerate(texts)]


def _retargeted(text: bytes, table: Table, new_number: Callable[[int], int]) -> bytes:
    for jump, target in reversed(list(pairwise(table.scan(text)))):
        if jump.kind in keywords_that(Does.NAME_LINE) and target.kind == NUMBER:
            text = b"%s%d%s" % (text[: target.start], new_number(target.value), text[target.end :])
    return text
