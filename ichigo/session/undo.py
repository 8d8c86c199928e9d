"""Undo and redo, for every change that a person makes to the program, wherever it is made."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..machine import Happening
from .document import Document, Record
from .runner import Runner
from .written import Written

_MOST_STEPS = 200


class Version(NamedTuple):
    """The program as it was at one step, with the record that it belonged to."""

    record: Record
    written: Written
    reloads: int


class Undo:
    """Notices each edit of the program, and keeps the versions before and after this one."""

    def __init__(self, runner: Runner, document: Document) -> None:
        self._runner = runner
        self._document = document
        self.past: deque[Version] = deque(maxlen=_MOST_STEPS)
        self.future: deque[Version] = deque()
        self._is_counting = True
        self._look()
        runner.listen(self._follow)

    def keep_up(self) -> None:
        """Make a step of any edit since the last call. What a program does to itself is none."""
        before, edits = self._present, self._edits
        self._look()
        is_edited = self._present.record is before.record and self._edits != edits
        if is_edited and self._present.written != before.written:
            self._add(before)
            self._document.tell_of_lost_data(before.written)

    @contextmanager
    def joined(self) -> Iterator[None]:
        """Make what is done inside a part of the last step, as the rest of a stroke is."""
        self.keep_up()
        self._is_counting = False
        try:
            yield
        finally:
            self._is_counting = True
            self._look()

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: deque[Version], target: deque[Version]) -> None:
        with self.joined():
            if source:
                target.append(self._present)
                self._document.bring_back(*source.pop())

    def _look(self) -> None:
        record = self._document.record
        self._present = Version(record, self._document.written, record.reloads)
        self._edits = self._runner.machine.look.provenance.edits

    def _add(self, version: Version) -> None:
        if self._is_counting:
            self.past.append(version)
            self.future.clear()

    def _follow(self, happening: Happening) -> None:
        self.keep_up()
        is_lost = happening is Happening.ABOUT_TO_CHAIN and self._edits
        if (happening is Happening.ABOUT_TO_GO or is_lost) and not self._present.written.is_empty:
            self._add(self._present)
