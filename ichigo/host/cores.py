"""Runs machine code on unicorn. It sees a copy of the machine's memory, and the pins."""

from collections.abc import Mapping
from typing import NamedTuple

from unicorn import unicorn_const as const
from unicorn.unicorn_py3.unicorn import Uc, UcError

from ..board import Board
from ..board.memory import END, PCG
from ..board.processor import DIVIDE, RETURN, ProcessorFault
from ..wording import tr

PAGE = 0x1000
_RAM_SIZE = 2 * PAGE
_STACK = 0x2000_4000

# Flash holds the table of routines. Each entry points to a breakpoint of its own, so that a call
# stops the processor and tells us which routine was meant.
_DOORS, _DOORS_END = 0x200, 0x400

_SHORTEST_BURST, _LONGEST_BURST = 500, 100_000
_TRANSLATION_BYTES = 1 << 20  # unicorn would set aside 1 GiB for each machine


class Chip(NamedTuple):
    architecture: int
    mode: int
    model: int
    ram: int
    arguments: tuple[int, ...]  # this and the next three are unicorn's names for registers
    stack_pointer: int
    link: int
    counter: int
    breakpoint: bytes
    call_bit: int = 0  # set in the address of code


class Core:
    def __init__(self, board: Board, chip: Chip, table: Mapping[int, int]) -> None:
        """`table` gives the routine for each place in flash."""
        self._board, self._memory, self._chip = board, board.memory, chip
        self._core = core = Uc(chip.architecture, chip.mode)
        core.ctl_set_cpu_model(chip.model)
        core.ctl_set_tcg_buffer_size(_TRANSLATION_BYTES)
        core.mem_map(0, PAGE, const.UC_PROT_READ | const.UC_PROT_EXEC)
        core.mem_map(chip.ram, _RAM_SIZE)
        core.mem_map(_STACK, PAGE, const.UC_PROT_READ | const.UC_PROT_WRITE)
        for routine in (RETURN, DIVIDE, *table.values()):
            core.mem_write(_DOORS + routine, chip.breakpoint)
        for place, routine in table.items():
            core.mem_write(place, (_DOORS + routine | chip.call_bit).to_bytes(2, "little"))
        core.hook_add(const.UC_HOOK_MEM_INVALID, self._missed)
        for begin, end in ((0, min(table) - 1), (max(table) + 2, PAGE - 1)):
            core.hook_add(const.UC_HOOK_MEM_READ, self._read_flash, begin=begin, end=end)
        self._at_reset = core.context_save()
        self._shown = b""
        self._counter: int | None = None
        self._lacking: int | None = None
        self._has_read_flash = False
        self._counted = self._unbroken = self._resume_at = 0

    def call(self, address: int, argument: int) -> None:
        self._core.context_restore(self._at_reset)
        self._core.mem_write(_STACK, bytes(PAGE))
        self._core.reg_write(self._chip.stack_pointer, _STACK + PAGE)
        self._core.reg_write(self._chip.link, _DOORS + RETURN | self._chip.call_bit)
        self._set_arguments(
            argument, self._chip.ram, self._chip.ram, _DOORS + DIVIDE | self._chip.call_bit
        )
        self._resume_at, self._unbroken, self._shown = self._chip.ram + address, 0, b""
        self._lacking, self._has_read_flash = None, False

    def arguments(self) -> list[int]:
        return [self._core.reg_read(register) for register in self._chip.arguments]

    def return_with(self, *results: int) -> None:
        self._set_arguments(*results)
        self._resume_at, self._unbroken = self._core.reg_read(self._chip.link), 0

    def run(self) -> tuple[int, int | None]:
        """Counting instructions is a hundred times slower than running them.

        So long code runs uncounted, in bursts of known length, and only the burst that ends early
        is counted, again.
        """
        self._copy_in()
        length = max(_SHORTEST_BURST, min(self._unbroken // 8, _LONGEST_BURST))
        try:
            if self._unbroken and self._runs_unbroken(length):
                done, trapped = length, False
            else:
                trapped = self._burst(length, counting=True)
                done = self._counted
        finally:
            self._copy_out()
        self._unbroken += done
        self._resume_at = self._core.reg_read(self._chip.counter)
        if trapped and (self._lacking is not None or not _DOORS <= self._resume_at < _DOORS_END):
            raise ProcessorFault(self._lacking)
        return max(done, 1), self._resume_at - _DOORS if trapped else None

    def read(self, address: int, count: int) -> bytes:
        self._check_span(address, count, (0, PAGE), (self._chip.ram, _RAM_SIZE), (_STACK, PAGE))
        return bytes(self._core.mem_read(address, count))

    def write(self, address: int, content: bytes) -> None:
        self._check_span(address, len(content), (self._chip.ram, _RAM_SIZE), (_STACK, PAGE))
        self._core.mem_write(address, content)
        self._copy_out()
        self._forget_code()

    @staticmethod
    def _check_span(address: int, count: int, *regions: tuple[int, int]) -> None:
        end = next((start + size for start, size in regions if 0 <= address - start < size), 0)
        if address + count > end:
            raise ProcessorFault(max(address, end))

    def _missed(self, _core: Uc, _access: int, address: int, *_: object) -> bool:
        self._lacking = address
        return False

    def _read_flash(self, _core: Uc, _access: int, address: int, *_: object) -> None:
        if not self._has_read_flash:
            self._has_read_flash = True
            self._board.note(
                tr("USR: the code read flash at #{at:X}, which is not emulated", at=address)
            )

    def _runs_unbroken(self, length: int) -> bool:
        """If not, all is put back as it was."""
        registers, stack = self._core.context_save(), self.read(_STACK, PAGE)
        pins = self._board.pins.save()
        if not self._burst(length, counting=False):
            return True
        self._board.pins.load(pins)
        self._core.context_restore(registers)
        self._core.mem_write(_STACK, stack)
        self._shown = b""
        self._copy_in()
        return False

    def _burst(self, length: int, counting: bool) -> bool:
        """Whether a breakpoint or a fault ended it."""
        if counting != (self._counter is not None):
            if self._counter is None:
                self._counter = self._core.hook_add(
                    const.UC_HOOK_CODE,
                    self._count,
                    begin=self._chip.ram,
                    end=self._chip.ram + _RAM_SIZE,
                )
            else:
                self._core.hook_del(self._counter)
                self._counter = None
            self._forget_code()
        self._counted = 0
        try:
            self._core.emu_start(self._resume_at | self._chip.call_bit, _STACK, count=length)
        except UcError:
            return True
        return False

    def _count(self, *_: object) -> None:
        self._counted += 1

    def _set_arguments(self, *values: int) -> None:
        for register, value in zip(self._chip.arguments, values, strict=False):
            self._core.reg_write(register, value & 0xFFFFFFFF)

    def _copy_in(self) -> None:
        if (ram := bytes(self._memory.data[:_RAM_SIZE])) != self._shown:
            self._core.mem_write(self._chip.ram, ram)
            self._forget_code()

    def _copy_out(self) -> None:
        self._shown = self.read(self._chip.ram, _RAM_SIZE)
        self._memory.write(PCG, self._shown[PCG:END])

    def _forget_code(self) -> None:
        self._core.ctl_remove_cache(self._chip.ram, self._chip.ram + _RAM_SIZE)
