"""The Host that is a web page."""

from datetime import datetime

from ...files.reading import Source
from .. import environment
from ..examples import example_sources
from ..kept import KeptWork
from ..port import Cable
from ..stand_in import MemoryHost
from .cable import WebCable
from .port import Browser


class BrowserHost(MemoryHost):
    """It has no folders: files come from a picker, and go as downloads."""

    def __init__(self, browser: Browser, kept: KeptWork) -> None:
        super().__init__()
        self.clipboard = browser.clipboard
        self.kept = kept
        self._storage = browser.storage
        self._serial = browser.serial

    def ports(self) -> dict[str, str]:
        return {"": ""}  # the browser itself asks which

    def connect(self, port: str) -> Cable:
        return WebCable(self._serial)

    def is_remembered(self, switch: str) -> bool:
        return self._storage.get(switch) == "on"

    def remember(self, switch: str, is_on: bool) -> None:
        self._storage.put(switch, "on" if is_on else "off")

    def seconds(self) -> float:
        return environment.seconds()

    def local_time(self) -> datetime:
        return datetime.now()

    def examples(self) -> dict[str, Source]:
        return example_sources()
