"""What the command line asks of a session."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from ..files.listing import Listing
from ..host.port import Cable

FLAT_OUT = math.inf


@dataclass
class Settings:
    """The options that a session starts with."""

    title: str = ""
    file: str | None = None  # that the program belongs to
    offers_parts: bool = False
    speed: float = 1
    seconds: float | None = None
    encoding: str | None = None
    watched: str | None = None
    read: Callable[[], Listing] | None = None  # the program, again, when that changes
    screenshot: str | None = None
    gif: str | None = None
    wav: str | None = None
    wire: Cable | None = None
    has_buttons: bool = False  # so a note need not name command-line options
    has_touch: bool = False
    site: str | None = None  # the address of the page that we are, if we are one
