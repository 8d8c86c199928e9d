"""Runs machine code on unicorn.

A Python hook on each instruction is a hundred times slower than the code, and any hook on memory
makes stores three times slower. So a burst first runs with neither. If it does something unusual,
such as a fault, all is put back, and it runs again with both.
"""

import ctypes
from collections.abc import Mapping
from typing import Any, NamedTuple

from unicorn import unicorn_const as const
from unicorn.unicorn_py3.unicorn import Uc, UcContext, UcError

from ...board import Board
from ...board.processor import DIVIDE, RETURN
from .core import DOORS, PAGE, RAM_SIZE, STACK, Chip, Core, Registers

# unicorn would set aside 1 GiB for each machine. On Windows it commits 4 MiB at a time.
_TRANSLATION_BYTES = 4 << 20
_TALLY = DOORS.start + DIVIDE + 2  # behind a breakpoint, so that no stray code runs into it

_READ, _WRITE, _RUN = const.UC_PROT_READ, const.UC_PROT_WRITE, const.UC_PROT_EXEC


class Model(NamedTuple):
    architecture: int
    mode: int
    name: int
    registers: Registers
    tally: bytes  # two instructions of two bytes: add 1 to the first argument, and jump back


class UnicornCore(Core):
    _IDLE: tuple[bytes, ...] = ()  # instructions that do nothing, but at which unicorn stops

    def __init__(self, board: Board, chip: Chip, model: Model, table: Mapping[int, int]) -> None:
        self._engine = engine = Uc(model.architecture, model.mode)
        engine.ctl_set_cpu_model(model.name)
        engine.ctl_set_tcg_buffer_size(_TRANSLATION_BYTES)
        engine.ctl_set_tlb_mode(const.UC_TLB_VIRTUAL)
        engine.ctl_exits_enabled(True)  # there are none: only its count ends a burst
        self._page_size = engine.ctl_get_page_size()
        self._regions: dict[int, bytearray] = {}
        self._map(0, PAGE, _READ | _RUN)
        self._map(chip.ram, RAM_SIZE, _READ | _WRITE | _RUN)
        self._map(STACK, PAGE, _READ | _WRITE)
        if chip.glyphs != chip.ram:
            self._map(chip.glyphs, PAGE, _READ)
        self._code_pages: set[int] = set()
        self._is_watching_memory = self._is_counting = self._is_unusual = False
        self._counted = 0
        self._arrival: tuple[int, UcContext] | None = None
        self._at_reset, self._before_burst = engine.context_save(), engine.context_save()
        super().__init__(board, chip, model.registers, table)
        self._store(_TALLY, model.tally)
        engine.hook_add(const.UC_HOOK_TLB_FILL, self._on_new_page)
        self._doors = {DOORS.start + it for it in (RETURN, DIVIDE, *table.values())}
        for door in self._doors:
            engine.hook_add(const.UC_HOOK_BLOCK, self._on_door, begin=door, end=door)
        self._start(_TALLY, 2)  # unicorn reports every new block but the first
        engine.hook_add(const.UC_HOOK_EDGE_GENERATED, self._on_new_block)

    def _map(self, start: int, size: int, rights: int) -> None:
        content = self._regions[start] = bytearray(size)
        pointer = ctypes.addressof(ctypes.c_char.from_buffer(content))
        self._engine.mem_map_ptr(start, size, rights, pointer)

    def _locate(self, address: int) -> tuple[bytearray, int]:
        """Return the region that holds that address, and the offset in it."""
        for start, content in self._regions.items():
            if 0 <= address - start < len(content):
                return content, address - start
        return bytearray(), 0

    def _is_astray(self) -> bool:
        """Say whether the last jump has left the processor unable to go on."""
        return False

    def _reset(self) -> None:
        self._engine.context_restore(self._at_reset)

    def _get(self, register: int) -> int:
        return int(self._engine.reg_read(register))

    def _set(self, register: int, value: int) -> None:
        self._engine.reg_write(register, value)

    def _fetch(self, address: int, count: int) -> bytes:
        region, offset = self._locate(address)
        return bytes(region[offset : offset + count])

    def _store(self, address: int, content: bytes) -> None:
        region, offset = self._locate(address)
        old = {page: self._fetch(page, self._page_size) for page in self._code_pages}
        region[offset : offset + len(content)] = content
        for page, code in old.items():
            if self._fetch(page, self._page_size) != code:
                self._engine.ctl_remove_cache(page, page + self._page_size)

    def _execute(self, most: int) -> tuple[int, bool]:
        engine, pins = self._engine, self._board.pins
        engine.context_update(self._before_burst)
        stack, levels = bytes(self._regions[STACK]), pins.save()
        self._arrival, self._is_unusual = None, False
        if self._start(self._resume_at, most) and not self._is_unusual:
            left = self._end_tally()
            return most - left, left > 0
        pins.load(levels)
        engine.context_restore(self._before_burst)
        self._store(STACK, stack)
        self._shown = b""
        self._copy_in()
        return self._execute_watched(most)

    def _start(self, address: int, count: int) -> bool:
        """Run that many instructions. Return False at a breakpoint or a fault."""
        try:
            self._engine.emu_start(address | self._chip.call_bit, 0, count=count)
        except UcError:
            return False
        return not self._is_astray()

    def _on_door(self, engine: Uc, address: int, *_: object) -> None:
        """Spend the rest of the burst in a loop that counts, since unicorn keeps its own count."""
        if not self._is_counting and not self._is_astray():
            self._arrival = address, engine.context_save()
            self._set(self._registers.arguments[0], 0)
            self._set(self._registers.counter, _TALLY | self._chip.call_bit)

    def _end_tally(self) -> int:
        """Go back to the door, if one was reached, and return how much of the burst was left."""
        if not self._arrival:
            return 0
        (door, registers), counter = self._arrival, self._registers.counter
        left = 2 * self._get(self._registers.arguments[0]) - (self._get(counter) != _TALLY)
        self._engine.context_restore(registers)
        self._set(counter, door | self._chip.call_bit)
        return left

    def _on_new_page(self, _engine: Uc, page: int, access: int, entry: Any, _: object) -> bool:
        """Grant a page its rights. Stores are quick only where no code may run."""
        entry.paddr, entry.perms = page, _READ | _WRITE
        if access == const.UC_MEM_FETCH and self._locate(page)[0]:
            self._code_pages.add(page)
        if access == const.UC_MEM_FETCH or page in self._code_pages:
            entry.perms |= _RUN
        end = page + self._page_size
        is_watched = any(it.start < end and page < it.stop for it in self._watched)
        if is_watched and not self._is_watching_memory:
            entry.perms &= ~_READ
            return bool(access != const.UC_MEM_READ)
        return True

    def _on_new_block(self, engine: Uc, block: Any, *_: object) -> None:
        """Stop before code that may lie outside RAM, or hold an instruction that the chip lacks."""
        if self._is_counting or self._arrival or block.pc in self._doors:
            return
        places = range(block.pc, block.pc + block.size, 2)
        is_odd = any(self._lacked_at(at) or self._fetch(at, 2) in self._IDLE for at in places)
        if block.pc < self._chip.ram or is_odd:
            self._is_unusual = True
            engine.emu_stop()

    def _execute_watched(self, most: int) -> tuple[int, bool]:
        engine, ram = self._engine, self._chip.ram
        self._watch_memory()
        self._is_counting, self._is_unusual, self._counted = True, False, 0
        hook = engine.hook_add(const.UC_HOOK_CODE, self._count, begin=ram, end=ram + RAM_SIZE)
        self._forget_code()
        is_trapped = not self._start(self._resume_at, most) or self._is_unusual
        engine.hook_del(hook)
        self._forget_code()
        self._is_counting = False
        if self._is_astray():  # perhaps at a door, which it must not pass
            self._set(self._registers.counter, 0)
        return self._counted, is_trapped

    def _count(self, engine: Uc, address: int, *_: object) -> None:
        if self._is_astray():
            return
        self._counted += 1
        if self._fetch(address, 2) in self._IDLE:
            self._set(self._registers.counter, address + 2 | self._chip.call_bit)
        if self._lacked_at(address):
            self._is_unusual = True
            engine.emu_stop()

    def _watch_memory(self) -> None:
        """Add the hooks on memory for good, since code that needed them will need them again."""
        if not self._is_watching_memory:
            self._is_watching_memory, engine = True, self._engine
            engine.hook_add(const.UC_HOOK_MEM_INVALID, self._on_miss)
            for it in self._watched:
                engine.hook_add(const.UC_HOOK_MEM_READ, self._on_read, None, it.start, it.stop - 1)
            engine.ctl(const.UC_CTL_TLB_FLUSH, const.UC_CTL_IO_WRITE)

    def _on_miss(self, _engine: Uc, _access: int, address: int, *_: object) -> bool:
        self._missed(address)
        return False

    def _on_read(self, _engine: Uc, _access: int, address: int, *_: object) -> None:
        self._read_watched(address)

    def _forget_code(self) -> None:
        for page in list(self._code_pages):
            self._engine.ctl_remove_cache(page, page + self._page_size)
