"""The notes, in the order in which every view shows them."""

from typing import NamedTuple, get_args

from ...wording import said
from ..notes import Level, Notes
from ..runner import Runner


class NoteRow(NamedTuple):
    level: Level
    text: str
    has_button: bool = False


class CurrentNotes(NamedTuple):
    """The notes to show now, and the action that answers one of them."""

    rows: list[NoteRow]
    action: str  # the name of one for a button beside them


def current_notes(notes: Notes, runner: Runner) -> CurrentNotes:
    """Return the notes to show: a job's progress first, and then the gravest and newest."""
    found = sorted(notes.current(), key=lambda it: get_args(Level).index(it.level))[::-1]
    answered = None if runner.work else next((it for it in found if it.action), None)
    rows = [NoteRow(it.level, it.text, it is answered) for it in found]
    if work := runner.work:
        progress = "" if work.done is None else f" {work.done:.0%}"
        row = NoteRow("information", said(work.words + progress), has_button=True)
        return CurrentNotes([row, *rows], "cancel")
    return CurrentNotes(rows, answered.action if answered else "")


def all_notes(notes: Notes) -> list[NoteRow]:
    """Return every note that is kept, the newest first."""
    return [NoteRow(it.level, it.text) for it in reversed(notes.all)]
