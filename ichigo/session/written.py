"""A program as a person has written it: its lines, and the set-up lines round them."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ..board.image import is_large
from ..files.listing import Listing, SetUp
from ..files.loader import read_listing
from ..files.reading import ListingError, Source
from ..files.tidying import tidied
from ..files.writing import as_text, with_set_up
from ..machine import Machine


class Written(NamedTuple):
    """A program's bytes, with the set-up lines that belong to it."""

    image: bytes
    set_up: SetUp = SetUp()

    @property
    def is_empty(self) -> bool:
        return not (any(self.image) or self.set_up.rows)

    @property
    def is_more_than_a_slot(self) -> bool:
        """Whether a slot would lose some of it, since it is large or has set-up lines."""
        return is_large(self.image) or bool(self.set_up.rows)

    @property
    def needs_copy(self) -> bool:
        return Listing(self.image, set_up=self.set_up).needs_copy

    @property
    def digest(self) -> int:
        """A number that tells it from any other. Without set-up lines, it is its image's."""
        return hash(self if self.set_up.rows else self.image)

    @property
    def text(self) -> str:
        """The text of the file that Save writes."""
        return with_set_up(_text_of(self.image), self.set_up)

    @property
    def source(self) -> bytes:
        """What must be kept beside its slot, which is nothing if a slot holds it all."""
        return self.text.encode() if self.is_more_than_a_slot else b""

    def listing(self, machine: Machine) -> Listing:
        """Return it with all that its set-up lines put in a machine that has just been started."""
        pokes = pokes_of(self.set_up, lambda it: read_listing(it, machine.spare_board()))
        return Listing(self.image, pokes=pokes, set_up=self.set_up)


def pokes_of(set_up: SetUp, read: Callable[[Source], Listing]) -> dict[int, int]:
    """Return what those lines would change in the memory of the machine that reads them."""
    if set_up.rows:
        with suppress(ListingError):
            return read(Source("", with_set_up("1 '\n", set_up))).pokes
    return {}


@lru_cache(maxsize=4)
def _text_of(image: bytes) -> str:
    return as_text(tidied(image))
