"""All that can be done to a machine from outside. Their arguments are plain data."""

from collections.abc import Mapping

from ..basic import revising
from ..basic.commands.display import video
from ..basic.provenance import Provenance
from ..basic.scheduler import Scheduler
from ..board.image import Charges


def type_keys(core: Scheduler, keys: bytes) -> None:
    core.runtime.board.keyboard.typed.extend(keys)


def drop_typed_keys(core: Scheduler) -> None:
    core.runtime.board.keyboard.typed.clear()


def feed(core: Scheduler, keys: bytes) -> None:
    core.runtime.board.keyboard.fed.extend(keys)


def tap(core: Scheduler, keys: bytes) -> None:
    for code in keys:
        core.runtime.board.keyboard.strike(code)


def hold(core: Scheduler, code: int, down: bool) -> None:
    core.runtime.board.keyboard.hold(code, down)


def toggle_kana(core: Scheduler) -> None:
    core.runtime.board.editor.toggle_kana()


def enter(core: Scheduler, line: bytes) -> None:
    for code in line + b"\n":
        core.runtime.board.editor.put(code)
    core.restart(core.interpreter.enter(line))


def receive(core: Scheduler, data: bytes) -> None:
    core.runtime.board.serial.receive(data)


def open_serial_line(core: Scheduler) -> None:
    core.runtime.board.line.open(core.now)


def wire(core: Scheduler, pin: str, level: int | None) -> None:
    core.runtime.board.pins[pin].wired = level


def set_device(core: Scheduler, name: str, attribute: str, value: object) -> None:
    core.runtime.board.devices[name].apply(attribute, value)


def poke(core: Scheduler, address: int, data: bytes) -> None:
    runtime, before = core.runtime, core.runtime.program.image
    runtime.board.memory.write(address, data)
    if runtime.program.image != before:
        _count_edit(core)


def revise(core: Scheduler, image: bytes) -> None:
    revising.revise(core, image)
    _count_edit(core)


def _count_edit(core: Scheduler) -> None:
    runtime = core.runtime
    runtime.provenance = runtime.provenance.edited()
    if core.interpreter.running:  # the rest of this run is the edited program's first
        runtime.provenance = runtime.provenance.run_at(core.now + 1)


def charge(core: Scheduler, charges: Charges) -> None:
    core.runtime.program.charge(charges)


def forget_failure(core: Scheduler) -> None:
    core.interpreter.failure = None


def show_picture(core: Scheduler) -> None:
    video(core.runtime, 1)


def silence(core: Scheduler) -> None:
    core.runtime.board.sound.stop()
    for device in core.runtime.board.devices.values():
        device.silence(core.now)


def inherit(core: Scheduler, provenance: Provenance) -> None:
    core.runtime.provenance = provenance


def seed(core: Scheduler, number: int) -> None:
    core.runtime.board.random.seed(number)


def fill_slot(core: Scheduler, number: int, image: bytes) -> None:
    core.runtime.board.slots.held.save(number, image)
    take_back_slot(core, number)


def take_back_slot(core: Scheduler, number: int) -> None:
    core.runtime.board.slots.lent.images.pop(number, None)


def switch_on(core: Scheduler) -> None:
    core.runtime.discard_program()
    core.restart()
    core.restart(core.interpreter.power_on())


def install(
    core: Scheduler,
    image: bytes,
    slots: Mapping[int, bytes],
    pokes: Mapping[int, int],
    from_slot: int | None,
    is_edit: bool,
) -> None:
    runtime, board = core.runtime, core.runtime.board
    core.restart()
    if is_edit:
        runtime.program.replace(image)
        runtime.provenance = runtime.provenance.edited()
    else:
        runtime.discard_program()
        runtime.take_program(image)
    core.interpreter.failure = None
    board.sound.stop()
    if from_slot is not None:
        runtime.last_slot = from_slot
    board.slots.lend(slots)
    for address, value in pokes.items():
        board.memory.poke(address, value)
