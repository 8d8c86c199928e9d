"""What machine code sees, whatever runs it: a copy of the machine's memory, a stack and flash."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from ...board import Board
from ...board.memory import END, PCG
from ...board.processor import DIVIDE, RETURN, ProcessorFault
from ...wording import tr

PAGE = 0x1000
RAM_SIZE = 2 * PAGE
STACK = 0x2000_4000

# Flash holds the table of routines. Each entry points to a breakpoint of its own, so that a call
# stops the processor and tells us which routine was meant.
_DOORS, _DOORS_END = 0x200, 0x400

_SHORTEST_BURST, _LONGEST_BURST = 500, 100_000


class Chip(NamedTuple):
    ram: int
    breakpoint: bytes
    call_bit: int = 0  # set in the address of code


class Registers(NamedTuple):
    """The engine's numbers for them."""

    arguments: tuple[int, ...]
    stack_pointer: int
    link: int
    counter: int


class Core(ABC):
    def __init__(
        self, board: Board, chip: Chip, registers: Registers, table: Mapping[int, int]
    ) -> None:
        """`table` gives the routine for each place in flash."""
        self._board, self._memory = board, board.memory
        self._chip, self._registers = chip, registers
        for routine in (RETURN, DIVIDE, *table.values()):
            self._store(_DOORS + routine, chip.breakpoint)
        for place, routine in table.items():
            self._store(place, (_DOORS + routine | chip.call_bit).to_bytes(2, "little"))
        self._shown = b""
        self._lacking: int | None = None
        self._has_read_flash = False
        self._unbroken = self._resume_at = 0

    @abstractmethod
    def _reset(self) -> None: ...

    @abstractmethod
    def _get(self, register: int) -> int: ...

    @abstractmethod
    def _set(self, register: int, value: int) -> None: ...

    @abstractmethod
    def _fetch(self, address: int, count: int) -> bytes: ...

    @abstractmethod
    def _store(self, address: int, content: bytes) -> None: ...

    @abstractmethod
    def _execute(self, most: int) -> tuple[int, bool]:
        """From `_resume_at`: how many instructions, and whether a breakpoint or fault came."""

    def call(self, address: int, argument: int) -> None:
        chip = self._chip
        self._reset()
        self._store(STACK, bytes(PAGE))
        self._set(self._registers.stack_pointer, STACK + PAGE)
        self._set(self._registers.link, _DOORS + RETURN | chip.call_bit)
        self._set_arguments(argument, chip.ram, chip.ram, _DOORS + DIVIDE | chip.call_bit)
        self._resume_at, self._unbroken, self._shown = chip.ram + address, 0, b""
        self._lacking, self._has_read_flash = None, False

    def arguments(self) -> list[int]:
        return list(map(self._get, self._registers.arguments))

    def return_with(self, *results: int) -> None:
        self._set_arguments(*results)
        self._resume_at, self._unbroken = self._get(self._registers.link), 0

    def run(self) -> tuple[int, int | None]:
        self._copy_in()
        length = max(_SHORTEST_BURST, min(self._unbroken // 8, _LONGEST_BURST))
        try:
            done, trapped = self._execute(length)
        finally:
            self._copy_out()
        self._unbroken += done
        self._resume_at = self._get(self._registers.counter)
        if trapped and (self._lacking is not None or not _DOORS <= self._resume_at < _DOORS_END):
            raise ProcessorFault(self._lacking)
        return max(done, 1), self._resume_at - _DOORS if trapped else None

    def read(self, address: int, count: int) -> bytes:
        self._check_span(address, count, (0, PAGE), (self._chip.ram, RAM_SIZE), (STACK, PAGE))
        return self._fetch(address, count)

    def write(self, address: int, content: bytes) -> None:
        self._check_span(address, len(content), (self._chip.ram, RAM_SIZE), (STACK, PAGE))
        self._store(address, content)
        self._copy_out()

    @staticmethod
    def _check_span(address: int, count: int, *regions: tuple[int, int]) -> None:
        end = next((start + size for start, size in regions if 0 <= address - start < size), 0)
        if address + count > end:
            raise ProcessorFault(max(address, end))

    def _missed(self, address: int) -> None:
        self._lacking = address

    def _read_flash(self, address: int) -> None:
        if not self._has_read_flash:
            self._has_read_flash = True
            self._board.note(
                tr("USR: the code read flash at #{at:X}, which is not emulated", at=address)
            )

    def _set_arguments(self, *values: int) -> None:
        for register, value in zip(self._registers.arguments, values, strict=False):
            self._set(register, value & 0xFFFFFFFF)

    def _copy_in(self) -> None:
        if (ram := bytes(self._memory.data[:RAM_SIZE])) != self._shown:
            self._store(self._chip.ram, ram)

    def _copy_out(self) -> None:
        self._shown = self._fetch(self._chip.ram, RAM_SIZE)
        self._memory.write(PCG, self._shown[PCG:END])
