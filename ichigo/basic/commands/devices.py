"""Time, keys, sound, pins, the serial port and I2C."""

from ...board.clock import FRAME, SCAN_LINE
from ...board.keyboard import HELD_BITS
from ...board.memory import ARRAY_LENGTH, END, KEYS_HELD, LARGE_PROGRAM, PCG
from ...wording import tr
from ..errors import BasicError, Error
from ..runtime import Runtime
from .files import file_errors
from .registry import THE_KEYS, Needs, keyword

_ON_THE_BUS = Needs.ALONE | Needs.DISTURBS
_NAMED_BAUDS = {0: 115_200, -1: 57_600, -2: 38_400}


@keyword("WAIT", Needs.CLOCK)
def wait(runtime: Runtime, count: int, full_power: int = 1) -> None:
    clock = runtime.board.clock
    if count < 0:
        clock.wait_lines(-count)
    clock.wait(count)
    if not full_power and runtime.board.screen.on:  # the picture was off meanwhile
        clock.start_frame()


@keyword("CLT", Needs.CLOCK)
def clear_ticks(runtime: Runtime) -> None:
    runtime.board.clock.wait(int(runtime.board.firmware.follows_frames))
    runtime.board.clock.zero_ticks()


@keyword("TICK", Needs.CLOCK, result=(0, 32767))
def ticks(runtime: Runtime, in_scan_lines: int = 0) -> int:
    return runtime.board.clock.ticks(SCAN_LINE if in_scan_lines else FRAME)


@keyword("INKEY", Needs.CLOCK | Needs.DISTURBS, result=(0, 256), writes=THE_KEYS)
def next_key(runtime: Runtime) -> int:
    key = runtime.board.keyboard.poll()
    return 0 if key is None else key or 256


@keyword("CLK", acts_before_end_check=True, writes=THE_KEYS)
def clear_keys(runtime: Runtime) -> None:
    runtime.board.keyboard.clear()


@keyword("BTN", result=(0, 255))
def button(runtime: Runtime, key: int = 0) -> int:
    if key == 0:
        return int(runtime.board.pins.button)
    held = runtime.board.memory.data[KEYS_HELD]
    return held if key < 0 else int(held & HELD_BITS.get(key, 0) != 0)


@keyword("KBD")
def set_layout(runtime: Runtime, layout: int) -> None:
    runtime.board.keyboard.layout = int(layout != 0)
    runtime.board.note(tr("KBD changes VER(2) only: keys follow this computer's own layout"))


@keyword("BEEP", Needs.CLOCK)
def beep(runtime: Runtime, *period_and_frames: int) -> None:
    runtime.board.sound.beep(*period_and_frames)


@keyword("PLAY", Needs.CLOCK)
def play(runtime: Runtime, address: int = 0) -> None:
    if address:
        runtime.board.sound.play(address)
    else:
        runtime.board.sound.stop()


@keyword("TEMPO")
def set_tempo(runtime: Runtime, tempo: int) -> None:
    runtime.board.sound.set_tempo(tempo)


@keyword("SOUND", result=(0, 1))
def is_sounding(runtime: Runtime) -> int:
    return int(runtime.board.sound.playing)


@keyword("LED", acts_before_end_check=True)
def led(runtime: Runtime, value: int) -> None:
    runtime.board.pins["LED"].drive(value != 0)


@keyword("OUT", acts_before_end_check=True)
def out(runtime: Runtime, pin_or_bits: int, value: int | None = None) -> None:
    runtime.board.pins.out(*((0, pin_or_bits) if value is None else (pin_or_bits, value)))


@keyword("IN", result=(0, 2047))
def read_pin(runtime: Runtime, number: int = 0) -> int:
    return runtime.board.pins.read(number)


@keyword("ANA", result=(0, 1023))
def read_analogue(runtime: Runtime, number: int = 0) -> int:
    return runtime.board.pins.read_analogue(number)


@keyword("PWM", Needs.CLOCK)
def pulse(runtime: Runtime, number: int, width: int, period: int = 0) -> None:
    runtime.board.pins.pulse(number, width, period)


@keyword("DAC")
def drive_analogue(runtime: Runtime, number: int, level: int) -> None:
    runtime.board.pins.drive_analogue(number, level)


@keyword("CLO", acts_before_end_check=True)
def reset_pins(runtime: Runtime) -> None:
    runtime.board.pins.reset()


@keyword("WS.LED")
def send_colours(runtime: Runtime, count: int, repeat: int = 1) -> None:
    if 3 * count <= ARRAY_LENGTH:
        cells = runtime.board.memory.words[: 3 * max(count, 0)]
        runtime.board.pins.send_colours(bytes(it & 255 for it in cells), repeat)


@keyword("UART", Needs.ALONE)
def set_serial_modes(runtime: Runtime, tx: int, rx: int = 1) -> None:
    runtime.board.serial.set_modes(tx, rx)


@keyword("BPS", Needs.ALONE)
def set_speeds(runtime: Runtime, speed: int, *_: int) -> None:
    board = runtime.board
    board.line.deliver(board.clock.now)  # at the old speed
    board.clock.interrupt()
    board.serial.baud = _NAMED_BAUDS.get(speed, speed if speed > 0 else -100 * speed)
    board.serial.empty_at = 0


def _check_bytes(runtime: Runtime, first: int, count: int) -> None:
    """Fail unless all those bytes are in RAM, or in a large program's text."""
    regions = (PCG, END), (LARGE_PROGRAM, runtime.board.memory.large_end)
    if count > 0 and not any(start <= first <= end - count for start, end in regions):
        raise BasicError(Error.ILLEGAL_ARGUMENT)


def _i2c_command(runtime: Runtime, arguments: tuple[int, ...]) -> bytes:
    """Return the bytes named by no arguments, by one byte, or by an address and a length."""
    if len(arguments) == 2:
        _check_bytes(runtime, *arguments)
        return runtime.board.memory.read(arguments[0], max(arguments[1], 0))
    return bytes(byte & 255 for byte in arguments)


@keyword("I2CR", _ON_THE_BUS, result=(0, 1))
def i2c_read(runtime: Runtime, device: int, *arguments: int) -> int:
    to, count = arguments[-2:]
    _check_bytes(runtime, to, count)
    with file_errors(runtime):
        data = runtime.board.i2c.transfer(device, _i2c_command(runtime, arguments[:-2]), count)
    runtime.board.memory.write(to, data or b"")
    return int(data is None)


@keyword("I2CW", _ON_THE_BUS, result=(0, 1))
def i2c_write(runtime: Runtime, device: int, *arguments: int) -> int:
    message = _i2c_command(runtime, arguments[:-2]) + _i2c_command(runtime, arguments[-2:])
    with file_errors(runtime):
        return int(runtime.board.i2c.transfer(device, message) is None)


@keyword("IOT.IN", result=(0, 255))
@keyword("IOT.OUT")
def talk_to_modem(runtime: Runtime, *_: int) -> int:
    runtime.board.note(tr("no IoT modem is attached: IOT.IN() gives 0 and IOT.OUT sends nothing"))
    return 0
