"""IchigoJam R's GD32VF103: RV32IMAC, and its ports."""

from collections.abc import Collection

from unicorn import riscv_const as rv
from unicorn import unicorn_const as const

from ...board import Board
from ...wording import tr
from .core import PAGE, Chip, Registers
from .on_unicorn import Model, UnicornCore

_CHIP = Chip(ram=0x2000_0000, glyphs=0x2000_0000, breakpoint=b"\x02\x90")
_ARGUMENTS = (rv.UC_RISCV_REG_A0, rv.UC_RISCV_REG_A1, rv.UC_RISCV_REG_A2, rv.UC_RISCV_REG_A3)
_MODEL = Model(
    const.UC_ARCH_RISCV,
    const.UC_MODE_RISCV32,
    rv.UC_CPU_RISCV32_SIFIVE_E31,
    Registers(_ARGUMENTS, rv.UC_RISCV_REG_SP, rv.UC_RISCV_REG_RA, rv.UC_RISCV_REG_PC),
    tally=b"\x05\x05\xfd\xbf",
)
_TABLE, _SHARED_ROUTINES = range(0x15C, 0x19C, 2), 17  # rnd to uputc, in the Cortex-M0's order
_REGISTERS = 0x4001_0000
_PORTS = {
    0x800: {0: "BTN", 1: "IN1", 4: "IN2", 5: "IN3", 6: "IN4", 8: "OUT1", 7: "OUT2"}
    | {2: "OUT5", 3: "OUT6", 14: "LED"},
    0xC00: {0: "OUT3", 1: "OUT4"},
}
_SET, _CLEAR = 0x10, 0x14


class RiscV(UnicornCore):
    def __init__(self, board: Board, routines: Collection[int]) -> None:
        shared = zip(_TABLE, sorted(routines)[:_SHARED_ROUTINES], strict=False)
        super().__init__(board, _CHIP, _MODEL, {place: place for place in _TABLE} | dict(shared))
        self._engine.mmio_map(
            _REGISTERS, PAGE, self._read_register, None, self._write_register, None
        )

    def _read_register(self, _core: object, offset: int, *_: object) -> int:
        address = _REGISTERS + offset
        self._board.note(tr("USR: the code reached #{at:08X}, which is not emulated", at=address))
        return 0

    def _write_register(self, core: object, offset: int, _size: int, value: int, _: object) -> None:
        register = offset & 0x3FF
        if (port := _PORTS.get(offset - register)) and register in (_SET, _CLEAR):
            self._board.pins.write_port(port, value, value if register == _SET else 0)
        else:
            self._read_register(core, offset)
