"""The first pattern of a Life listing, to draw on. Only the listing's hex digits change."""

from functools import lru_cache, partial

from ...files.life_listing import Cells, cells_in, with_cells
from ...files.patterns import built_in_patterns
from ...wording import tr
from ..dialogs.question import Ask, Choice, Question
from ..document import Document

COLUMNS, ROWS = 32, 24
_FEWEST_HEX_MARKS = 48


class LifePanel:
    def __init__(self, document: Document, ask: Ask) -> None:
        self._document = document
        self._ask = ask
        self._is_painting = True  # or else the stroke erases
        self._reached = (0, 0)

    def show(self) -> Cells | None:
        """Return the live cells, or None unless the program is a Life listing."""
        return _cells_of(self._document.image)

    def draw(self, x: int, y: int, is_new_stroke: bool) -> None:
        """Carry a stroke on to that cell. A quick hand leaves no gaps."""
        cells = self.show() or set()
        x, y = min(max(x, 0), COLUMNS - 1), min(max(y, 0), ROWS - 1)
        if is_new_stroke:
            self._is_painting = (x, y) not in cells
            self._reached = x, y
        across, down = self._reached[0] - x, self._reached[1] - y
        steps = max(abs(across), abs(down), 1)
        line = {(x + round(across * n / steps), y + round(down * n / steps)) for n in range(steps)}
        self._reached = x, y
        self.set(cells | line if self._is_painting else cells - line)

    def set(self, cells: Cells, _typed: str = "") -> None:
        if self.show() not in (None, cells):
            self._document.patch(with_cells(self._document.image, cells))

    def choose(self) -> None:
        items = [
            Choice(f"{name}  ({it.width}x{it.height})", partial(self.set, it.centred()))
            for name, it in built_in_patterns().items()
        ]
        self._ask(Question(tr("Patterns"), items=items))


@lru_cache(maxsize=1)
def _cells_of(image: bytes) -> Cells | None:
    return cells_in(image) if image.count(b"#") >= _FEWEST_HEX_MARKS else None
