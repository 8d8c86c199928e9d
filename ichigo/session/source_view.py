"""The program as a view lists it, with all that is known about each line."""

from typing import TYPE_CHECKING, NamedTuple

from ..basic.lint import check_program
from ..board.memory import PROGRAM_SIZE
from ..wording import tr

if TYPE_CHECKING:
    from .session import Session


class SourceLine(NamedTuple):
    number: int
    text: bytes
    percent: int  # of the time
    findings: tuple[str, ...]
    has_breakpoint: bool
    is_running: bool
    is_blamed: bool  # by an error or a watch


class SourceView:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._checked: object = None
        self._findings: dict[int, tuple[str, ...]] = {}

    def lines(self) -> list[SourceLine]:
        session, look = self._session, self._session.machine.look
        if self._checked != (subject := (look.program.image, look.firmware)):
            self._checked, self._findings = subject, {}
            for line, _, message in check_program(look.program.lines, look.firmware):
                self._findings[line.number] = (*self._findings.get(line.number, ()), message)
        shares, running = session.meter.shares(), session.debugger.line
        if look.is_running and look.processor_time > look.now and not session.pacer.paused:
            running = look.line_number_at(session.meter.latest_statement)  # as in a WAIT
        blamed = look.failure.line if look.failure else session.debugging.blamed_line
        return [
            SourceLine(
                number,
                text,
                round(100 * shares.get(number, 0)),
                self._findings.get(number, ()),
                number in session.debugger.breakpoints,
                number == running,
                number == blamed,
            )
            for number, _, _, text in look.program.lines
        ]

    def title(self) -> str:
        free = PROGRAM_SIZE - self._session.machine.look.program.size
        return tr("{count} bytes free", count=free)

    def stacks(self) -> str:
        loops, calls = (
            ", ".join(str(line or "-") for line in lines) or tr("none")
            for lines in (self._session.debugger.loops, self._session.debugger.calls)
        )
        return tr("open FOR: {loops}      open GOSUB: {calls}", loops=loops, calls=calls)
