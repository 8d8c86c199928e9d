"""MixJuice, the Wi-Fi board: it reads what is printed, and its replies arrive as keys."""

import re
from urllib.parse import quote

from ..board.clock import FRAME, NEVER, SECOND
from ..board.serial import POWER_ON_BAUD
from ..wording import tr
from .device import Card, Device
from .web import Request, Response, Web

LONGEST_LINE, LARGEST_POST, _MOST_WAITING = 1024, 16_384, 32
_MILLISECOND = SECOND // 1000
_SHORTEST_PAUSE = SECOND * 10 // POWER_ON_BAUD
_ADDRESS = re.compile(rb"([A-Za-z0-9][-A-Za-z0-9.]{0,252})(?::([0-9]{1,5}))?(/.*|$)", re.DOTALL)
_POST = re.compile(rb"MJ POST(S?) (START|END) *(.*)", re.DOTALL)
# The header is always one of these, and never the program's own text.
_CONTENT_TYPES = (
    "application/json",
    "application/x-www-form-urlencoded",
    "application/xml",
    "text/csv",
    "text/plain",
)
_OK = b"'OK\r\n"
_NETWORK = b"ichigo"


class MixJuice(Device):
    STATE = (
        *("next_change", "_line", "_post", "_waiting", "_reply", "_fetching"),
        *("_pause", "_content_type", "is_connected"),
    )
    web: Web  # which whoever attaches it supplies

    def switch_on(self) -> None:
        self.next_change = NEVER
        self._line = self._reply = b""
        self._post: tuple[bytes, bytes] | None = None  # its START line, and the body so far
        self._waiting: list[tuple[bytes, bytes]] = []  # commands, each with any body
        self._fetching: tuple[int, bytes] | None = None  # a ticket, and the host
        self._pause = 30 * _MILLISECOND
        self._content_type: str | None = None
        self.is_connected = True
        self._board.line.built_in.append(self._receive)
        self._board.line.open(0)
        self._board.timed.append(self)

    @property
    def is_busy(self) -> bool:
        return self.next_change != NEVER

    def card(self) -> Card:
        state = tr("connected") if self.is_connected else tr("not connected")
        if count := len(self._reply):
            state = tr("{count} bytes to come", count=count)
        return Card("MixJuice", lines=(state,))

    def catch_up(self, time: int) -> None:
        while self.next_change <= time:
            if self._reply:
                self._send_a_byte()
            elif self._fetching:
                self._poll(*self._fetching)
            elif self._waiting:
                self._reply = self._obey(*self._waiting.pop(0))
            else:
                self.next_change = NEVER

    def _send_a_byte(self) -> None:
        """There is no flow control."""
        if self._board.serial.baud == POWER_ON_BAUD:
            self._board.serial.receive(self._reply[:1])
        self._reply = self._reply[1:]
        self.next_change += max(self._pause, _SHORTEST_PAUSE)

    def _receive(self, data: bytes, time: int) -> None:
        if self._board.serial.baud == POWER_ON_BAUD:
            *lines, rest = (self._line + data).split(b"\n")
            self._line = rest[:LONGEST_LINE]
            for line in lines:
                self._take_line(line[:LONGEST_LINE].removesuffix(b"\r"))
        if self._waiting and not self.is_busy:
            self.next_change = time + _SHORTEST_PAUSE

    def _take_line(self, line: bytes) -> None:
        post, body = _POST.match(line), b""
        if self._post and post and post[2] == b"END":
            (line, body), self._post = self._post, None
            line = line.replace(b"START", b"END", 1)
        elif self._post:
            self._post = self._post[0], (self._post[1] + line + b"\n")[: LARGEST_POST + 1]
            return
        elif post and post[2] == b"START":
            self._post = line, b""
        if line.startswith(b"MJ ") and len(self._waiting) < _MOST_WAITING:
            self._waiting.append((line, body))

    def _obey(self, line: bytes, body: bytes) -> bytes:
        """Returns the reply, if it is known at once."""
        name, _, rest = line[3:].strip(b" ").partition(b" ")
        if post := _POST.match(line):
            return _OK if post[2] == b"START" else self._fetch(bool(post[1]), post[3], body)
        if name in (b"GET", b"GETS"):
            return self._fetch(name == b"GETS", rest, None)
        if name == b"PCT":
            wanted = rest.partition(b";")[0].strip().lower().decode("latin-1")
            self._content_type = next(
                (it for it in _CONTENT_TYPES if it == wanted), "application/octet-stream"
            )
            return _OK
        if name == b"SPW" and (pause := re.match(rb" *([0-9]{1,5})", rest)):
            self._pause = int(pause[1]) * _MILLISECOND
            return _OK
        if name in (b"APC", b"APD"):
            self.is_connected = name == b"APC"
        if name in (b"UDP", b"TCP"):
            self._board.note(tr("MixJuice: UDP and TCP send nothing here"))
        return self._status(name, rest.strip(b" "))

    def _status(self, name: bytes, rest: bytes) -> bytes:
        in_words = b"'Wi-Fi connected: " + _NETWORK if self.is_connected else b"'not connected."
        reply = {
            b"APL": b"'%s\r\n'OK" % _NETWORK,
            b"APC": b"'.\r\n'WiFi connected: 192.0.2.1",
            b"APD": b"'OK",
            b"APS": in_words if rest == b"S" else b"%d" % self.is_connected,
            b"MAC": b"'MAC Address: 02:00:00:00:00:15",
            b"TCP": b"'OK" if rest == b"CLOSE" else b"'Connection failed.",
        }.get(name, b"'NG: MixJuice-ichigo")
        return b"" if name in (b"SLEEP", b"UDP") else reply + b"\r\n"

    def _fetch(self, is_secure: bool, address: bytes, body: bytes | None) -> bytes:
        host = re.split(rb"[/:]", address.strip(b" "))[0]
        found = _ADDRESS.fullmatch(address.strip(b" "))
        if len(body or b"") > LARGEST_POST:
            self._board.note(tr("MixJuice: a post may hold {most:,} bytes", most=LARGEST_POST))
        elif found and self.is_connected:
            port = int(found[2]) if found[2] else None
            path = quote(found[3].partition(b"#")[0] or b"/", safe="%/:?=&+,;@!$'()*~")
            scheme, name = "https" if is_secure else "http", found[1].lower().decode()
            request = Request(scheme, name, port, path, body, self._content_type)
            ticket = self._board.outside.ask("ticket", lambda: self.web.start(request))
            self._fetching = ticket, host
            return b""
        return _failed(host)

    def _poll(self, ticket: int, host: bytes) -> None:
        if (response := self._board.outside.ask("web", lambda: self.web.poll(ticket))) is None:
            self.next_change += FRAME
            return
        if response.note:
            self._board.note(response.note)
        self._fetching, self._reply = None, _reply_for(response, host)


def _reply_for(response: Response, host: bytes) -> bytes:
    if response.status == 200:
        return response.body
    return b"'ERROR: %d\r\n" % response.status if response.status else _failed(host)


def _failed(host: bytes) -> bytes:
    return b"'Connection failed: %s\r\n" % host
