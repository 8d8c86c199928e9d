"""The program as a view lists it, with all that is known about each line."""

from typing import NamedTuple

from ...basic.lint import check_program
from ...board.memory import PROGRAM_SIZE
from ...files.characters import shown
from ...wording import language, tr
from ..debugging import Debugging
from ..runner import Runner


class ListedLine(NamedTuple):
    number: int
    codes: bytes
    text: str
    percent: int  # of the time
    findings: tuple[str, ...]
    has_breakpoint: bool
    is_running: bool
    is_blamed: bool  # by an error or a watch


class ListedProgram(NamedTuple):
    room: str
    lines: list[ListedLine]


class ListingPanel:
    def __init__(self, runner: Runner, debugging: Debugging) -> None:
        self._runner = runner
        self._debugging = debugging
        self._checked: object = None
        self._findings: dict[int, tuple[str, ...]] = {}

    def show(self) -> ListedProgram:
        runner, look = self._runner, self._runner.machine.look
        if self._checked != (subject := (look.program.image, look.firmware, language())):
            self._checked = subject
            self._findings = {}
            for line, _, message in check_program(look.program.lines, look.firmware):
                self._findings[line.number] = (*self._findings.get(line.number, ()), message)
        running = runner.debugger.line
        if look.is_running and look.processor_time > look.now and not runner.pacer.paused:
            running = look.line_number_at(runner.meter.latest_statement)  # as in a WAIT
        blamed = look.failure.line if look.failure else self._debugging.blamed_line
        shares, breakpoints = runner.meter.shares(), runner.debugger.breakpoints
        lines = [
            ListedLine(
                number,
                text,
                shown(text),
                round(100 * shares.get(number, 0)),
                self._findings.get(number, ()),
                number in breakpoints,
                number == running,
                number == blamed,
            )
            for number, _, _, text in look.program.lines
        ]
        return ListedProgram(
            tr("{count} bytes free", count=PROGRAM_SIZE - look.program.size), lines
        )
