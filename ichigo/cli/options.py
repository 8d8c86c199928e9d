"""The options that several subcommands share, and the machine that they describe."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

import platformdirs

from ..board.firmware import DEFAULT_FIRMWARE, FIRMWARES
from ..board.font import FONT_SIZE
from ..files.examples import examples
from ..files.keys import written_keys
from ..files.reading import ListingError, read_file
from ..machine import Machine
from ..ui.pacing import FLAT_OUT
from .report import UsageError, note


def positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"'{text}' is not a number above 0")


def speed(text: str) -> float:
    return FLAT_OUT if text == "max" else positive(text)


def program_file(text: str) -> Path:
    """A file, or else the name of an example."""
    return Path(text) if Path(text).is_file() else examples().get(text, Path(text))


def output_file(text: str) -> Path:
    """Checked now, so that a long run is not wasted."""
    path = Path(text)
    if path.is_dir() or not path.parent.is_dir():
        reason = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise ArgumentTypeError(f"cannot write {text}: {reason}")
    return path


def _folder(text: str) -> Path:
    if Path(text).exists() and not Path(text).is_dir():
        raise ArgumentTypeError(f"{text} is not a folder")
    return Path(text)


def _encoding(text: str) -> str:
    try:
        "".encode(text)
    except (LookupError, ValueError) as error:
        raise ArgumentTypeError(f"'{text}' is not a text encoding that Python knows") from error
    return text


def _font(text: str) -> bytes:
    try:
        font = read_file(Path(text))
    except ListingError as error:
        raise ArgumentTypeError(f"{text}: {error}") from error
    if len(font) != FONT_SIZE:
        raise ArgumentTypeError(f"{text} is {len(font)} bytes, and a font is {FONT_SIZE}")
    return font


def _slot(text: str) -> tuple[int, Path]:
    number, _, name = text.partition("=")
    if not number.isdecimal() or not name:
        raise ArgumentTypeError(f"'{text}' is not N=FILE, as in 1=part2.bas")
    return int(number), program_file(name)


def _keys(text: str) -> bytes:
    try:
        return written_keys(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from error


def add_reading_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--firmware", choices=FIRMWARES, default=DEFAULT_FIRMWARE, help="default: %(default)s")
    add("--encoding", type=_encoding, metavar="CODEC", help="of the file, such as cp932")


def add_machine_options(parser: ArgumentParser) -> None:
    add_reading_options(parser)
    add = parser.add_argument
    add("--font", type=_font, metavar="FILE", help="a 2048-byte font, such as the board's")
    add("--slots", type=_folder, metavar="DIR", help="the folder for SAVE and LOAD")
    add("--slot", type=_slot, action="append", default=[], metavar="N=FILE",
        help="fill a slot for this run; the file is never written")  # fmt: skip
    add("--seed", type=int, metavar="N", help="start RND as SRND N does")
    add("--keys", type=_keys, default=b"", metavar="TEXT",
        help=r"keys for INPUT and INKEY, with \n and names such as {LEFT}")  # fmt: skip


def add_view_options(parser: ArgumentParser, default_speed: float = 1) -> None:
    add_machine_options(parser)
    add = parser.add_argument
    add("--speed", type=speed, default=default_speed, metavar="N|max",
        help="times the board's speed; default: %(default)s")  # fmt: skip
    add("--seconds", type=positive, metavar="S", help="stop after this much emulated time")
    add("--watch", action="store_true", help="reload and rerun when the file changes")
    add("--screenshot", type=output_file, metavar="FILE.png", help="save the last picture")
    add("--record", type=output_file, metavar="FILE.gif", help="record the picture")
    add("--wav", type=output_file, metavar="FILE", help="record the sound")


def build_machine(options: Namespace, interactive: bool) -> Machine:
    """Only a person at the machine gets the saved slots without asking."""
    default = platformdirs.user_data_path("ichigo", appauthor=False) / "slots"
    machine = Machine(
        options.firmware, options.slots or (default if interactive else None), options.font
    )
    for number, path in options.slot:
        try:
            note(*(f"{path}: {it}" for it in machine.fill_slot(number, path, options.encoding)))
        except ValueError as error:
            raise UsageError(f"--slot: {error}") from error
    if any(number == 0 for number, _ in options.slot):  # it may start with @ARUN
        machine.scheduler.restart(machine.scheduler.interpreter.power_on())
    if options.seed is not None:
        machine.seed(options.seed)
    machine.feed(options.keys)
    return machine
