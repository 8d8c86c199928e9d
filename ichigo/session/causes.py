"""The one explanation of an error, for every view and for a headless run."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..basic.commands.running import listed
from ..basic.errors import Error
from ..basic.interpreter import Failure
from ..basic.parser import parse
from ..basic.syntax import Statement
from ..board.memory import DIRECT_LINE
from ..files.characters import shown
from ..machine import Machine
from ..tools.check import setting_of
from ..tools.debug.rewind import finished
from ..tools.mending import Fault, Setting, finding_faults
from ..wording import said, tr
from .input.romaji import without_kana

_COME_WITH_A_REMARK = (Error.FILE, Error.OUT_OF_MEMORY, Error.SEGMENTATION_FAULT)
_TYPED_OVER = re.compile(rb"(RUN|LIST)(?![0-9, ]*$)(.+)", re.IGNORECASE)

FaultFinder = Callable[[bytes, Setting, int], list[Fault] | None]  # None while it is searching


class Explanation(NamedTuple):
    """Says why a run failed."""

    words: str
    text: bytes  # of the line
    fault: Fault | None
    remarks: list[str]  # that were read from the machine; the last is in the words


def explanation_of(
    failure: Failure, machine: Machine, setting: Setting, faults_of: FaultFinder
) -> Explanation | None:
    """Explain the machine's latest error, or return None if that has to wait for a search."""
    error, program = Error(failure.message), machine.look.program
    line = program.line_at(failure.address)
    text, number = (line.text, line.number) if line else (program.text_at(DIRECT_LINE), 0)
    _, rest = program.statement_at(failure.address) or (0, b"")
    statement = parse(rest, setting.table, setting.labels)
    is_a_slip = statement.is_bad and error not in (Error.TOO_LONG, Error.OUT_OF_MEMORY)
    if (faults := faults_of(text, setting, number) if is_a_slip else []) is None:
        return None
    remarks = machine.read_remarks() if error in _COME_WITH_A_REMARK else []
    fault = faults[-1] if faults else None
    if not fault:
        why = remarks[-1] if remarks else _cause_of(failure, statement, machine)
    elif not line and (command := _typed_over_a_row(text, machine)):
        advice = tr("{command} was typed over other text; move to an empty row", command=command)
        why, fault = advice + (tr(", or press Run") if command == "RUN" else ""), None
    elif (letters := without_kana(text, setting.table)) != text:
        why = tr("kana mode was on, so the keyword came out in kana")
        fault = fault._replace(mended=letters if faults_of(letters, setting, 0) == [] else None)
    else:
        why = fault.why
    return Explanation(f"{failure}: " + with_mend(why, fault, number), text, fault, remarks)


def error_and_notes(machine: Machine) -> list[str]:
    """Return the machine's notes, and then its error with the cause, however long that takes."""
    failure, look = machine.look.failure, machine.look
    assert failure
    if failure.message == Error.BREAK.value:
        return [*machine.read_notes(), str(failure)]
    setting = setting_of(look.program.lines, look.firmware)
    found = explanation_of(failure, machine, setting, lambda *it: finished(finding_faults(*it)))
    assert found
    return [*found.remarks[:-1], *machine.read_notes(), found.words]


def with_mend(why: str, fault: Fault | None, number: int) -> str:
    """Return those words, and after them the line as it was probably meant, if that is known."""
    if not fault or not fault.mended:
        return why
    if said(why).endswith(("?", "？")):  # it has asked already
        return why + tr(" That makes it {line}", line=fault.meant(number))
    return why + tr(". Did you mean {line} ?", line=fault.meant(number))


def _typed_over_a_row(text: bytes, machine: Machine) -> str | None:
    """Return the command that starts a direct line, if the rest is the end of a listed row."""
    found = _TYPED_OVER.match(text)
    rows = (b"OK", *map(listed, machine.look.program.lines))
    return (
        found[1].upper().decode() if found and any(it.endswith(found[2]) for it in rows) else None
    )


def _cause_of(failure: Failure, statement: Statement, machine: Machine) -> str:
    """Return why a statement that could be read has failed, with the values that it failed on."""
    error, name = Error(failure.message), statement.name
    if error is Error.DIVIDE_BY_ZERO and (divisor := _zero_divisor(failure, statement, machine)):
        return tr("it divides by {divisor}, which was 0", divisor=shown(divisor))
    if failure.value is not None and error is Error.INDEX:
        return tr("there is no [{index}]; the array goes from [0] to [101]", index=failure.value)
    if failure.value is not None:
        return tr("there is no line {line}", line=failure.value)
    return {
        (Error.STACK_OVERFLOW, "FOR"): tr("6 FORs are open already; is a NEXT missing?"),
        (Error.STACK_OVERFLOW, "GOSUB"): tr("30 GOSUBs are open already; is a RETURN missing?"),
        (Error.NOT_MATCH, "NEXT"): tr("this NEXT has no FOR"),
        (Error.NOT_MATCH, "RETURN"): tr("this RETURN has no GOSUB; is an END missing before it?"),
        (Error.NOT_MATCH, "INPUT"): tr("INPUT needs the cursor, which LOCATE has hidden"),
        (Error.ILLEGAL_ARGUMENT, "FOR"): tr(
            "this FOR counts away from its end; one that counts down needs STEP -1"
        ),
    }.get((error, name)) or _usual_cause(error)


def _usual_cause(error: Error) -> str:
    return {
        Error.OUT_OF_MEMORY: tr("the program has no room for more"),
        Error.DIVIDE_BY_ZERO: tr("the number after / or % is 0"),
        Error.FILE: tr("the slot could not be read or written"),
        Error.SEGMENTATION_FAULT: tr("the machine code did something that is not allowed"),
        Error.ILLEGAL_ARGUMENT: tr("a number is out of range"),
        Error.STRAY: tr("on a board, that address would be in the program's own text"),
        Error.TOO_LONG: tr("a line can have 200 characters"),
    }.get(error) or tr("the machine cannot read this; check the spelling")


def _zero_divisor(failure: Failure, statement: Statement, machine: Machine) -> bytes | None:
    """Return the divisor that was 0, if that can be told and it is not a plain number."""
    unknown = []
    for divisor in _divisors(machine.look.program.text_at(failure.address), statement):
        try:
            if not machine.look.condition(divisor).holds_at(failure.address):
                return None if divisor.isdigit() else divisor
        except ValueError:  # it has a side effect, so it cannot be worked out again
            unknown.append(divisor)
    return unknown[0] if len(unknown) == 1 else None


def _divisors(text: bytes, statement: Statement) -> Iterator[bytes]:
    """Yield the text of the operand after each / and %."""
    tokens = statement.tokens
    for at in (at for at, token in enumerate(tokens) if token.kind in ("/", "%")):
        depth = 0
        for token in tokens[at + 1 :]:
            depth += token.kind.endswith(("(", "[")) - (token.kind in (")", "]"))
            if not depth and token.kind not in ("-", "~", "NOT"):
                yield text[tokens[at + 1].start : token.end]
                break
