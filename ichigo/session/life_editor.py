"""Changes the pattern of a Life listing, and nothing but its hex digits."""

from functools import partial
from typing import TYPE_CHECKING

from ..board.memory import PROGRAM
from ..files.life_listing import Cells, cells_in, with_cells
from ..files.patterns import built_in_patterns
from ..wording import tr
from .questions import Choice, Question

if TYPE_CHECKING:
    from .session import Session

_FEWEST_HEX_MARKS = 48


class LifeEditor:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._image = b""
        self._cells: Cells | None = None

    @property
    def cells(self) -> Cells | None:
        """None unless the program is a Life listing."""
        if (image := self._session.machine.look.program.image) != self._image:
            self._image = image
            self._cells = cells_in(image) if image.count(b"#") >= _FEWEST_HEX_MARKS else None
        return self._cells

    def paint(self, places: Cells, alive: bool) -> None:
        cells = self.cells or set()
        self.set(cells | places if alive else cells - places)

    def set(self, cells: Cells, _typed: str = "") -> None:
        if self.cells not in (None, cells):
            self._session.machine.poke(PROGRAM, with_cells(self._image, cells))
            self._session.unsaved.mark_edited()

    def choose(self) -> None:
        items = [
            Choice(
                f"{name}  ({pattern.width}x{pattern.height})", partial(self.set, pattern.centred())
            )
            for name, pattern in built_in_patterns().items()
        ]
        self._session.ask(Question(tr("Patterns"), items=items))
