"""Serves a site from memory, so there is no other file that a request could name."""

import gzip
import re
import socket
import sys
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from ipaddress import ip_address
from socketserver import ThreadingTCPServer

import ifaddr

# Not from `mimetypes`, which takes what Windows' registry says of .js.
_TYPES = {
    "html": "text/html; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "css": "text/css",
    "js": "text/javascript",
    "json": "application/json",
    "svg": "image/svg+xml",
    "wasm": "application/wasm",
}


class SiteServer(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port
    request_queue_size = 128  # a class opens it all at once

    def __init__(self, host: str, port: int, site: Mapping[str, bytes]) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.site = site
        super().__init__((host, port), _Handler)
        self.packed = {name: gzip.compress(content, 6) for name, content in site.items()}


def addresses_of(host: str, port: int) -> list[str]:
    """Return a site's address for this computer, and then those for others, the likeliest first."""
    hosts = [host]
    if loopback := {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host):
        adapters = ifaddr.get_adapters()
        own = [ip_address(it.ip) for one in adapters for it in one.ips if isinstance(it.ip, str)]
        usable = [str(it) for it in own if not (it.is_loopback or it.is_link_local)]
        # Docker's and WSL's networks, which no tablet can reach, are most often in 172.
        hosts = [loopback, *sorted(usable, key=lambda it: it.startswith("172."))]
    return [f"http://[{it}]:{port}/" if ":" in it else f"http://{it}:{port}/" for it in hosts]


def _accepts_gzip(header: str) -> bool:
    """Return whether an Accept-Encoding header names gzip, with a weight above 0."""
    offers = (it.partition(";") for it in re.sub(r"\s", "", header.lower()).split(","))
    return any(
        coding == "gzip" and not re.fullmatch(r"q=0\.?0*", weight) for coding, _, weight in offers
    )


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer
    timeout = 60

    def handle(self) -> None:
        with suppress(ConnectionError):  # the visitor has left
            super().handle()

    def do_GET(self) -> None:
        self.wfile.write(self.do_HEAD())

    def do_HEAD(self) -> bytes:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if (content := self.server.site.get(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        self.send_response(HTTPStatus.OK)
        kind = _TYPES.get(name.rpartition(".")[2], "application/octet-stream")
        self.send_header("Content-Type", kind)
        self.send_header("Vary", "Accept-Encoding")
        if _accepts_gzip(self.headers.get("Accept-Encoding", "")):
            self.send_header("Content-Encoding", "gzip")
            content = self.server.packed[name]
        self.send_header("Content-Length", str(len(content)))
        # A folder is named by its contents.
        self.send_header("Cache-Control", "max-age=31536000" if "/" in name else "no-cache")
        self.end_headers()
        return content

    def log_message(self, *_: object) -> None:
        pass
