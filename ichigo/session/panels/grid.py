"""A grid of cells to draw on. Life's pattern and a glyph are each one."""

from contextlib import nullcontext

from ...files.life_listing import Cells
from ..undo import Undo


class Grid:
    """Turns strokes into changes of cells. A subclass says where the cells are kept."""

    columns: int
    rows: int

    def __init__(self, undo: Undo) -> None:
        self._undo = undo
        self._is_painting = True  # or else the stroke erases
        self._reached = (0, 0)

    def cells(self) -> Cells:
        """Return the x and y of each cell that is filled."""
        raise NotImplementedError

    def set(self, cells: Cells, _typed: str = "") -> None:
        """Fill those cells, and empty all others."""
        raise NotImplementedError

    def draw(self, x: int, y: int, is_new_stroke: bool) -> None:
        """Carry a stroke on to that cell. A quick hand leaves no gaps."""
        cells = self.cells()
        x, y = min(max(x, 0), self.columns - 1), min(max(y, 0), self.rows - 1)
        if is_new_stroke:
            self._is_painting = (x, y) not in cells
            self._reached = x, y
        across, down = self._reached[0] - x, self._reached[1] - y
        steps = max(abs(across), abs(down), 1)
        line = {(x + round(across * n / steps), y + round(down * n / steps)) for n in range(steps)}
        self._reached = x, y
        if (drawn := cells | line if self._is_painting else cells - line) != cells:
            with nullcontext() if is_new_stroke else self._undo.joined():
                self.set(drawn)
