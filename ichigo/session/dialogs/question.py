"""What a view is to ask the user. It draws the question, and calls the answer's action."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...wording import tr

_AS_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


class Choice(NamedTuple):
    """A button or a list item of a question, and what picking it does."""

    label: str
    action: Callable[[str], object]  # given what is in the text field, if there is one
    detail: str = ""  # some lines more about an item
    destroys: bool = False
    names: tuple[str, ...] = ()  # a search for one of these puts the item first
    words: tuple[str, ...] = ()  # and for one of these, next


@dataclass(eq=False)
class Question:
    """A dialog for a view to draw. Every one can also be cancelled."""

    title: str
    text: str = ""
    buttons: list[Choice] = field(default_factory=list)  # Enter in the field presses the first
    items: list[Choice] = field(default_factory=list)  # a list to pick from
    entry: str | None = None  # what a text field starts with
    code: Sequence[Sequence[int]] = ()  # a QR code's dots
    table: Sequence[tuple[str, str]] = ()
    listing: Sequence[str] = ()  # a program's lines, to read
    searches: bool = False  # the text field narrows the list, and Enter picks the first item
    informs: bool = False  # it awaits no answer, though it may offer some

    @property
    def closing(self) -> str:
        """The words of the button that leaves it."""
        asks = (self.buttons or self.items) and not (self.searches or self.informs)
        return tr("Cancel") if asks else tr("Close")

    def found(self, typed: str) -> list[Choice]:
        """Return the items that suit a search, the best first."""
        sought = _folded(typed.strip())
        tests: list[Callable[[Choice], bool]] = [
            lambda it: not sought or sought in it.names,
            lambda it: any(_is_use_of(name, sought) for name in it.names),
            lambda it: sought in map(_folded, it.words),
            lambda it: any(name.startswith(sought) for name in it.names),
            lambda it: any(_is_near(_folded(word), sought) for word in it.words),
            lambda it: sought in _folded(it.label),
            lambda it: sought in _folded(it.detail),
            lambda it: not set(sought.split()).isdisjoint(map(_folded, it.words)),
        ]
        return [*dict.fromkeys(it for test in tests for it in self.items if test(it))]


def _folded(text: str) -> str:
    """Return the text in capitals and katakana, of the usual width."""
    return unicodedata.normalize("NFKC", text).upper().translate(_AS_KATAKANA)


def _is_near(word: str, sought: str) -> bool:
    """Say whether one begins the other, as with "rand" or "sounds", or 音を出す for 音."""
    return word.startswith(sought) or sought.startswith(word)


def _is_use_of(name: str, sought: str) -> bool:
    """Return whether it is the name with its arguments, as RND(10) is."""
    return sought.startswith(name) and not sought[len(name) :][:1].isalpha()


Ask = Callable[[Question], None]
