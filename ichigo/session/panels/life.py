"""The first pattern of a Life listing, to draw on. Only the listing's hex digits change."""

from functools import lru_cache, partial

from ...files.life_listing import Cells, cells_in, with_cells
from ...files.patterns import built_in_patterns
from ...wording import tr
from ..dialogs.question import Ask, Choice, Question
from ..document import Document
from ..undo import Undo
from .grid import Grid

_FEWEST_HEX_MARKS = 48


class LifePanel(Grid):
    """The Life tab, whose grid edits the pattern in the listing."""

    columns, rows = 32, 24

    def __init__(self, document: Document, undo: Undo, ask: Ask) -> None:
        super().__init__(undo)
        self._document = document
        self._ask = ask

    @property
    def is_there(self) -> bool:
        """Whether the program is a Life listing with a pattern to edit."""
        return _cells_of(self._document.image) is not None

    def cells(self) -> Cells:
        return _cells_of(self._document.image) or set()

    def set(self, cells: Cells, _typed: str = "") -> None:
        if self.is_there and cells != self.cells():
            self._document.revise(with_cells(self._document.image, cells))

    def choose(self) -> None:
        """Offer the well-known patterns."""
        items = [
            Choice(f"{name}  ({it.width}x{it.height})", partial(self.set, it.centred()))
            for name, it in built_in_patterns().items()
        ]
        self._ask(Question(tr("Patterns"), items=items))


@lru_cache(maxsize=1)
def _cells_of(image: bytes) -> Cells | None:
    return cells_in(image) if image.count(b"#") >= _FEWEST_HEX_MARKS else None
