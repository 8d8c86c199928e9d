"""SAVE, LOAD, LRUN and FILES."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...board.image import is_whole, lines_of, used_size
from ...board.memory import is_direct
from ...board.slots import ERASED, MemorySlots, SlotError, about_lent
from ...wording import tr
from ..errors import BasicError, Error
from ..runtime import DONE, Activity, Happening, Runtime, Wait
from .registry import Needs, keyword
from .running import print_paged, run, start_of

_FILES_WIDTH = 30
_FILES_PAUSE_FRAMES = 60


@contextmanager
def file_errors(runtime: Runtime) -> Iterator[None]:
    """The machine says `File error`, and the host says why."""
    runtime.board.clock.interrupt()  # the disk is slow, so let a view have its turn after this
    try:
        yield
    except SlotError as error:
        runtime.board.note(str(error))
        raise BasicError(Error.FILE) from error


def read_slot(runtime: Runtime, slot: int) -> bytes | None:
    """The slot's program, or None if it was never saved."""
    image = runtime.board.slots.read(slot)
    if image is None or image == ERASED:
        return None
    if not is_whole(image):
        raise runtime.board.slots.store(slot).damaged(slot, tr("its lines do not form a program"))
    return image


def first_line_of(runtime: Runtime, slot: int) -> bytes:
    try:
        lines = lines_of(read_slot(runtime, slot) or b"")
    except SlotError as error:
        runtime.board.note(str(error))
        return b""
    return lines[0].text if lines else b""


def load_slot(runtime: Runtime, slot: int) -> None:
    runtime.last_slot = slot  # even if it is bad or empty, so that a bare SAVE goes there
    with file_errors(runtime):
        image = read_slot(runtime, slot)
        if image is None:
            raise SlotError(tr("nothing is saved in slot {number}", number=slot))
        image, pokes = runtime.board.slots.source_for(slot, image)
    for address, value in pokes.items():
        runtime.board.memory.poke(address, value)
    runtime.take_program(image, not isinstance(runtime.board.slots.store(slot), MemorySlots))
    runtime.announce(Happening.LOADED)


def _load_over(runtime: Runtime, after: int, slot: int | None) -> None:
    slots, slot = runtime.board.slots, runtime.last_slot if slot is None else slot
    lent = slots.lent
    runtime.discard_program(after)
    if slot in lent.images:  # it is another part of the same listing
        slots.lent = lent
    load_slot(runtime, slot)


@keyword("SAVE", Needs.STEERS)
def save(runtime: Runtime, after: int, slot: int | None = None) -> Activity[int]:
    slots, image = runtime.board.slots, runtime.program.image
    runtime.last_slot = slot = runtime.last_slot if slot is None else slot
    with file_errors(runtime):
        slots.check(slot)
        while not (copy := slots.copy_of(image)):
            runtime.board.clock.wait(1)
            yield Wait.TIME
        slots.save_program(slot, copy, is_by_person=is_direct(after))
    runtime.provenance = runtime.provenance._replace(saves=runtime.provenance.saves + 1)
    runtime.say(b"Saved %dbyte" % used_size(lines_of(copy)))
    return after


@keyword("LOAD", Needs.STEERS)
def load(runtime: Runtime, after: int, slot: int | None = None) -> int:
    _load_over(runtime, after, slot)
    runtime.say(b"Loaded %dbyte" % runtime.program.size)
    return DONE


@keyword("LRUN", Needs.STEERS)
def load_and_run(runtime: Runtime, after: int, slot: int | None = None, line: int = 0) -> int:
    _load_over(runtime, after, slot)
    runtime.clear_stacks()
    return start_of(runtime, line) if line else run(runtime, after, clear_keys=False)


@keyword("FILES")
def list_files(runtime: Runtime, *limits: int) -> Activity[None]:
    slots = runtime.board.slots
    if limits == (0,):
        limits = (slots.numbers[-1],)
    first, last = (0, *limits)[-2:] if limits else (0, slots.flash[-1])
    chosen = [n for n in slots.numbers if first <= n <= last]
    if slots.lent.images.keys() & chosen:
        runtime.board.note(about_lent(slots.lent.images))
    rows = ((b"%d %s" % (n, first_line_of(runtime, n))).removesuffix(b" ") for n in chosen)
    yield from print_paged(runtime, (row[:_FILES_WIDTH] for row in rows), _FILES_PAUSE_FRAMES)


@keyword("FILE")
def last_slot(runtime: Runtime) -> int:
    return runtime.last_slot
