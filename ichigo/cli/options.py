"""The options that several subcommands share, and the machine that they describe."""

import math
import os
import re
import stat
from argparse import ArgumentParser, ArgumentTypeError
from glob import glob
from itertools import chain
from pathlib import Path

from ..files.keys import written_keys
from ..files.reading import ListingError
from ..host.examples import examples
from ..host.reading import read_file
from ..host.writing import STANDARD_STREAM
from ..machine import DEFAULT_FIRMWARE, DEVICES, FIRMWARES, FONT_SIZE
from ..session.settings import FLAT_OUT

_HELD = ("LEFT", "RIGHT", "UP", "DOWN", "SPACE", "X", "BTN")


def positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"'{text}' is not a number above 0")


def speed(text: str) -> float:
    return FLAT_OUT if text == "max" else positive(text)


def program_file(text: str) -> str:
    """A file, or else the name of an example; or a folder, a link or `-`."""
    return text if os.path.isfile(text) else str(examples().get(text, text))  # noqa: PTH113


def expanded(names: list[str]) -> list[str]:
    """Expand such names as `*.bas`, which Windows' shells leave to the program."""
    found = ([name] if os.path.lexists(name) else sorted(glob(name)) or [name] for name in names)  # noqa: PTH207
    return [*chain.from_iterable(found)]


def output_file(text: str) -> str:
    """Checked now, so that a long run is not wasted."""
    path = Path(text)
    try:
        if text != STANDARD_STREAM and stat.S_ISDIR(path.stat().st_mode):
            raise ArgumentTypeError(f"cannot write {text}: it is a folder")
    except (FileNotFoundError, NotADirectoryError) as error:
        if not (folder := Path(os.path.realpath(path)).parent).is_dir():
            raise ArgumentTypeError(f"cannot write {text}: there is no folder {folder}") from error
    except OSError as error:
        raise ArgumentTypeError(f"cannot write {text}: {error.strerror}") from error
    return text


def any_folder(text: str) -> Path:
    if os.path.lexists(text) and not Path(text).is_dir():
        raise ArgumentTypeError(f"{text} is not a folder")
    return Path(text)


def existing_folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise ArgumentTypeError(f"{text} is not a folder")
    return Path(text)


def _host(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][-A-Za-z0-9.]*(:[0-9]+)?", text):
        raise ArgumentTypeError(f"'{text}' is not a host's name, such as example.com")
    return text


def _part(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"'{text}' is not a whole number of 1 or more")
    return int(text)


def _encoding(text: str) -> str:
    try:
        "".encode(text)
    except (LookupError, ValueError) as error:
        raise ArgumentTypeError(f"'{text}' is not a text encoding that Python knows") from error
    return text


def _font(text: str) -> tuple[str, bytes]:
    try:
        font = read_file(Path(text))
    except ListingError as error:
        raise ArgumentTypeError(f"{text}: {error}") from error
    if len(font) != FONT_SIZE:
        raise ArgumentTypeError(f"{text} is {len(font)} bytes, and a font is {FONT_SIZE}")
    return text, font


def _slot(text: str) -> tuple[int, str]:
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
    add("--part", type=_part, metavar="N", help="take one of a file's several listings")


def add_shrink_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--shrink", action="store_true", help="as `ichigo shrink` does, on the way in"
    )


def add_large_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--large",
        action="store_true",
        help="let a program that fits grow to 16 KB, as the window does",
    )


def add_hold_option(parser: ArgumentParser) -> None:
    parser.add_argument("--hold", type=str.upper, choices=_HELD, action="append", default=[],
        metavar="KEY", help=f"keep it down, for BTN: {', '.join(_HELD)}")  # fmt: skip


def add_keys_option(parser: ArgumentParser) -> None:
    parser.add_argument("--keys", type=_keys, default=b"", metavar="TEXT",
        help=r"keys for INPUT and INKEY, with \n and names such as {LEFT}")  # fmt: skip


def add_slot_option(parser: ArgumentParser) -> None:
    parser.add_argument("--slot", type=_slot, action="append", default=[], metavar="N=FILE",
        help="fill a slot for this run; the file is never written")  # fmt: skip


def add_start_options(parser: ArgumentParser) -> None:
    """Those that decide what a run meets."""
    add_reading_options(parser)
    add_slot_option(parser)
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help="start RND as SRND N does")
    add("--device", choices=DEVICES, action="append", default=[], metavar="NAME",
        help=f"attach one of: {', '.join(DEVICES)}")  # fmt: skip


def add_board_options(parser: ArgumentParser) -> None:
    """Those that a web page can take too."""
    add_start_options(parser)
    add = parser.add_argument
    add("--font", type=_font, metavar="FILE", help="a 2048-byte font, such as the board's")
    add("--pages", type=existing_folder, metavar="DIR", help="MixJuice reads DIR/host/path")


def add_machine_options(parser: ArgumentParser) -> None:
    add_board_options(parser)
    add = parser.add_argument
    add("--slots", type=any_folder, metavar="DIR", help="the folder for SAVE and LOAD")
    add_keys_option(parser)
    add("--allow-host", type=_host, action="append", default=[], metavar="HOST",
        help="MixJuice may really reach that host")  # fmt: skip


def add_speed_option(parser: ArgumentParser, default: float = 1) -> None:
    meaning = "times the board's speed; default: %(default)s"
    parser.add_argument("--speed", type=speed, default=default, metavar="N|max", help=meaning)


def add_port_option(parser: ArgumentParser, meaning: str) -> None:
    parser.add_argument(
        "--port", metavar="P", help=f"{meaning}: COM3, /dev/ttyUSB0 or a pyserial URL"
    )


def add_view_options(parser: ArgumentParser, default_speed: float = 1) -> None:
    add_machine_options(parser)
    add_speed_option(parser, default_speed)
    add = parser.add_argument
    add("--seconds", type=positive, metavar="S", help="stop after this much emulated time")
    add("--watch", action="store_true", help="reload and rerun when the file changes")
    add("--screenshot", type=output_file, metavar="FILE.png", help="save the last picture")
    add("--record", type=output_file, metavar="FILE.gif", help="record the picture")
    add("--wav", type=output_file, metavar="FILE", help="record the sound")
    add_port_option(parser, "wire the serial line to this port")
