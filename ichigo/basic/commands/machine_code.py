"""USR, and the firmware's routines that machine code may call."""

from collections.abc import Callable

from ...board.firmware import THUMB
from ...board.memory import END, PCG, wrap
from ...board.processor import DIVIDE, RETURN, NoProcessor, Processor, ProcessorFault
from ...wording import tr
from ..errors import BasicError, Error
from ..runtime import Activity, Runtime, Wait
from . import devices, display, numbers
from .registry import Needs, keyword

_ROUTINE_INSTRUCTIONS = 50  # an estimate: the call, and the work of a short routine
_TABLE = range(0xC0, 0xF0, 2)  # of pointers to the routines, in a Cortex-M0's flash
_FLASH_WRITERS = (0xE8, 0xEA)


def _inkey(runtime: Runtime) -> int:
    key = runtime.board.keyboard.poll()
    return -1 if key is None else key


def _putstr(runtime: Runtime, cpu: Processor, address: int, *_: int) -> None:
    while (code := cpu.read(address, 1)) != b"\0":
        runtime.board.console.write(code)
        address += 1


def _memclear(_runtime: Runtime, cpu: Processor, address: int, count: int, *_: int) -> None:
    if _is_positive(count):
        cpu.write(address, bytes(len(cpu.read(address, count))))


def _memcpy(_runtime: Runtime, cpu: Processor, to: int, source: int, count: int, *_: int) -> None:
    """Forward, a byte at a time, so an overlap repeats."""
    if _is_positive(count):
        content = cpu.read(source, count)
        period = to - source if 0 < to - source < count else count
        cpu.write(to, (content[:period] * (count // period + 1))[:count])


def _ws_led(runtime: Runtime, cpu: Processor, count: int, address: int, *_: int) -> None:
    if _is_positive(count):
        runtime.board.pins.send_colours(cpu.read(address, count))


def _is_positive(register: int) -> bool:
    return 0 < register < 1 << 31


# By their place in the table: how many numbers each takes, and what it does.
_NUMBER_ROUTINES: dict[int, tuple[int, Callable[..., int | None]]] = {
    0xC0: (1, lambda runtime, limit: runtime.board.random.below(limit)),
    0xC2: (1, numbers.sine),
    0xC4: (1, lambda runtime, code: runtime.board.console.write_code(code & 255)),
    0xC6: (1, display.print_decimal),
    0xCA: (0, _inkey),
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
    0xE0: (1, lambda runtime, code: runtime.board.serial.send(bytes((code & 255,)))),
}
_POINTER_ROUTINES: dict[int, Callable[..., None]] = {
    0xC8: _putstr,
    0xE4: _memclear,
    0xE6: _memcpy,
    0xEE: _ws_led,
}


@keyword("USR", Needs.ALONE | Needs.DISTURBS)
def call_machine_code(runtime: Runtime, address: int, argument: int = 0) -> Activity[int]:
    board = runtime.board
    if not PCG <= address < END:
        raise BasicError(Error.ILLEGAL_ARGUMENT)
    try:
        cpu = board.processor(_TABLE)
    except NoProcessor as reason:
        board.note(str(reason))
        raise BasicError(Error.ILLEGAL_ARGUMENT) from reason
    cpu.call(address, argument)
    try:
        while True:
            instructions, routine = cpu.run()
            board.clock.run_machine_code(instructions)
            if routine == RETURN:
                return wrap(cpu.arguments()[0])
            if routine is not None:
                board.clock.run_machine_code(_ROUTINE_INSTRUCTIONS)
                cpu.return_with(*_serve(runtime, cpu, routine))
            yield Wait.TIME
    except ProcessorFault as fault:
        if fault.address is not None:
            board.note(
                tr("USR: the code reached #{at:08X}, which is not emulated", at=fault.address)
            )
        if board.firmware.processor != THUMB:
            text = tr(
                "USR: firmware {name} runs on a {processor}, and most machine code is for a "
                "Cortex-M0; try firmware 1.4.3",
                name=board.firmware.name,
                processor=board.firmware.processor,
            )
            board.note(text)
        raise BasicError(Error.SEGMENTATION_FAULT) from fault


def _serve(runtime: Runtime, cpu: Processor, routine: int) -> tuple[int, ...]:
    """Do a routine's work, and return what goes in R0 and on."""
    first, second, *_ = registers = cpu.arguments()
    firmware = runtime.board.firmware
    if routine == DIVIDE:
        return divmod(first, second) if second else (firmware.quotient_by_zero, first)
    if not firmware.has_routine_table:
        runtime.board.note(
            tr("USR: firmware {name} has no table of routines at #C0", name=firmware.name)
        )
        raise ProcessorFault
    if routine in _NUMBER_ROUTINES:
        count, work = _NUMBER_ROUTINES[routine]
        return (work(runtime, *map(wrap, registers[:count])) or 0,)
    if routine in _POINTER_ROUTINES:
        _POINTER_ROUTINES[routine](runtime, cpu, *registers)
        return ()
    runtime.board.note(
        tr("USR: the routine at #{at:X} rewrites flash, which is not emulated", at=routine)
        if routine in _FLASH_WRITERS
        else tr("USR: the routine at #{at:X} is not emulated", at=routine)
    )
    raise ProcessorFault
