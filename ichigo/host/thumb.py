"""The LPC1114's Cortex-M0, and its two ports."""

from collections.abc import Collection

from unicorn import arm_const as arm
from unicorn import unicorn_const as const

from ..board import Board
from ..board.pins import Port
from .cores import PAGE, Chip, Core

# UC_MODE_MCLASS would keep it a Cortex-M33.
_CHIP = Chip(
    const.UC_ARCH_ARM,
    const.UC_MODE_THUMB,
    arm.UC_CPU_ARM_CORTEX_M0,
    ram=0x1000_0000,
    arguments=(arm.UC_ARM_REG_R0, arm.UC_ARM_REG_R1, arm.UC_ARM_REG_R2, arm.UC_ARM_REG_R3),
    stack_pointer=arm.UC_ARM_REG_SP,
    link=arm.UC_ARM_REG_LR,
    counter=arm.UC_ARM_REG_PC,
    breakpoint=b"\x00\xbe",
    call_bit=1,
)
_PORTS = {
    0x5000_0000: {10: "IN1", 11: "IN2", 5: "IN3", 6: "IN4"},
    0x5001_0000: {0: "OUT1", 1: "OUT2", 2: "OUT3", 3: "OUT4", 5: "LED", 8: "OUT5", 9: "OUT6"},
}


class Thumb(Core):
    def __init__(self, board: Board, routines: Collection[int]) -> None:
        super().__init__(board, _CHIP, {place: place for place in routines})
        for address, port in _PORTS.items():
            self._core.mmio_map(address, 4 * PAGE, self._read_port, port, self._write_port, port)

    def _read_port(self, _core: object, offset: int, size: int, port: Port) -> int:
        """The address selects the bits, so that a write can leave the others alone."""
        bits = self._board.pins.read_port(port, offset >> 2)
        return bits >> 8 * (offset & 3) & (1 << 8 * size) - 1

    def _write_port(self, _core: object, offset: int, size: int, value: int, port: Port) -> None:
        shift = 8 * (offset & 3)
        mask = offset >> 2 & (1 << 8 * size) - 1 << shift
        self._board.pins.write_port(port, mask, value << shift)
