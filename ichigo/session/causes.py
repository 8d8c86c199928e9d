"""Says why a statement that could be read has failed, with the values that it failed on."""

from collections.abc import Iterator

from ..basic.errors import Error
from ..basic.interpreter import Failure
from ..basic.syntax import Statement
from ..files.characters import shown
from ..machine import Machine
from ..wording import tr


def cause_of(failure: Failure, statement: Statement, machine: Machine) -> str:
    """Return the words that tell a person why the statement failed."""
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
