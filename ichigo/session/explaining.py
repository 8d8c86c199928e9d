"""Says what a BASIC error means."""

from ..basic.errors import Error
from ..basic.interpreter import Failure
from ..basic.lint import check_program
from ..board.firmware import Firmware
from ..board.image import Line
from ..board.memory import DIRECT_LINE
from ..machine import Machine
from ..wording import Words, tr


def explained(machine: Machine, failure: Failure) -> str | None:
    """Return the board's message with `check`'s hint, or else the usual cause. A Break has none."""
    error, look = Error(failure.message), machine.look
    if error is Error.BREAK:
        return None
    lines = list(look.program.lines)
    if failure.line is None:
        lines.append(Line(0, DIRECT_LINE, DIRECT_LINE, look.program.text_at(DIRECT_LINE)))
    return Words(lambda _: _explanation(failure, lines, look.firmware))


def _explanation(failure: Failure, lines: list[Line], firmware: Firmware) -> str:
    error, findings = Error(failure.message), check_program(lines, firmware)
    hints = [it.message for it in findings if it.line.number == (failure.line or 0)]
    # NEXT I with no FOR open is `Not match`, and its hint still helps.
    hint = next((it for it in hints if it.startswith((error.value, Error.SYNTAX.value))), None)
    if hint and (hint.startswith(error.value) or error is Error.NOT_MATCH):
        return f"{failure}: {hint.partition(': ')[2]}"
    return f"{failure}: {_usual_cause(error)}"


def _usual_cause(error: Error) -> str:
    return {
        Error.SYNTAX: tr("the machine cannot read this; check the spelling"),
        Error.OUT_OF_MEMORY: tr("a program has only 1024 bytes"),
        Error.STACK_OVERFLOW: tr(
            "more than 6 FORs or 30 GOSUBs are open; is a NEXT or a RETURN missing?"
        ),
        Error.NOT_MATCH: tr("a NEXT has no FOR, or a RETURN has no GOSUB"),
        Error.LINE: tr("it jumps to a line that does not exist"),
        Error.DIVIDE_BY_ZERO: tr("the number after / or % is 0"),
        Error.INDEX: tr("the array goes from [0] to [101]"),
        Error.FILE: tr("the slot could not be read or written"),
        Error.SEGMENTATION_FAULT: tr("the machine code did something that is not allowed"),
        Error.COMPLEX: tr("there are too many brackets inside one another"),
        Error.ILLEGAL_ARGUMENT: tr(
            "a number is out of range; a FOR that counts down needs STEP -1"
        ),
        Error.TOO_LONG: tr("a line can have 200 characters"),
    }[error]
