"""A view of the variables and the array, for Python."""

from collections.abc import Callable, Iterator, Mapping
from string import ascii_uppercase

from ..board.memory import ARRAY, ARRAY_LENGTH, Memory

Name = str | int

_CELLS: dict[Name, int] = {
    **{letter: cell for cell, letter in enumerate(ascii_uppercase, ARRAY_LENGTH)},
    **{cell: cell for cell in range(ARRAY_LENGTH)},
}


def address_of(name: Name) -> int:
    return ARRAY + 2 * _CELLS[name]


def written_name(name: Name) -> str:
    return name if isinstance(name, str) else f"[{name}]"


def name_at(address: int) -> str:
    """Return the written name of the variable there, or else the address in hex."""
    return next((written_name(it) for it in _CELLS if address_of(it) == address), f"#{address:X}")


class Variables(Mapping[Name, int]):
    """The keys are "A" to "Z", and 0 to 101 for the array."""

    def __init__(self, memory: Memory, poke: Callable[[int, bytes], None]) -> None:
        self._words, self._poke = memory.words, poke

    def __getitem__(self, name: Name) -> int:
        return self._words[_CELLS[name]]

    def __setitem__(self, name: Name, value: int) -> None:
        self._poke(address_of(name), (value & 0xFFFF).to_bytes(2, "little"))

    def __iter__(self) -> Iterator[str | int]:
        return iter(_CELLS)

    def __len__(self) -> int:
        return len(_CELLS)

    def __repr__(self) -> str:
        return f"Variables({ {name: value for name, value in self.items() if value} })"
