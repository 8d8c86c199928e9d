"""The debugger as a person uses it: every move pauses, and says where it has stopped."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..basic.reader import NUMBER, SHORT_TABLE
from ..board.memory import SCREEN
from ..files.characters import to_codes
from ..machine.variables import Name, address_of, written_name
from ..tools.debugger import START, Stop
from ..tools.sentinel import BREAKPOINT, WATCH
from ..tools.trace import state_of
from ..wording import tr
from .questions import Choice, Question

if TYPE_CHECKING:
    from .session import Session

_STEP_OVER_SECONDS = 60


class Variable(NamedTuple):
    name: Name
    label: str
    value: int
    has_changed: bool
    is_watched: bool


class Debugging:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._values: dict[Name, int] = {}
        self._changed: set[Name] = set()
        self._values_at: object = None
        self.tells_state = False  # for a view with no pane for it
        self.cell: int | None = None  # of the screen, picked to ask about
        self.blamed_line: int | None = None  # by a watch, while we are stopped at it

    def step(self) -> None:
        self._move(self._session.debugger.step)

    def step_over(self) -> None:
        self._move(partial(self._session.debugger.step_over, _STEP_OVER_SECONDS))

    def step_back(self) -> None:
        self._move(self._session.debugger.step_back)

    def seek(self, share: float) -> None:
        """To that share of the way through what is remembered."""
        first, last = self._session.debugger.remembered
        self._move(
            partial(self._session.debugger.seek, first + (last - first) * min(max(share, 0), 1))
        )

    @property
    def position(self) -> float:
        first, last = self._session.debugger.remembered
        return (self._session.machine.seconds - first) / (last - first) if last > first else 1

    def toggle_breakpoint(self, line: int) -> None:
        debugger = self._session.debugger
        try:
            (debugger.clear if line in debugger.breakpoints else debugger.break_at)(line)
        except ValueError as error:
            self._session.notes.warn(str(error))

    def variables(self) -> list[Variable]:
        """Each is marked if it changed in the last move, or since the last call while running."""
        machine, watched = self._session.machine, self._session.debugger.watched
        if self._values_at != (moment := machine.history.moment):
            values = dict(machine.variables)
            self._changed = {it for it in self._values if self._values[it] != values[it]}
            self._values, self._values_at = values, moment
        return [
            Variable(name, written_name(name), value, name in self._changed, _span(name) in watched)
            for name, value in self._values.items()
        ]

    def edit(self, name: Name) -> None:
        session = self._session
        is_watched = _span(name) in session.debugger.watched
        buttons = [
            Choice(tr("Set"), partial(self._set, name)),
            Choice(tr("Stop watching"), lambda _: session.debugger.clear(span=_span(name)))
            if is_watched
            else Choice(tr("Watch"), lambda _: session.debugger.watch(name)),
        ]
        text = tr("Type a new value, or watch it to pause whenever it changes.")
        session.ask(
            Question(written_name(name), text, buttons, entry=str(session.machine.variables[name]))
        )

    def about_cell(self, cell: int) -> str:
        display = self._session.machine.look.display
        y, x = divmod(cell, display.width)
        code = self._session.machine.peek(SCREEN + cell)[0]
        return tr(
            "x {x}, y {y}   address #{at:X}   code {code} (#{code:02X})",
            x=x,
            y=y,
            at=SCREEN + cell,
            code=code,
        )

    def who_wrote(self) -> None:
        """Runs back to the statement that last changed the picked cell."""
        if self.cell is not None:
            address, session = SCREEN + self.cell, self._session
            self._move(lambda: session.debugger.last_write(address), is_quiet=True)
            if self.blamed_line:
                self._say(tr("Line {line} wrote this cell.", line=self.blamed_line))
            else:
                self._say(
                    tr("No line of the program has written this cell, as far as is remembered.")
                )

    def stopped(self, stop: Stop) -> None:
        self.blamed_line = stop.line if stop.reason == WATCH else None
        if stop.reason == BREAKPOINT:
            self._say(tr("Paused before line {line}. Ctrl+P goes on.", line=stop.line))
            for text in (
                state_of(self._session.machine, self._session.debugger) if self.tells_state else ()
            ):
                self._say(text)
        elif stop.reason == WATCH:
            self._say(
                tr(
                    "Paused: line {line} changed what is watched. Ctrl+P goes on.",
                    line=stop.line or "-",
                )
            )
        elif stop.reason == START:
            self._say(tr("Nothing earlier is remembered."))

    def _move(self, action: Callable[[], Stop], is_quiet: bool = False) -> None:
        self.variables()
        stop = self._session.travel(action)
        if is_quiet:
            self.blamed_line = stop.line if stop.reason == WATCH else None
        else:
            self.stopped(stop)

    def _say(self, text: str) -> None:
        session, now = self._session, self._session.machine.look.now
        session.notes.tell(
            text,
            while_=lambda: session.pacer.paused and session.machine.look.now == now,
            logged=False,
        )

    def _set(self, name: Name, text: str) -> None:
        codes = to_codes(text).strip()
        digits = codes.removeprefix(b"-")[:32]
        number = SHORT_TABLE.read(digits, 0)
        is_in_range = not digits.isdigit() or int(digits) <= 0xFFFF
        if number.kind == NUMBER and number.end == len(digits) and is_in_range:
            self._session.machine.variables[name] = number.value * (1 if digits == codes else -1)
        else:
            self._session.notes.warn(
                tr("'{text}' is not a number from -32768 to 32767", text=text[:40])
            )


def _span(name: Name) -> tuple[int, int]:
    return address_of(name), address_of(name) + 1
