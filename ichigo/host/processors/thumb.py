"""The Cortex-M0, on unicorn."""

from collections.abc import Collection

from unicorn import arm_const as arm
from unicorn import unicorn_const as const

from ...board import Board
from .core import Registers
from .lpc1114 import CHIP, PORT_SIZE, PORTS, read_port, write_port
from .on_unicorn import Model, UnicornCore

_ARGUMENTS = (arm.UC_ARM_REG_R0, arm.UC_ARM_REG_R1, arm.UC_ARM_REG_R2, arm.UC_ARM_REG_R3)
_REGISTERS = Registers(_ARGUMENTS, arm.UC_ARM_REG_SP, arm.UC_ARM_REG_LR, arm.UC_ARM_REG_PC)
# UC_MODE_MCLASS would keep it a Cortex-M33.
_MODEL = Model(
    const.UC_ARCH_ARM,
    const.UC_MODE_THUMB,
    arm.UC_CPU_ARM_CORTEX_M0,
    _REGISTERS,
    b"\x01\x30\xfd\xe7",
)
_THUMB_STATE = 1 << 24  # in XPSR. A jump to an even address clears it, and an M0 then faults


class Thumb(UnicornCore):
    _IDLE = (b"\x10\xbf", b"\x20\xbf", b"\x30\xbf")  # YIELD, WFE and WFI

    def __init__(self, board: Board, routines: Collection[int]) -> None:
        super().__init__(board, CHIP, _MODEL, {place: place for place in routines})
        for port in PORTS if board.firmware.has_ports else ():
            self._engine.mmio_map(port, PORT_SIZE, self._read_port, port, self._write_port, port)

    def _is_astray(self) -> bool:
        return not self._get(arm.UC_ARM_REG_XPSR) & _THUMB_STATE

    def _read_port(self, _engine: object, offset: int, size: int, port: int) -> int:
        return read_port(self._board.pins, port, offset, size)

    def _write_port(self, _engine: object, offset: int, size: int, value: int, port: int) -> None:
        write_port(self._board.pins, port, offset, size, value)
