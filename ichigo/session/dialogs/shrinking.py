"""Shows the board's copy of the program and its report, to copy or to save under another name."""

from typing import TYPE_CHECKING

from ...wording import said, tr
from ..written import Written
from .question import Choice, Question
from .saving import Saving

if TYPE_CHECKING:
    from ...tools.shrinking import Shrunk


def report_of(result: "Shrunk") -> str:
    """Return the report on a shrunk program as text, with a capital at the start of each row."""
    lines = (said(it) for it in result.report())
    return "\n".join(it[:1].upper() + it[1:] for it in lines)


def shrink_question(result: "Shrunk", saving: Saving) -> Question:
    """Return the dialog that shows the report, and the board's copy if it fits."""
    text = Written(result.listing.image, result.listing.set_up.without_comments()).text
    question = Question(tr("The board's copy"), report_of(result))
    if result.fits:
        question.listing = text.splitlines()
        question.buttons = [
            Choice(tr("Copy"), lambda _: saving.copy_text(text)),
            Choice(tr("Save a copy"), lambda _: saving.save_beside(text)),
        ]
    return question
