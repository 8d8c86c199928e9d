"""Help: how to mend a line, and every keyword with an example to try."""

from functools import partial

from ...basic.keywords import Does, keywords_that
from ...files.characters import to_codes
from ...files.transcript import Transcript
from ...machine import Machine
from ...wording import tr
from ...wording.keywords import Keyword, keywords
from ..notes import Notes
from ..runner import Runner
from .question import Choice, Question

_FIRST_LESSON = (
    *("LED", "WAIT", "PRINT", "BEEP", "RUN", "LIST"),
    *("GOTO", "CLS", "IF", "FOR", "RND", "SAVE"),
)
# An example with one of these could cost the program, a slot or the screen.
_RISKY = keywords_that(Does.ERASE | Does.UNSETTLE)


def help_question(runner: Runner, notes: Notes, has_touch: bool, keys: Choice) -> Question:
    """Return the Help dialog, in which keywords can be searched for and tried."""
    text = tr(
        "To mend a line, click it in the program. Or, on the black screen, type LIST, move to the "
        "line with the arrow keys, change it and press Enter. Click a keyword to try its example."
    )
    if has_touch:
        text = tr(
            "To mend a line, tap it in the program. Or, on the black screen, tap LIST, move to the "
            "line with the arrows, change it and tap Enter. Tap a keyword to try its example."
        )
    items = [
        Choice(
            it.syntax,
            partial(_try, it, runner, notes),
            "\n".join([it.meaning, *it.example]),
            names=it.names,
            words=it.everyday_words,
        )
        for it in sorted(keywords(), key=_place_in_list)
    ]
    return Question(tr("Help"), text, [keys], items, entry="", searches=True)


def _place_in_list(keyword: Keyword) -> tuple[int, bool, str]:
    """Put a first lesson's words first, then the other words by the alphabet, and then signs."""
    places = (at for at, word in enumerate(_FIRST_LESSON) if word in keyword.names)
    return next(places, len(_FIRST_LESSON)), not keyword.form[0].isalpha(), keyword.form.upper()


def _try(keyword: Keyword, runner: Runner, notes: Notes, _typed: str) -> None:
    typed, about = "\n".join(keyword.example), keyword.syntax + ": " + keyword.meaning
    is_risky = typed[0].isdigit() or keyword.firmware or any(it in typed for it in _RISKY)
    if not is_risky:
        runner.enter(to_codes(typed))
        notes.tell(about, logged=False)
        return
    spare = Machine(keyword.firmware or runner.machine.look.firmware.name)
    spare.read_serial()
    spare.type(typed + "\n")
    spare.run(1)
    text = tr(
        " On a spare machine, so that yours stays as it is, {typed} gives {printed}",
        typed=" ↵ ".join(keyword.example),
        printed=" ↵ ".join(Transcript().text(spare.read_serial()).splitlines()),
    )
    notes.tell(about + text, logged=False)
