"""Shrinks the program, or a file that is too large, and shows the result before it is taken."""

from collections.abc import Callable

from ...files.listing import Listing
from ...tools.debug.rewind import Job
from ...tools.debug.strides import Timer
from ...tools.shrinking import shrinking
from ...wording import said, tr
from ..document import Document
from ..runner import Runner
from .question import Ask, Choice, Question

_SLICE_SECONDS = 0.008


class Shrinking:
    def __init__(self, runner: Runner, document: Document, timer: Timer, ask: Ask) -> None:
        self._runner = runner
        self._document = document
        self._timer = timer
        self._ask = ask

    def shrink_program(self) -> None:
        before = self._document.image

        def take(listing: Listing) -> None:
            if self._document.image != before:  # it has been edited behind the question
                self.shrink_program()
                return
            self._runner.debugger.clear()  # its line numbers are gone
            self._document.rewrite(listing)

        self.begin(Listing(before), take)

    def begin(self, listing: Listing, take: Callable[[Listing], None]) -> None:
        job = self._working(listing, take, self._runner.pacer.paused)
        self._runner.begin_work(job, tr("Shrinking, and checking the result…"))

    def _working(
        self, listing: Listing, take: Callable[[Listing], None], was_paused: bool
    ) -> Job[None]:
        job = shrinking(listing, self._runner.machine.spare_board())
        try:
            while True:
                deadline = self._timer() + _SLICE_SECONDS
                next(job)
                while self._timer() < deadline:
                    next(job)
                yield None
        except StopIteration as end:
            result = end.value
        self._runner.pacer.paused = was_paused
        is_of_use = result.fits and result.listing.size < result.before
        buttons = [Choice(tr("Shrink it"), lambda _: take(result.listing))] if is_of_use else []
        lines = (said(it) for it in result.report())
        self._ask(
            Question(tr("Shrink"), "\n".join(it[:1].upper() + it[1:] for it in lines), buttons)
        )
