"""The port through which MixJuice reaches the web."""

from typing import NamedTuple, Protocol


class Request(NamedTuple):
    scheme: str
    host: str  # in small letters
    port: int | None
    path: str  # with any query, percent-encoded
    body: bytes | None = None  # for a POST
    content_type: str | None = None

    @property
    def place(self) -> str:
        return self.host if self.port is None else f"{self.host}:{self.port}"


class Response(NamedTuple):
    status: int = 0  # 0 if there was no connection
    body: bytes = b""
    note: str = ""


class Web(Protocol):
    def start(self, request: Request) -> int:
        """Returns a ticket."""

    def poll(self, ticket: int) -> Response | None:
        """None while it is on its way."""
