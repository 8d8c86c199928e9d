"""What a view is to ask the user. It draws the question, and calls the answer's action."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Choice(NamedTuple):
    label: str
    action: Callable[[str], object]  # given what is in the text field, if there is one
    detail: str = ""  # some lines more about an item
    destroys: bool = False


@dataclass(eq=False)
class Question:
    """Every question can also be cancelled."""

    title: str
    text: str = ""
    buttons: list[Choice] = field(default_factory=list)  # Enter in the field presses the first
    items: list[Choice] = field(default_factory=list)  # a list to pick from
    entry: str | None = None  # what a text field starts with
    code: Sequence[Sequence[int]] = ()  # a QR code's dots
    table: Sequence[tuple[str, str]] = ()
    listing: Sequence[str] = ()  # a program's lines, to read
    searches: bool = False  # the text field narrows the list, and Enter picks the first item


Ask = Callable[[Question], None]
