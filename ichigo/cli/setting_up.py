"""Makes the machine that the options describe, and checks the files that they name."""

from argparse import Namespace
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
    from ..tools.copying import Shrunk

_BOARD_BYTES = 1024


def reader_for(options: Namespace) -> Machine:
    """Return a machine to read files with, which takes a large program."""
    font = getattr(options, "font", None)
    return Machine(options.firmware, font=font and font[1], large=True)


def read_any_size(host: System, name: str, options: Namespace) -> Listing:
    """Read a source to make the board's copy from. It may be too large to run."""
    try:
        return reader_for(options).read(host.read(name), options.encoding, options.part)
    except TooLarge as error:
        return error.listing


def copy_of(listing: Listing, options: Namespace, checks: bool = True) -> "Shrunk":
    """Make the board's copy of a program."""
    from ..tools.copying import copying  # most commands start without it
    from ..tools.debug.rewind import finished

    board, shrinks = Machine(options.firmware).spare_board(), getattr(options, "shrink", False)
    return finished(copying(listing, board, shrinks, checks))


def for_a_board(listing: Listing, name: str, options: Namespace) -> Listing:
    """Return the program if a board can take it as it is, and otherwise the board's copy."""
    if not listing.needs_copy and not getattr(options, "shrink", False):
        return listing
    result = copy_of(listing, options)
    title = title_of(name) or tr("the program")
    if not result.fits:
        note(*result.obstacles())
        raise ListingError(f"{title}: " + result.headline)
    note(tr("{name}: the board's copy is taken: {sizes}", name=title, sizes=result.headline))
    return result.listing


def read_program(host: System, name: str, options: Namespace) -> Listing:
    """Read a program to run: the board's copy if --shrink asks for that, and else the source."""
    if getattr(options, "shrink", False):
        listing = for_a_board(read_any_size(host, name, options), name, options)
    else:
        listing = reader_for(options).read(host.read(name), options.encoding, options.part)
    if listing.set_up.asks_to_compile:
        listing.charges = (copy := copy_of(listing, options, checks=False)).charges
        if not copy.fits:
            note(tr("nothing was compiled, so it runs at BASIC's pace"), *copy.obstacles())
    for number, path in getattr(options, "slot", ()):
        if listing.from_slot is None and is_same_file(path, name):
            listing.from_slot = number
    return listing


def read_alone(name: str, options: Namespace, is_for_a_board: bool = True) -> Listing:
    """Return the program, to be written in another form."""
    listing = read_any_size(System(), name, options)
    note(*listing.notes)
    if listing.slots:
        note(tr("only the program is taken, and not the slots that come with it"))
    return for_a_board(listing, name, options) if is_for_a_board else listing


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


def slots_of(host: System, options: Namespace) -> dict[int, bytes]:
    """Return what --slot puts in each slot."""
    images, whole = {}, Namespace(**vars(options) | {"part": None, "shrink": False})
    for number, name in options.slot:
        try:
            listing = for_a_board(read_any_size(host, name, whole), name, whole)
            note(*(f"{name}: {it}" for it in reader_for(options).hold_in_slot(number, listing)))
        except ValueError as error:
            raise UsageError(f"--slot: {error}") from error
        images[number] = listing.image
    return images


def needs_room(listing: Listing | None, options: Namespace) -> bool:
    """Say whether the machine must hold more than a board does."""
    return options.large or (listing is not None and listing.size > _BOARD_BYTES)


def build_machine(
    options: Namespace,
    host: System,
    listing: Listing | None,
    interactive: bool = False,
    is_in_view: bool = False,
) -> Machine:
    """Make the machine that the options describe, with the listing in it.

    Only a person gets the saved slots without asking.
    """
    machine = Machine(
        options.firmware,
        host.kept if interactive or options.slots else None,
        options.font and options.font[1],
        devices=options.device,
        pages=options.pages,
        allow_hosts=options.allow_host,
        large=is_in_view or needs_room(listing, options),
    )
    for number, image in slots_of(host, options).items():
        machine.hold_in_slot(number, Listing(image))
    if any(number == 0 for number, _ in options.slot):  # it may start with @ARUN
        machine.switch_on()
    give_inputs(machine, options)
    if listing:
        machine.install(listing)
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
