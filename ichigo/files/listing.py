"""A program as the loader has read it, with all that came with it."""

from dataclasses import dataclass, field

from ..board.image import lines_of, used_size
from ..wording import said
from .reading import ListingError
from .remarks import Remark
from .rows import Row


@dataclass
class Listing:
    image: bytes  # longer than 1024 bytes only in a `TooLarge`
    remarks: list[Remark] = field(default_factory=list)
    slots: dict[int, bytes] = field(default_factory=dict)  # to fill for this run only
    pokes: dict[int, int] = field(default_factory=dict)  # into PCG, variables and the screen
    rows: dict[int, Row] = field(default_factory=dict)  # where each line stood in the file
    from_slot: int | None = None
    may_be_shift_jis: bool = False
    parts: list[str] = field(default_factory=list)  # the first line of each, if there are several

    @property
    def size(self) -> int:
        return used_size(lines_of(self.image))

    @property
    def notes(self) -> list[str]:
        return [said(remark.text) for remark in self.remarks]


class TooLarge(ListingError):
    """The program does not fit, but the whole of it has been read and can be shrunk."""

    def __init__(self, message: str, listing: Listing) -> None:
        super().__init__(message)
        self.listing = listing
