"""A host with nothing behind it but memory, whose clock moves when it is told to."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import BinaryIO

from ..files.glyphs import Dots
from ..files.reading import ListingError, Source
from ..wording import tr
from .kept import KeptWork
from .port import Cable, Clipboard
from .storage import Memory


class MemoryClipboard:
    def __init__(self) -> None:
        self._text = ""

    def get(self) -> str:
        return self._text

    def put(self, text: str) -> None:
        self._text = text


class MemoryHost:
    def __init__(self) -> None:
        self.now = 0.0
        self.files: dict[str, bytes] = {}
        self.clipboard: Clipboard = MemoryClipboard()
        self.kept = KeptWork(Memory())
        self.cables: dict[str, Cable] = {}
        self._switches: dict[str, bool] = {}

    def use_slot_folder(self, folder: str) -> None:
        self.kept.storage = Memory()

    def ports(self) -> dict[str, str]:
        return dict.fromkeys(self.cables, "")

    def connect(self, port: str) -> Cable:
        return self.cables[port]

    def is_remembered(self, switch: str) -> bool:
        return self._switches.get(switch, False)

    def remember(self, switch: str, is_on: bool) -> None:
        self._switches[switch] = is_on

    def seconds(self) -> float:
        return self.now

    def local_time(self) -> datetime:
        return datetime(2000, 1, 1) + timedelta(seconds=self.now)

    def is_leaving(self) -> bool:
        return False

    def read(self, name: str) -> Source:
        if name not in self.files:
            raise ListingError(tr("there is no file {name}", name=name))
        return Source(name, self.files[name])

    def version(self, name: str) -> object:
        return self.files.get(name)

    @contextmanager
    def writing(self, name: str) -> Iterator[BinaryIO]:
        yield (file := io.BytesIO())
        self.files[name] = file.getvalue()

    def folder_of(self, name: str | None) -> str:
        return ""

    def entries(self, folder: str) -> list[tuple[str, bool]]:
        if folder:
            raise NotADirectoryError
        return [(name, False) for name in self.files]

    def join(self, folder: str, name: str) -> str:
        return name

    def read_picture(self, name: str) -> Dots:
        raise ListingError(tr("there is no file {name}", name=name))

    def examples(self) -> dict[str, Source]:
        return {}

    def new_name(self, suffix: str) -> str:
        return f"ichigo-{len(self.files)}{suffix}"
