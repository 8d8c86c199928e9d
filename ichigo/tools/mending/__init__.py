"""Says what a bad line was meant to be.

Its words are read first, for what is written in another BASIC's way. Only then are small changes
tried, until the checker accepts one.
"""

import heapq
import re
from collections.abc import Generator, Iterator
from itertools import count
from typing import NamedTuple

from ...basic.lint import check_line, statements_of
from ...basic.program import LONGEST_LINE
from ...board.image import LARGEST_LINE_NUMBER
from ...files.characters import shown
from ...wording import Words, said, tr
from .harm import guesses_at_harm
from .keywords import keyword_guesses
from .lacks import certain_lack, likely_lack
from .marks import mark_guesses
from .trouble import Guess, Setting, Trouble, trouble_in
from .words import runs_words_together

__all__ = ["Fault", "Setting", "fault_in_number", "finding_faults"]

_MOST_TRIES, _MOST_CHANGES = 300, 4
_DEAREST, _DEAREST_OF_SEVERAL = 1.75, 1.3
_CLEAR_LEAD = 0.1  # with less over the next likeliest, nothing is offered
_OTHER_FAULT = 0.3  # such as a jump to a line that is not there
_LETTER_O = re.compile(rb"(O[O0-9]*)(?![A-Z]| *=) *", re.IGNORECASE)
_FULL_STOP = re.compile(rb"([.,)])(?![0-9]) *")
_REST_OF_A_SUM = re.compile(rb"[-+*/%\xd7\xf7] *[0-9(].*")


class Fault(NamedTuple):
    """A mistake in a line: where it is, what to say of it, and any mend."""

    start: int
    end: int
    message: str
    mended: bytes | None = None  # the line's whole text, as it was probably meant
    new_number: int = 0  # if the mend gives the line another

    @property
    def why(self) -> str:
        """The message, less the name of the board's error."""
        return Words(lambda _: said(self.message).partition(": ")[2])

    def meant(self, number: int | None) -> str:
        """Return the mended line as a person would type it, or nothing if there is no mend."""
        number = self.new_number or number
        return (f"{number} " if number else "") + shown(self.mended) if self.mended else ""


def finding_faults(
    text: bytes, setting: Setting, number: int = 0
) -> Generator[None, None, list[Fault]]:
    """Find a line's faults. It yields after each change that it tries, so no frame waits for it."""
    faults = [
        Fault(offset, offset + 1, message)
        for offset, message in check_line(text, setting.firmware, setting.numbers, setting.labels)
    ]
    if not (trouble := trouble_in(text, setting)):
        return faults
    if number and (fault := fault_in_number(number, text, setting)):
        return [fault]
    if runs_words_together(text):
        setting = setting._replace(runs_words_together=True)
    found = yield from _searching(text, setting)
    # Reading stops at the first bad statement, so that is the last fault.
    if found:
        guess, mended = found
        faults[-1] = faults[-1]._replace(mended=mended)
        if guess.why:
            end = max(guess.end, guess.start + 1)
            faults[-1] = Fault(guess.start, end, "Syntax error: " + guess.why, mended)
    elif lack := certain_lack(trouble, setting) or likely_lack(trouble, setting):
        start, end, why = lack
        faults[-1] = Fault(start, end, "Syntax error: " + why)
    return faults


def fault_in_number(number: int, text: bytes, setting: Setting) -> Fault | None:
    """Return the fault of a line whose text starts with what was typed as part of its number."""
    if not (trouble := trouble_in(text, setting)) or trouble.start:
        return None
    if _REST_OF_A_SUM.match(text):
        why = tr(
            "a number at the start makes a line of the program; to work it out, write ?{sum}",
            sum=str(number) + shown(text.rstrip(b"= ")),
        )
        return Fault(0, len(text), "Syntax error: " + why)
    if found := _LETTER_O.match(text):
        typed, meant = f"{number}{found[1].decode()}", found[1].upper().replace(b"O", b"0")
        why = tr("{word} has the letter O in place of the digit 0", word=typed)
        number = int(b"%d%s" % (number, meant))
        is_free = number not in setting.numbers and number <= LARGEST_LINE_NUMBER
    elif found := _FULL_STOP.match(text):
        why, is_free = tr("no {mark} comes after a line's number", mark=found[1].decode()), True
    else:
        return None
    rest = text[found.end() :]
    mended = rest if rest and is_free and not trouble_in(rest, setting) else None
    return Fault(0, found.end(1), "Syntax error: " + why, mended, number)


def _searching(typed: bytes, setting: Setting) -> Generator[None, None, tuple[Guess, bytes] | None]:
    """Try the likeliest first. A change that only gets further along the line may have another."""
    order, seen = count(), {typed}
    waiting: list[tuple[float, int, bytes, int, tuple[Guess, ...]]] = [(0, -1, typed, -1, ())]
    mended: dict[object, tuple[float, Guess, bytes]] = {}
    for _ in range(_MOST_TRIES):
        best = min((it[0] for it in mended.values()), default=float("inf"))
        if not waiting or waiting[0][0] > best + _CLEAR_LEAD:
            break
        cost, _, text, reached, guesses = heapq.heappop(waiting)
        if not (trouble := trouble_in(text, setting)):
            others = check_line(text, setting.firmware, setting.numbers, setting.labels)
            cost += _OTHER_FAULT * len([*others])
            mended.setdefault(_meaning(text, setting), (cost, guesses[0], text))
        elif trouble.at > reached and _may_go_on(guesses) and not certain_lack(trouble, setting):
            for guess in sorted(_guesses_for(trouble, setting, bool(guesses))):
                new = guess.applied_to(text)
                if new not in seen and len(new) <= LONGEST_LINE:
                    seen.add(new)
                    passed = max(trouble.at, guess.end) + len(new) - len(text)
                    entry = cost + guess.cost, next(order), new, passed, (*guesses, guess)
                    heapq.heappush(waiting, entry)
        yield
    ranked = sorted(mended.values())
    if not ranked or (ranked[1:] and ranked[1][0] < ranked[0][0] + _CLEAR_LEAD):
        return None
    _, guess, text = ranked[0]
    # It is ruled out only now, or a less likely mend would be offered in its place.
    is_harmful = guesses_at_harm(typed, text, setting.table, setting.labels)
    return None if is_harmful else (guess, text)


def _may_go_on(guesses: tuple[Guess, ...]) -> bool:
    return len(guesses) < _MOST_CHANGES and all(it.cost <= _DEAREST_OF_SEVERAL for it in guesses)


def _guesses_for(trouble: Trouble, setting: Setting, is_further: bool) -> Iterator[Guess]:
    dearest = _DEAREST_OF_SEVERAL if is_further else _DEAREST
    for guess in (*keyword_guesses(trouble, setting.table), *mark_guesses(trouble, setting)):
        is_whole = setting.runs_words_together or not guess.cuts_a_word(trouble.text)
        if guess.cost <= dearest and is_whole:
            yield guess


def _meaning(text: bytes, setting: Setting) -> object:
    """Return a value that is the same for two spellings of one line, as with LC and LOCATE."""
    statements = statements_of(text, setting.table, setting.labels)
    return tuple((it.name, repr(it.arguments)) for _, it in statements)
