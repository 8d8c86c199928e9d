"""The Cortex-M0 in a browser, on the engine that the page's cortex.js makes."""

from collections.abc import Collection
from functools import partial
from importlib import import_module
from typing import Any

from ...board import Board
from ...board.firmware import THUMB
from ...board.processor import NoProcessor, Processor
from ...wording import tr
from .core import PAGE, RAM_SIZE, STACK, Core, Registers
from .lpc1114 import CHIP, PORT_SIZE, PORTS, read_port, write_port

_REGISTERS = Registers((0, 1, 2, 3), stack_pointer=13, link=14, counter=15)


def processor_in_browser(board: Board, routines: Collection[int]) -> Processor:
    if board.firmware.processor != THUMB:
        raise NoProcessor(tr("USR: RISC-V code cannot be run in a browser"))
    if not (engine := import_module("ichigo_cortex").make()):
        raise NoProcessor(tr("USR: this site was made without rp2040js, which runs machine code"))
    return _BrowserThumb(board, routines, engine)


class _BrowserThumb(Core):
    def __init__(self, board: Board, routines: Collection[int], engine: Any) -> None:
        self._engine = engine
        engine.mapMemory(0, PAGE, True, False)
        engine.mapMemory(CHIP.ram, RAM_SIZE, True, True)
        engine.mapMemory(STACK, PAGE, False, True)
        engine.mapMemory(CHIP.glyphs, PAGE, False, False)
        for port in PORTS if board.firmware.has_ports else ():
            engine.mapPort(port, PORT_SIZE)
        super().__init__(board, CHIP, _REGISTERS, {place: place for place in routines})
        for addresses in self._watched:
            engine.watch(addresses.start, addresses.stop)

    def _reset(self) -> None:
        self._values = self._engine.reset()

    def _get(self, register: int) -> int:
        return int(self._values[register])

    def _set(self, register: int, value: int) -> None:
        self._values[register] = value

    def _fetch(self, address: int, count: int) -> bytes:
        return bytes(self._engine.span(address, count).to_bytes())

    def _store(self, address: int, content: bytes) -> None:
        self._engine.span(address, len(content)).assign(content)

    def _execute(self, most: int) -> tuple[int, bool]:
        """Pyodide lends a function for one call, so the engine is given them each time."""
        ports = partial(read_port, self._board.pins), partial(write_port, self._board.pins)
        ran = self._engine.run(self._resume_at, most, *ports, self._read_watched, self._missed)
        return ran.done, ran.trapped
