"""Finds the faults in a program without running it, and explains the classic traps."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from ..board.firmware import Firmware
from ..wording import tr
from . import reader, syntax
from .errors import Error
from .keywords import KEYWORDS, Does
from .parser import parse
from .program import skip_gap
from .reader import Table, Token, table_of
from .syntax import NESTING_LIMIT, Labels, Mistake, Statement


@lru_cache(maxsize=4096)
def statements_of(
    text: bytes, table: Table, labels: Labels = None
) -> Sequence[tuple[int, Statement]]:
    """Return each statement of a line with its offset, up to the first bad one."""
    found, at = [], 0
    while (at := skip_gap(text, at)) < len(text):
        found.append((at, statement := parse(text[at:], table, labels)))
        if statement.name == "REM" or statement.is_bad:
            break
        at += statement.length
    return found


def belongs_in_a_program(text: bytes, table: Table) -> bool:
    """Say whether a line with no number is good BASIC, and no command such as RUN or LIST."""
    statements = [it for _, it in statements_of(text, table)]
    return bool(statements) and not any(it.is_bad or it.involves(Does.MANAGE) for it in statements)


def check_line(
    text: bytes, firmware: Firmware, numbers: Container[int], labels: Labels
) -> Iterator[tuple[int, str]]:
    """Yield each fault's offset and message, given the program's line numbers and labels."""
    for at, statement in statements_of(text, table_of(firmware), labels):
        found = sorted(_token_faults(text[at:], statement, firmware))
        found += _statement_faults(text[at:], statement, numbers)
        yield from ((at + offset, message) for offset, message in found)


def _token_faults(
    text: bytes, statement: Statement, firmware: Firmware
) -> Iterator[tuple[int, str]]:
    for token, keyword in zip(statement.tokens, statement.keywords(), strict=True):
        if keyword in firmware.lacks:
            yield (
                token.start,
                tr("firmware {name} has no {keyword}", name=firmware.name, keyword=keyword),
            )
        # Before ELSE or AND the "digit" is the keyword's first letter, and nothing is lost.
        if token.lost_digit and not _is_a_keyword_at(text, token.end, table_of(firmware)):
            yield (
                token.start,
                tr(
                    "this hex number loses its last digit before L or N, and is read as "
                    "#{value:X}; put a colon or THEN after it, or brackets round it",
                    value=token.value & 0xFFFF,
                ),
            )


def _is_a_keyword_at(text: bytes, at: int, table: Table) -> bool:
    return (token := table.read(text, at)).start == at and token.kind in KEYWORDS


def _statement_faults(
    text: bytes, statement: Statement, numbers: Container[int]
) -> Iterator[tuple[int, str]]:
    if statement.name == syntax.EDIT:
        number = statement.tokens[0].value
        advice = tr("a number alone is not a jump, even after THEN; write GOTO {line}", line=number)
        yield 0, "Syntax error: " + advice
    elif statement.mistake:
        yield statement.mistake.token.start, _explain(text, statement, statement.mistake)
    elif (line := statement.named_line) is not None and line not in numbers:
        yield statement.tokens[1].start, "Line error: " + tr("there is no line {line}", line=line)


def _explain(text: bytes, statement: Statement, mistake: Mistake) -> str:
    if mistake.error is Error.LINE:
        return "Line error: " + tr("no line starts with this label (case counts)")
    if mistake.error is Error.COMPLEX:
        return "Complex expression: " + tr(
            "more than {most} levels of brackets and signs", most=NESTING_LIMIT
        )
    return "Syntax error: " + _syntax_trap(text, statement, mistake.token)


def _syntax_trap(text: bytes, statement: Statement, token: Token) -> str:
    written = text[token.start : token.end].upper()
    if statement.name == "NEXT":
        return tr("NEXT takes no variable; write NEXT alone")
    if token.kind == "'":
        return tr("a ' comment needs a colon before it; write :'")
    if token.kind == "FOR" and b" " in written:
        return tr("spaces are ignored, so F OR reads as FOR; write (F) OR, or F||")
    kinds = [it.kind for it in statement.tokens]
    if token.kind == reader.STOP and sum(it.endswith("(") for it in kinds) > kinds.count(")"):
        return tr("a ( has no ) to close it")
    if token.kind == reader.STOP:
        return tr("the statement ends too soon")
    if token.kind.strip("()$").isalpha() and b" " in written:
        return tr(
            "spaces are ignored, so this reads as {keyword}; put brackets round the variable",
            keyword=token.kind,
        )
    if statement.name == syntax.MISTAKE or (statement.name == "LET" and len(kinds) == 1):
        return tr("no statement starts like this")
    if statement.bad_end:
        return tr("the statement should end here")
    return tr("this cannot stand here")
