"""What a view is to ask the user. It draws the question, and calls the answer's action."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Choice(NamedTuple):
    """A button or a list item of a question, and what picking it does."""

    label: str
    action: Callable[[str], object]  # given what is in the text field, if there is one
    detail: str = ""  # some lines more about an item
    destroys: bool = False
    names: tuple[str, ...] = ()  # a search for one of these puts the item first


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

    def found(self, typed: str) -> list[Choice]:
        """Return the items that suit a search, the best first. dialog.js does the same."""
        sought = unicodedata.normalize("NFKC", typed).strip().upper()
        tests: list[Callable[[Choice], bool]] = [
            lambda it: not sought or sought in it.names,
            lambda it: any(_is_use_of(name, sought) for name in it.names),
            lambda it: any(name.startswith(sought) for name in it.names),
            lambda it: sought in it.label.upper(),
            lambda it: sought in it.detail.upper(),
        ]
        return [*dict.fromkeys(it for test in tests for it in self.items if test(it))]


def _is_use_of(name: str, sought: str) -> bool:
    """Return whether it is the name with its arguments, as RND(10) is."""
    return sought.startswith(name) and not sought[len(name) :][:1].isalpha()


Ask = Callable[[Question], None]
