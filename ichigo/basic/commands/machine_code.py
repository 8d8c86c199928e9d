"""USR, and the firmware's routines that machine code may call."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ...board.memory import END, PCG, wrap
from .. import costs
from ..errors import BasicError, Error
from ..runtime import Activity, Runtime, Wait
from . import devices, display, numbers
from .registry import Needs, keyword

if TYPE_CHECKING:
    from ...board.cpu import Cpu

_ROUTINE_CYCLES = 100  # an estimate: the call, and the work of a short routine
_PUTSTR, _MEMCLEAR, _MEMCPY = 0xC8, 0xE4, 0xE6

# By their place in flash: how many numbers each takes, and what it does.
_NUMBER_ROUTINES: dict[int, tuple[int, Callable[..., int | None]]] = {
    0xC0: (1, lambda runtime, limit: runtime.board.random.below(limit)),
    0xC2: (1, numbers.sine),
    0xC4: (1, lambda runtime, code: runtime.board.console.write_code(code & 255)),
    0xC6: (1, display.print_decimal),
    0xCA: (0, devices.next_key),
    0xCC: (0, display.clear_screen),
    0xCE: (2, lambda runtime, x, y: runtime.board.console.locate(x, y)),
    0xD0: (2, display.cell_at),
    0xD2: (2, display.draw),
    0xD4: (1, display.scroll),
    0xD6: (1, devices.wait),
    0xD8: (2, devices.out),
    0xDA: (0, devices.read_pin),
    0xDC: (3, devices.pulse),
    0xDE: (1, devices.read_analogue),
    0xE0: (1, lambda runtime, code: runtime.board.serial.sent.append(code & 255)),
}


@keyword("USR", Needs.ALONE | Needs.DISTURBS)
def call_machine_code(runtime: Runtime, address: int, argument: int = 0) -> Activity[int]:
    if not PCG <= address < END or not _can_run(runtime):
        raise BasicError(Error.ILLEGAL_ARGUMENT)
    from ...board.cpu import RETURN, Cpu, CpuFault  # unicorn is optional

    clock = runtime.board.clock
    cpu = runtime.cpu = runtime.cpu or Cpu(
        runtime.board.memory, (*_NUMBER_ROUTINES, _PUTSTR, _MEMCLEAR, _MEMCPY)
    )
    cpu.call(address, argument)
    try:
        while True:
            instructions, routine = cpu.run()
            clock.left -= instructions * costs.MACHINE_INSTRUCTION
            if routine == RETURN:
                return wrap(cpu.arguments()[0])
            if routine is not None:
                clock.left -= _ROUTINE_CYCLES
                cpu.return_with(*_serve(runtime, cpu, routine))
            yield Wait.TIME
    except CpuFault as fault:
        raise BasicError(Error.SEGMENTATION_FAULT) from fault


def _can_run(runtime: Runtime) -> bool:
    if runtime.board.firmware.risc_v:
        runtime.board.note("USR: firmware 1.5's machine code is RISC-V, which is not emulated")
    elif not runtime.cpu and not find_spec("unicorn"):
        runtime.board.note("USR needs the extra 'usr': run pip install '.[usr]' in ichigo's folder")
    else:
        return True
    return False


def _serve(runtime: Runtime, cpu: "Cpu", routine: int) -> tuple[int, ...]:
    """Do a routine's work, and return what goes in R0 and on."""
    from ...board.cpu import DIVIDE, CpuFault

    first, second, third, _ = registers = cpu.arguments()
    if routine in _NUMBER_ROUTINES:
        count, work = _NUMBER_ROUTINES[routine]
        return (work(runtime, *map(wrap, registers[:count])) or 0,)
    if routine == DIVIDE:
        return divmod(first, second) if second else (0, first)
    if routine == _PUTSTR:
        while (code := cpu.read(first, 1)) != b"\0":
            runtime.board.console.write(code)
            first += 1
    elif routine == _MEMCLEAR:
        cpu.write(first, bytes(len(cpu.read(first, second))))
    elif routine == _MEMCPY:
        cpu.write(first, cpu.read(second, third))
    else:
        raise CpuFault
    return ()
