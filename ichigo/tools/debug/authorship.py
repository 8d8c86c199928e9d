"""Finds out who put a character on the screen, following it back through any scrolling."""

from typing import NamedTuple

from ...basic.probe import Focus, Probe
from ...basic.scheduler import Governor
from ...basic.site import Site
from ...board.memory import PROGRAM, SCREEN, is_direct
from ...board.screen import Writer
from ...machine import Machine
from ...machine.record import Moment
from .rewind import Job, searching_back


class Authorship(NamedTuple):
    """Who put a character on the screen, and when."""

    author: int | Writer | None  # a line, or 0 for a direct command; None if it scrolled in empty
    cell: int  # where the character was just then
    time: int
    address: int  # of the statement, if one wrote it


class _Stroke(NamedTuple):
    author: int | Writer
    time: int
    address: int
    before: bytes
    after: bytes
    width: int
    scrolled: tuple[int, int]  # left and up

    def source_of(self, cell: int) -> int | None:
        """Return where that cell was before the change, or None if it was off the screen."""
        y, x = divmod(cell, self.width)
        x += self.scrolled[0]
        source = (y + self.scrolled[1]) * self.width + x
        return source if 0 <= x < self.width and 0 <= source < len(self.before) else None


class _Strokes(Probe):
    """Notes each change to the screen, and whose it was."""

    focus = Focus(memory=((SCREEN, PROGRAM - 1),))

    def __init__(self, machine: Machine) -> None:
        self._look = machine.look
        self._cells = self._look.display.cells
        self._scrolled = self._look.scrolled
        self._line = self._look.line_number_at(self._look.next_statement)
        self._address = self._look.next_statement or 0
        self._writer: Writer | None = None
        self.found: list[_Stroke] = []
        machine.listen_to_writers(self.hand_to)

    def before(self, site: Site) -> bool:
        self.hand_to(None)
        self._address = site.address
        self._line = 0 if is_direct(site.address) else self._look.line_number_at(site.address)
        return False

    def after(self, site: Site, next_address: int) -> bool:
        return self.failed()

    def failed(self) -> bool:
        self.hand_to(None)
        self._line = None
        return False

    def hand_to(self, writer: Writer | None) -> None:
        look = self._look
        (cells, width), scrolled = look.display[:2], look.scrolled
        if cells != self._cells or scrolled != self._scrolled:
            author = self._writer or (Writer.MACHINE if self._line is None else self._line)
            moved = scrolled[0] - self._scrolled[0], scrolled[1] - self._scrolled[1]
            stroke = _Stroke(
                author, look.processor_time, self._address, self._cells, cells, width, moved
            )
            self.found.append(stroke)
        self._cells = cells
        self._scrolled = scrolled
        self._writer = writer


def finding_author(
    machine: Machine, here: Moment, cell: int, governor: Governor
) -> Job[Authorship | None]:
    """Find who wrote the character in that cell, or None if that is not remembered.

    It searches back a keyframe at a time, and leaves the machine somewhere on the way.
    """
    for strokes in searching_back(machine, here, lambda: _Strokes(machine), governor):
        if not isinstance(strokes, _Strokes):
            yield strokes
            continue
        strokes.hand_to(None)
        for stroke in reversed(strokes.found):
            source, code = stroke.source_of(cell), stroke.after[cell]
            if source is None:
                return Authorship(
                    stroke.author if code else None, cell, stroke.time, stroke.address
                )
            if stroke.before[source] != code or len(stroke.before) != len(stroke.after):
                return Authorship(stroke.author, cell, stroke.time, stroke.address)
            cell = source
    return None
