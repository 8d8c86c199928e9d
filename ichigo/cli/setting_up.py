"""Makes the machine that the options describe, and checks the files that they name."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ..files.links import is_link
from ..files.listing import Listing, TooLarge
from ..files.reading import ListingError
from ..host.clashes import first_clash, is_same_file
from ..host.environment import default_slot_folder
from ..host.examples import examples
from ..host.system import System
from ..host.writing import STANDARD_STREAM
from ..machine import Machine
from ..session.settings import Settings
from ..wording import tr
from .report import UsageError, note

if TYPE_CHECKING:
    from ..tools.shrinking import Shrunk


class StillTooLarge(ListingError):
    """Shrinking has not made it fit."""


def shrunk(machine: Machine, read: Callable[[], Listing]) -> "Shrunk":
    """Read a program of any size, and shrink it."""
    from ..tools.debug.rewind import finished
    from ..tools.shrinking import shrinking  # most commands start without it

    try:
        listing = read()
    except TooLarge as error:
        listing = error.listing
    return finished(shrinking(listing, machine.spare_board()))


def _shrunk_on_the_way_in(machine: Machine, read: Callable[[], Listing]) -> Listing:
    result = shrunk(machine, read)
    if not result.fits:
        note(*result.obstacles())
        raise StillTooLarge(result.headline)
    note(result.headline)
    return result.listing


def read_program(machine: Machine, host: System, name: str, options: Namespace) -> Listing:
    def read() -> Listing:
        return machine.read(host.read(name), options.encoding, options.part)

    listing = _shrunk_on_the_way_in(machine, read) if getattr(options, "shrink", False) else read()
    for number, path in getattr(options, "slot", ()):
        if listing.from_slot is None and is_same_file(path, name):
            listing.from_slot = number
    return listing


def read_alone(name: str, options: Namespace) -> bytes:
    """The program's 1024 bytes, to be written in another form."""
    listing = read_program(Machine(options.firmware), System(), name, options)
    note(*listing.notes)
    if listing.pokes or listing.slots:
        note(
            tr("only the program's 1024 bytes are written, not other memory or slots that it fills")
        )
    return listing.image


def title_of(name: str | None) -> str:
    return "" if not name or name == STANDARD_STREAM or is_link(name) else Path(name).name


def own_file(options: Namespace) -> str | None:
    """The file that Save may write: not an example, a link, a folder, a pipe or a shrunk source."""
    name: str | None = None if options.shrink else options.file
    is_file = name and title_of(name) and Path(name).is_file()
    return name if is_file and Path(name or "") not in examples().values() else None


def refuse_clashes(inputs: list[str], outputs: list[str], slot_folder: Path | None = None) -> None:
    if clash := first_clash(inputs, outputs, slot_folder):
        raise UsageError(clash)


def settings_of(options: Namespace, *inputs: str | None, export: str | None = None) -> Settings:
    """The first input is the one that --watch watches."""
    if options.watch and not title_of(inputs[0]):
        raise UsageError("--watch needs a file to watch")
    read = [*inputs, *(path for _, path in options.slot), options.font and options.font[0]]
    written = [options.screenshot, options.record, options.wav, export]
    folder = options.slots or default_slot_folder()
    refuse_clashes([it for it in read if it], [it for it in written if it], folder)
    return Settings(
        title=title_of(inputs[0]),
        speed=options.speed,
        seconds=options.seconds,
        encoding=options.encoding,
        watched=inputs[0] if options.watch else None,
        screenshot=options.screenshot,
        gif=options.record,
        wav=options.wav,
    )


def connect(machine: Machine, settings: Settings, port: str | None) -> None:
    """The port is opened once, however many machines follow one another."""
    if port:
        from ..host.serial_ports import Port  # pyserial is slow to import

        wire = settings.wire if isinstance(settings.wire, Port) else Port(port)
        machine.attach(wire)
        settings.wire = wire


def fill_slots(machine: Machine, host: System, options: Namespace) -> dict[int, bytes]:
    images = {}
    for number, name in options.slot:
        try:
            listing = machine.read(host.read(name), options.encoding)
            note(*(f"{name}: {it}" for it in machine.hold_in_slot(number, listing)))
        except ValueError as error:
            raise UsageError(f"--slot: {error}") from error
        images[number] = listing.image
    return images


def build_machine(
    options: Namespace, host: System, interactive: bool, is_in_view: bool = False
) -> Machine:
    """Make the machine that the options describe.

    Only a person gets the saved slots without asking, and only a view takes a large program.
    """
    folder = options.slots or (default_slot_folder() if interactive else None)
    machine = Machine(
        options.firmware,
        folder,
        options.font and options.font[1],
        devices=options.device,
        pages=options.pages,
        allow_hosts=options.allow_host,
        large=options.large or is_in_view,
    )
    machine.let_grow(options.large)
    fill_slots(machine, host, options)
    if any(number == 0 for number, _ in options.slot):  # it may start with @ARUN
        machine.switch_on()
    give_inputs(machine, options)
    return machine


def give_inputs(machine: Machine, options: Namespace) -> None:
    if options.seed is not None:
        machine.seed(options.seed)
    machine.feed(options.keys)
    for key in getattr(options, "hold", ()):
        if key == "BTN":
            machine.pins.button = True
        else:
            machine.hold(key, True)
