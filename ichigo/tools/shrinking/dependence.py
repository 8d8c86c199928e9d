"""What a program may depend on, and so what must be left as it is."""

from collections.abc import Iterator
from typing import NamedTuple

from ...basic import reader, syntax
from ...basic.lint import check_line
from ...basic.syntax import Number, Statement
from ...board.firmware import Firmware
from ...board.image import Line, encode_line, used_size
from ...board.memory import PROGRAM
from ...wording import tr
from .meaning import Reader

JUMPS = ("GOTO", "GOSUB")
_SEES_ITS_TEXT = ("FREE()", "LIST", "RENUM", "SAVE")
_REACHES_MEMORY = {"PEEK(", "POKE", "COPY", "USR(", "STR$(", "LEN(", "I2CR(", "I2CW(", "PLAY"}
_COMPARISONS = ("<", "<=", ">", ">=", "<>")


class Dependence(NamedTuple):
    on_text: str  # each is the reason, or nothing
    on_numbers: str
    fixed_lines: dict[int, str]

    def remarks(self) -> Iterator[str]:
        if self.on_text:
            yield tr("the text is left as it is, since {why}", why=self.on_text)
            return
        if self.on_numbers:
            yield tr("the lines and their numbers are kept, since {why}", why=self.on_numbers)
        for number, why in self.fixed_lines.items():
            yield tr("line {line} is left as it is, since {why}", line=number, why=why)


def dependence_of(image: bytes, lines: list[Line], firmware: Firmware, by: Reader) -> Dependence:
    numbers, fixed = {line.number for line in lines}, {}
    for line in lines:
        if any(check_line(line.text, firmware, numbers, by.labels)):
            fixed[line.number] = tr("it has a fault")
        elif by.meaning(line.text) is None:
            fixed[line.number] = tr("a board with firmware 1.2.3 reads it differently")
    on_numbers = next(_needs_of_numbers(lines, by), "")
    for line in (it for it in lines if it.number in fixed):
        if not on_numbers and _may_name_a_line(line.text, numbers, by):
            on_numbers = tr("line {line} cannot be changed", line=line.number)
    return Dependence(next(_needs_of_text(image, lines, by), ""), on_numbers, fixed)


def _may_name_a_line(text: bytes, numbers: set[int], by: Reader) -> bool:
    """Any line's number counts, since the fault may be a mistyped GOTO."""
    return any(
        it.kind in (*JUMPS, "@", "CONT", "LINE()")
        or (it.kind == reader.NUMBER and it.value in numbers)
        for it in by.table.scan(text)
    )


def _needs_of_text(image: bytes, lines: list[Line], by: Reader) -> Iterator[str]:
    numbers = [line.number for line in lines]
    chain = b"".join(encode_line(line.number, line.text) for line in lines if line.number > 0)
    if not image.startswith(chain) or numbers != sorted({*numbers}) or min(numbers) < 0:
        yield tr("its lines hold data, or are out of order")
    # A line with a fault is scanned too: the program may mend it before it is reached.
    kinds = {line: {it.kind for it in by.table.scan(line.text)} for line in lines}
    reaches_memory = any(own & _REACHES_MEMORY for own in kinds.values())
    for line in lines:
        for word in kinds[line].intersection(_SEES_ITS_TEXT):
            yield tr("line {line} uses {keyword}", line=line.number, keyword=word)
        for _, statement in by.statements(line.text) if reaches_memory else ():
            for address in _addresses_in(statement):
                if PROGRAM <= address < PROGRAM + used_size(lines) + 2:
                    yield tr(
                        "line {line} has the address #{address:X}, which is inside it",
                        line=line.number,
                        address=address,
                    )


def _addresses_in(statement: Statement) -> Iterator[int]:
    """Yield the numbers that may be addresses: not a long row of data, nor a bound in a test."""
    is_data = statement.name in ("LET", "POKE") and len(statement.arguments) > 4
    for before, token in zip(statement.tokens, statement.tokens[1:], strict=False):
        if is_data and token.kind == ",":
            return
        if token.kind == reader.NUMBER and before.kind not in (*JUMPS, *_COMPARISONS):
            yield token.value


def is_plain_jump(statement: Statement) -> bool:
    return len(statement.tokens) == 2 and isinstance(statement.arguments[0], Number)


def _needs_of_numbers(lines: list[Line], by: Reader) -> Iterator[str]:
    for line in lines:
        for _, statement in by.statements(line.text):
            kinds = {it.kind for it in statement.tokens}
            if statement.name in JUMPS:
                if not is_plain_jump(statement):
                    yield tr("line {line} jumps to a computed line", line=line.number)
            elif "@" in kinds and statement.name != syntax.LABEL:
                yield tr("line {line} takes a label's number", line=line.number)
            elif "LINE()" in kinds or (statement.name == "LRUN" and statement.arguments[1:]):
                keyword = "LRUN" if statement.name == "LRUN" else "LINE()"
                yield tr("line {line} uses {keyword}", line=line.number, keyword=keyword)
