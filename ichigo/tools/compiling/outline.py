"""Finds a program's statements, and the ways that lead from one to the next."""

from collections.abc import Iterator
from functools import cached_property

from ...basic.program import Program
from ...basic.reader import table_of
from ...basic.site import Site, site_at
from ...basic.syntax import LABEL, Number
from ...board import Board
from ...board.image import Line

THE_END = 0  # stands for the address of the statement after the last
JUMPS = ("GOTO", "GOSUB")
_IDLE = ("ELSE", "REM", LABEL)
_NEVER_GO_ON = ("GOTO", "CONT", "RETURN", "END", "RUN")


class Outline:
    """Finds a program's statements by address, and says which may run after which."""

    def __init__(self, image: bytes, board: Board) -> None:
        self._program = Program(board.spare().memory, board.capacity)
        self._program.replace(image)
        self._table = table_of(board.firmware)
        self.lines = self._program.lines
        self._sites: dict[int, Site] = {}

    def statement_from(self, address: int) -> int:
        """Return the address of the first statement that does something, from there on."""
        while address not in self._sites:
            if not (site := site_at(self._program, self._table, address)):
                return THE_END
            if site.statement.name not in _IDLE:
                return self._sites.setdefault(site.address, site).address
            address = site.next
        return address

    def site(self, address: int) -> Site:
        """Return the statement at an address that this outline has already given out."""
        return self._sites[address]

    def line_of(self, address: int) -> Line:
        line = self._program.line_at(address)
        assert line
        return line

    def text_of(self, address: int) -> bytes:
        """Return the text of just the statement at that address."""
        return self._program.text_at(address)[: self.site(address).statement.length]

    def first_statement_of(self, line: Line) -> int:
        """Return the statement that runs first from that line, which may be a later line's."""
        return self.statement_from(line.start)

    def after(self, address: int) -> int:
        """Return the address of the next statement in the text that does something, or THE_END."""
        return self.statement_from(self.site(address).next)

    def otherwise(self, address: int) -> int:
        """Return where an IF goes when it is false."""
        return self.statement_from(self.site(address).otherwise)

    def target(self, address: int) -> int | None:
        """Return where a GOTO, GOSUB or CONT leads, if that is fixed and the line is there."""
        statement = self.site(address).statement
        if statement.name not in (*JUMPS, "CONT") or statement.is_bad:
            return None
        if statement.name == "CONT":
            return self.first_statement_of(self.line_of(address))
        number = statement.arguments[0]
        found = self._program.find(number.value) if isinstance(number, Number) else None
        return self.statement_from(found[0]) if found else None

    def is_computed_jump(self, address: int) -> bool:
        statement = self.site(address).statement
        return statement.name in JUMPS and not isinstance(statement.arguments[0], Number)

    def onward(self, address: int) -> Iterator[int]:
        """Yield the statements that may follow one without a jump, or after its GOSUB's return."""
        statement = self.site(address).statement
        if statement.name not in _NEVER_GO_ON and not statement.is_bad:
            yield self.after(address)
        if statement.name == "IF" and not statement.is_bad:
            yield self.otherwise(address)

    def reachable(self, *starts: int) -> set[int]:
        """Return all that may run from those statements on, by fixed jumps or by none."""
        found, waiting = set(), list(starts)
        while waiting:
            if (address := waiting.pop()) != THE_END and address not in found:
                found.add(address)
                waiting += [*self.onward(address), self.target(address) or THE_END]
        return found

    @cached_property
    def addresses(self) -> list[int]:
        """Return the address of every statement that can run, in order."""
        return sorted(self.reachable(*map(self.first_statement_of, self.lines)))
