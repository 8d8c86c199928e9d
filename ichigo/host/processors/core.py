"""What machine code sees, whatever runs it: a copy of the machine's memory, a stack and flash."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ...board import Board
from ...board.memory import END, PCG, PROGRAM
from ...board.processor import DIVIDE, RETURN, ProcessorFault
from ...wording import tr

PAGE = 0x1000
RAM_SIZE = 2 * PAGE
STACK = 0x2000_4000

# Flash holds the table of routines. Each entry points to a breakpoint of its own, so that a call
# stops the processor and tells us which routine was meant.
DOORS = range(0x200, 0x400)

_SHORTEST_BURST, _LONGEST_BURST = 500, 100_000
_UNTOUCHED = b"\xa5"  # fills the part of the stack that a board has no room for


class Chip(NamedTuple):
    ram: int
    glyphs: int
    breakpoint: bytes
    call_bit: int = 0  # set in the address of code
    stack_room: int = PAGE
    # Given two bytes of code, it names the instruction if an engine may run it and the chip cannot.
    lacked: Callable[[bytes], str] = lambda _: ""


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
            self._store(DOORS.start + routine, chip.breakpoint)
        for place, routine in table.items():
            self._store(place, (DOORS.start + routine | chip.call_bit).to_bytes(2, "little"))
        self._watched = [range(min(table)), range(max(table) + 2, PAGE)]  # a read gets a note
        if chip.glyphs != chip.ram:
            self._store(chip.glyphs, board.memory.font)
            self._watched.append(range(chip.ram, chip.ram + PCG))
        self._deep_stack = _UNTOUCHED * (PAGE - chip.stack_room)
        self._shown = b""
        self._lacking: int | None = None
        self._noted: set[bool] = set()  # whether each stray read in this call was of the font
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
        self._store(STACK, self._deep_stack + bytes(chip.stack_room))
        self._set(self._registers.stack_pointer, STACK + PAGE)
        self._set(self._registers.link, DOORS.start + RETURN | chip.call_bit)
        self._set_arguments(argument, chip.ram, chip.glyphs, DOORS.start + DIVIDE | chip.call_bit)
        self._resume_at, self._unbroken, self._shown = chip.ram + address, 0, b""
        self._lacking, self._noted = None, set()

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
        if trapped and (self._lacking is not None or self._resume_at not in DOORS):
            self._check_instruction()
            raise ProcessorFault(self._lacking)
        if trapped:
            self._check_stack()
        return max(done, 1), self._resume_at - DOORS.start if trapped else None

    def read(self, address: int, count: int) -> bytes:
        ram, glyphs = self._chip.ram, self._chip.glyphs
        self._check_span(address, count, (0, PAGE), (ram, RAM_SIZE), (glyphs, PAGE), (STACK, PAGE))
        if glyphs != ram and ram <= address < ram + PCG:
            self._read_watched(address)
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

    def _lacked_at(self, address: int) -> str:
        is_in_ram = 0 <= address - self._chip.ram < RAM_SIZE
        return self._chip.lacked(self._fetch(address, 2)) if is_in_ram else ""

    def _check_instruction(self) -> None:
        name, at = self._lacked_at(self._resume_at), self._resume_at - self._chip.ram
        text = tr("USR: the board's processor has no {name}, which is at #{at:X}", name=name, at=at)
        if name:
            self._board.note(text)

    def _check_stack(self) -> None:
        if self._fetch(STACK, len(self._deep_stack)) != self._deep_stack:
            self._board.note(
                tr(
                    "USR: the code used over {count} bytes of stack, which may crash a real board",
                    count=self._chip.stack_room,
                )
            )

    def _read_watched(self, address: int) -> None:
        if (is_font := address >= self._chip.ram) not in self._noted:
            self._noted.add(is_font)
            self._board.note(
                tr("USR: the code read the font through R1; on a real board it is only at R2")
                if is_font
                else tr("USR: the code read flash at #{at:X}, which is not emulated", at=address)
            )

    def _set_arguments(self, *values: int) -> None:
        for register, value in zip(self._registers.arguments, values, strict=False):
            self._set(register, value & 0xFFFFFFFF)

    def _copy_in(self) -> None:
        if (ram := bytes(self._memory.data[:RAM_SIZE])) != self._shown:
            self._store(self._chip.ram, ram)

    def _copy_out(self) -> None:
        """Write back the program only where it changed, or else it would all be read anew."""
        before, self._shown = self._memory.data, self._fetch(self._chip.ram, RAM_SIZE)
        self._memory.write(PCG, self._shown[PCG:PROGRAM])
        if self._shown[PROGRAM:END] != before[PROGRAM:END]:
            changed = [at for at in range(PROGRAM, END) if self._shown[at] != before[at]]
            self._memory.write(changed[0], self._shown[changed[0] : changed[-1] + 1])
