"""What the page's browser.js gives to Python. Bytes cross as Base64."""

from base64 import b64encode
from collections.abc import Iterable
from typing import Protocol

from ..port import Clipboard


class Texts(Protocol):
    """One of the browser's stores of texts by name."""

    def get(self, name: str) -> str | None: ...

    def put(self, name: str, text: str) -> str | None:
        """Returns "full" or "blocked" if it could not."""

    def remove(self, name: str) -> None: ...

    def names(self) -> Iterable[str]: ...


class WebSerial(Protocol):
    """One serial port at a time, as serial.js has it."""

    def open(self) -> None:
        """Let the user choose a port. It must be called while a click is being answered."""

    def state(self) -> str:
        """Return "opening", "open", or the name of what has gone wrong."""

    def write(self, data: str) -> None: ...

    def take(self) -> str: ...

    def close(self) -> None: ...


class Browser(Protocol):
    address: str  # of the page, less any query or fragment
    storage: Texts  # this site's, shared by its tabs
    tab: Texts  # it lasts as long as this tab
    clipboard: Clipboard
    serial: WebSerial

    def download(self, name: str, content: str) -> None: ...

    def pick(self, action: str) -> None:
        """Let the user choose files, and send them with that action."""


def encoded(content: bytes) -> str:
    return b64encode(content).decode()
