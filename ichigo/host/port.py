"""What a session needs of the computer that it runs on."""

from contextlib import AbstractContextManager
from datetime import datetime
from typing import BinaryIO, Protocol

from ..files.glyphs import Dots
from ..files.reading import Source
from .kept import KeptWork


class Clipboard(Protocol):
    def get(self) -> str: ...

    def put(self, text: str) -> None: ...


class Cable(Protocol):
    """A real serial port. No call waits, and a failure is an OSError of one plain line."""

    @property
    def is_open(self) -> bool: ...

    def write(self, data: bytes) -> None: ...

    def poll(self) -> bytes:
        """Return what has come in. If the port has failed, it raises that once."""

    def close(self) -> None: ...


class Host(Protocol):
    clipboard: Clipboard
    kept: KeptWork

    def use_slot_folder(self, folder: str) -> None:
        """Keep all work there from now on. It may raise OSError."""

    def ports(self) -> dict[str, str]:
        """Return the name of each serial port that may lead to a board, with its description."""

    def connect(self, port: str) -> Cable:
        """Open that port. It may raise OSError."""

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
