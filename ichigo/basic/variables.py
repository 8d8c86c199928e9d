"""A view of the variables and the array, for Python."""

from collections.abc import Iterator, Mapping
from string import ascii_uppercase

from ..board.memory import ARRAY_LENGTH, Memory, wrap

_CELLS: dict[str | int, int] = {
    **{letter: cell for cell, letter in enumerate(ascii_uppercase, ARRAY_LENGTH)},
    **{cell: cell for cell in range(ARRAY_LENGTH)},
}


class Variables(Mapping[str | int, int]):
    """The keys are "A" to "Z", and 0 to 101 for the array."""

    def __init__(self, memory: Memory) -> None:
        self._words = memory.words

    def __getitem__(self, name: str | int) -> int:
        return self._words[_CELLS[name]]

    def __setitem__(self, name: str | int, value: int) -> None:
        self._words[_CELLS[name]] = wrap(value)

    def __iter__(self) -> Iterator[str | int]:
        return iter(_CELLS)

    def __len__(self) -> int:
        return len(_CELLS)

    def __repr__(self) -> str:
        return f"Variables({ {name: value for name, value in self.items() if value} })"
