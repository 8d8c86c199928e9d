"""What a session needs of the computer that it runs on."""

from contextlib import AbstractContextManager
from datetime import datetime
from typing import BinaryIO, Protocol

from ..files.glyphs import Dots
from ..files.reading import Source


class Clipboard(Protocol):
    def get(self) -> str: ...

    def put(self, text: str) -> None: ...


class Copies(Protocol):
    """Where unsaved programs are kept. Each call may raise OSError."""

    def write(self, text: str, name: str | None = None) -> str:
        """Make a copy, or rewrite the one named. Returns its name."""

    def remove(self, name: str) -> None: ...

    def name_for(self, last_part: str) -> str:
        """Return the whole name that a file of that name has here."""

    def put(self, name: str, content: bytes) -> None:
        """Write a slot's source, which never gives way to newer copies."""

    def sources(self) -> list[str]:
        """Return the names of the slots' sources."""

    def names(self) -> list[str]:
        """The oldest first. Slots' previous contents come before the listings."""

    def time_of(self, name: str) -> str:
        """Return when it was written, as in "2000-12-31 23:59:59", or nothing if unknown."""


class Wire(Protocol):
    """A real serial port, which the machine's line is attached to."""

    def poll(self) -> bytes:
        """What has come in. Raises OSError, once, if the port has failed."""


class Host(Protocol):
    clipboard: Clipboard
    copies: Copies
    slot_folder: str

    def use_slot_folder(self, folder: str) -> None:
        """Keep copies there from now on. Raises OSError."""

    def is_remembered(self, switch: str) -> bool:
        """Say whether that switch was on when it was last used."""

    def remember(self, switch: str, is_on: bool) -> None: ...

    def seconds(self) -> float: ...

    def local_time(self) -> datetime: ...

    def is_leaving(self) -> bool:
        """Whether we have been asked to end, as by a signal."""

    def read(self, name: str) -> Source:
        """Raises ListingError."""

    def version(self, name: str) -> object:
        """It differs once the file has been written; None if there is no such file."""

    def writing(self, name: str) -> AbstractContextManager[BinaryIO]:
        """All is written, or nothing. Raises OSError."""

    def folder_of(self, name: str | None) -> str:
        """The one that holds that file or folder; with None, where we were started."""

    def entries(self, folder: str) -> list[tuple[str, bool]]:
        """Each name in it, and whether that is a folder. Raises OSError."""

    def join(self, folder: str, name: str) -> str:
        """A name that is already whole, or a link, stays as it is."""

    def read_picture(self, name: str) -> Dots:
        """Raises ListingError."""

    def examples(self) -> dict[str, Source]: ...

    def new_name(self, suffix: str) -> str:
        """For a file that the user has not named."""
