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


class Browser(Protocol):
    address: str  # of the page, less any query or fragment
    storage: Texts  # this site's, shared by its tabs
    tab: Texts  # it lasts as long as this tab
    clipboard: Clipboard

    def download(self, name: str, content: str) -> None: ...

    def pick(self, action: str) -> None:
        """Let the user choose files, and send them with that action."""


def encoded(content: bytes) -> str:
    return b64encode(content).decode()
