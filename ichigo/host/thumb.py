"""A Cortex-M0 for USR, on unicorn. It sees a copy of the machine's memory, and the pins."""

from collections.abc import Collection

from unicorn import arm_const as arm
from unicorn import unicorn_const as const
from unicorn.unicorn_py3.unicorn import Uc, UcError

from ..board import Board
from ..board.memory import END, PCG
from ..board.processor import DIVIDE, RETURN, ProcessorFault
from ..wording import tr

_PAGE = 0x1000
_RAM, _RAM_SIZE = 0x1000_0000, 2 * _PAGE
_STACK = 0x2000_0000
_PORTS, _PORT_SIZE = (0x5000_0000, 0x5001_0000), 4 * _PAGE
_ARGUMENTS = (arm.UC_ARM_REG_R0, arm.UC_ARM_REG_R1, arm.UC_ARM_REG_R2, arm.UC_ARM_REG_R3)
_THUMB = 1

# Flash holds the table of routines. Each entry points to a breakpoint of its own, so that a call
# stops the processor and tells us which routine was meant.
_DOORS, _DOORS_END = 0x100, 0x200
_BREAKPOINT = b"\x00\xbe"

_SHORTEST_BURST, _LONGEST_BURST = 500, 100_000


class Thumb:
    def __init__(self, board: Board, routines: Collection[int]) -> None:
        self._board, self._memory = board, board.memory
        # UC_MODE_MCLASS would keep it a Cortex-M33.
        self._core = core = Uc(const.UC_ARCH_ARM, const.UC_MODE_THUMB)
        core.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M0)
        core.mem_map(0, _PAGE, const.UC_PROT_READ | const.UC_PROT_EXEC)
        core.mem_map(_RAM, _RAM_SIZE)
        core.mem_map(_STACK, _PAGE, const.UC_PROT_READ | const.UC_PROT_WRITE)
        for port, address in enumerate(_PORTS):
            core.mmio_map(address, _PORT_SIZE, self._read_port, port, self._write_port, port)
        for entry in (RETURN, DIVIDE, *routines):
            core.mem_write(_DOORS + entry, _BREAKPOINT)
        for entry in routines:
            core.mem_write(entry, (_DOORS + entry | _THUMB).to_bytes(2, "little"))
        core.hook_add(const.UC_HOOK_MEM_INVALID, self._missed)
        for begin, end in ((0, min(routines) - 1), (max(routines) + 2, _PAGE - 1)):
            core.hook_add(const.UC_HOOK_MEM_READ, self._read_flash, begin=begin, end=end)
        self._at_reset = core.context_save()
        self._shown = b""
        self._counter: int | None = None
        self._lacking: int | None = None
        self._has_read_flash = False
        self._counted = self._unbroken = self._resume_at = 0

    def call(self, address: int, argument: int) -> None:
        self._core.context_restore(self._at_reset)
        self._core.mem_write(_STACK, bytes(_PAGE))
        self._core.reg_write(arm.UC_ARM_REG_SP, _STACK + _PAGE)
        self._core.reg_write(arm.UC_ARM_REG_LR, _DOORS + RETURN | _THUMB)
        self._set_arguments(argument, _RAM, _RAM, _DOORS + DIVIDE | _THUMB)
        self._resume_at, self._unbroken, self._shown = _RAM + address, 0, b""
        self._lacking, self._has_read_flash = None, False

    def arguments(self) -> list[int]:
        return [self._core.reg_read(register) for register in _ARGUMENTS]

    def return_with(self, *results: int) -> None:
        self._set_arguments(*results)
        self._resume_at, self._unbroken = self._core.reg_read(arm.UC_ARM_REG_LR), 0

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
        self._resume_at = self._core.reg_read(arm.UC_ARM_REG_PC)
        if trapped and (self._lacking is not None or not _DOORS <= self._resume_at < _DOORS_END):
            raise ProcessorFault(self._lacking)
        return max(done, 1), self._resume_at - _DOORS if trapped else None

    def read(self, address: int, count: int) -> bytes:
        self._check_span(address, count, (0, _PAGE), (_RAM, _RAM_SIZE), (_STACK, _PAGE))
        return bytes(self._core.mem_read(address, count))

    def write(self, address: int, content: bytes) -> None:
        self._check_span(address, len(content), (_RAM, _RAM_SIZE), (_STACK, _PAGE))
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

    def _read_port(self, _core: Uc, offset: int, size: int, port: int) -> int:
        """The address selects the bits, so that a write can leave the others alone."""
        bits = self._board.pins.read_port(port, offset >> 2)
        return bits >> 8 * (offset & 3) & (1 << 8 * size) - 1

    def _write_port(self, _core: Uc, offset: int, size: int, value: int, port: int) -> None:
        shift = 8 * (offset & 3)
        self._board.pins.write_port(
            port, offset >> 2 & (1 << 8 * size) - 1 << shift, value << shift
        )

    def _runs_unbroken(self, length: int) -> bool:
        """If not, all is put back as it was."""
        registers, stack = self._core.context_save(), self.read(_STACK, _PAGE)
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
                    const.UC_HOOK_CODE, self._count, begin=_RAM, end=_RAM + _RAM_SIZE
                )
            else:
                self._core.hook_del(self._counter)
                self._counter = None
            self._forget_code()
        self._counted = 0
        try:
            self._core.emu_start(self._resume_at | _THUMB, _STACK, count=length)
        except UcError:
            return True
        return False

    def _count(self, *_: object) -> None:
        self._counted += 1

    def _set_arguments(self, *values: int) -> None:
        for register, value in zip(_ARGUMENTS, values, strict=False):
            self._core.reg_write(register, value & 0xFFFFFFFF)

    def _copy_in(self) -> None:
        if (ram := bytes(self._memory.data[:_RAM_SIZE])) != self._shown:
            self._core.mem_write(_RAM, ram)
            self._forget_code()

    def _copy_out(self) -> None:
        self._shown = self.read(_RAM, _RAM_SIZE)
        self._memory.write(PCG, self._shown[PCG:END])

    def _forget_code(self) -> None:
        self._core.ctl_remove_cache(_RAM, _RAM + _RAM_SIZE)
