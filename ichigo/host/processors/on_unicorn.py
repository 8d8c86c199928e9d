"""Runs machine code on unicorn."""

from collections.abc import Mapping
from typing import NamedTuple

from unicorn import unicorn_const as const
from unicorn.unicorn_py3.unicorn import Uc, UcError

from ...board import Board
from .core import PAGE, RAM_SIZE, STACK, Chip, Core, Registers

# unicorn would set aside 1 GiB for each machine. On Windows it commits 4 MiB at a time.
_TRANSLATION_BYTES = 4 << 20


class Model(NamedTuple):
    architecture: int
    mode: int
    name: int
    registers: Registers


class UnicornCore(Core):
    def __init__(self, board: Board, chip: Chip, model: Model, table: Mapping[int, int]) -> None:
        self._engine = engine = Uc(model.architecture, model.mode)
        engine.ctl_set_cpu_model(model.name)
        engine.ctl_set_tcg_buffer_size(_TRANSLATION_BYTES)
        engine.mem_map(0, PAGE, const.UC_PROT_READ | const.UC_PROT_EXEC)
        engine.mem_map(chip.ram, RAM_SIZE)
        engine.mem_map(STACK, PAGE, const.UC_PROT_READ | const.UC_PROT_WRITE)
        engine.hook_add(const.UC_HOOK_MEM_INVALID, self._on_miss)
        for begin, end in ((0, min(table) - 1), (max(table) + 2, PAGE - 1)):
            engine.hook_add(const.UC_HOOK_MEM_READ, self._on_flash, begin=begin, end=end)
        self._at_reset = engine.context_save()
        self._counter: int | None = None
        self._counted = 0
        super().__init__(board, chip, model.registers, table)

    def _reset(self) -> None:
        self._engine.context_restore(self._at_reset)

    def _get(self, register: int) -> int:
        return int(self._engine.reg_read(register))

    def _set(self, register: int, value: int) -> None:
        self._engine.reg_write(register, value)

    def _fetch(self, address: int, count: int) -> bytes:
        return bytes(self._engine.mem_read(address, count))

    def _store(self, address: int, content: bytes) -> None:
        self._engine.mem_write(address, content)
        if 0 <= address - self._chip.ram < RAM_SIZE:
            self._forget_code()

    def _execute(self, most: int) -> tuple[int, bool]:
        """Counting instructions is a hundred times slower than running them.

        So long code runs uncounted, in bursts of known length, and only the burst that ends early
        is counted, again.
        """
        if self._unbroken and self._runs_unbroken(most):
            return most, False
        trapped = self._burst(most, counting=True)
        return self._counted, trapped

    def _on_miss(self, _engine: Uc, _access: int, address: int, *_: object) -> bool:
        self._missed(address)
        return False

    def _on_flash(self, _engine: Uc, _access: int, address: int, *_: object) -> None:
        self._read_flash(address)

    def _runs_unbroken(self, length: int) -> bool:
        """If not, all is put back as it was."""
        registers, stack = self._engine.context_save(), self._fetch(STACK, PAGE)
        pins = self._board.pins.save()
        if not self._burst(length, counting=False):
            return True
        self._board.pins.load(pins)
        self._engine.context_restore(registers)
        self._store(STACK, stack)
        self._shown = b""
        self._copy_in()
        return False

    def _burst(self, length: int, counting: bool) -> bool:
        """Whether a breakpoint or a fault ended it."""
        if counting != (self._counter is not None):
            if self._counter is None:
                ram = self._chip.ram
                self._counter = self._engine.hook_add(
                    const.UC_HOOK_CODE, self._count, begin=ram, end=ram + RAM_SIZE
                )
            else:
                self._engine.hook_del(self._counter)
                self._counter = None
            self._forget_code()
        self._counted = 0
        try:
            self._engine.emu_start(self._resume_at | self._chip.call_bit, STACK, count=length)
        except UcError:
            return True
        return False

    def _count(self, *_: object) -> None:
        self._counted += 1

    def _forget_code(self) -> None:
        self._engine.ctl_remove_cache(self._chip.ram, self._chip.ram + RAM_SIZE)
