"""The web, as far as the user has opened it: a folder of pages, and hosts allowed by name."""

import errno
import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from ..devices.web import Request, Response
from ..wording import option_advice, tr
from . import environment
from .reading import FilePath

if TYPE_CHECKING:
    from urllib3 import PoolManager

LARGEST_PAGE, LONGEST_SECONDS, MOST_A_MINUTE = 65_536, 5, 30
_UNDECODED = re.compile("[\ud800-\udfff]")
_FRONT = "index.html"
_LEADS_AWAY = re.compile(r"[\\:]|(^|/)\.\.(/|$)")


class _Fetch:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.response: Response | None = None
        self.thread: Thread | None = None
        self.deadline = 0.0


class Gate:
    """By default a poll waits for the answer, so a run does not depend on a server's speed."""

    def __init__(
        self,
        pages: FilePath | None = None,
        allowed: Iterable[str] = (),
        client: Callable[[Request], Response] | None = None,
    ) -> None:
        self._pages = None if pages is None else Path(os.path.realpath(pages))
        self._verdicts = {host.lower(): True for host in allowed}
        self._client = client or fetch
        self._sent_at: deque[float] = deque(maxlen=MOST_A_MINUTE)
        self._ticket, self._fetch = 0, _Fetch(Request("http", "", None, ""))
        self.never_waits = False
        self.may_ask = False  # the view will see `wanted`, and call `decide`

    @property
    def wanted(self) -> str | None:
        """The host that a request is waiting to be allowed."""
        fetching = self._fetch
        is_held = self._ticket and not fetching.response and not fetching.thread
        return fetching.request.place if is_held and self._verdict() is None else None

    def decide(self, host: str, is_allowed: bool) -> None:
        self._verdicts[host] = is_allowed

    def start(self, request: Request) -> int:
        self._ticket, self._fetch = self._ticket + 1, _Fetch(request)
        self._fetch.response = self._from_pages(request)
        return self._ticket

    def poll(self, ticket: int) -> Response | None:
        fetching = self._fetch
        if ticket != self._ticket:  # it was made in a future that has been dropped
            return Response()
        if not fetching.response and not fetching.thread:
            self._send(fetching)
        if fetching.thread and not fetching.response:
            fetching.thread.join(
                0 if self.never_waits else fetching.deadline - environment.seconds()
            )
            if not fetching.response and (
                environment.seconds() >= fetching.deadline or not self.never_waits
            ):
                return _refusal(fetching.request, tr("no answer in {most} s", most=LONGEST_SECONDS))
        return fetching.response

    def _verdict(self) -> bool | None:
        request = self._fetch.request
        return self._verdicts.get(request.place, self._verdicts.get(request.host) or None)

    def _send(self, fetching: _Fetch) -> None:
        request, now = fetching.request, environment.seconds()
        if self._verdict() is None and self.may_ask:
            return
        if not self._verdict():
            advice = tr("; --allow-host {host} or --pages DIR would answer", host=request.host)
            why = tr("it is not allowed") + option_advice(advice)
            fetching.response = _refusal(request, why)
        elif len(self._sent_at) == MOST_A_MINUTE and now < self._sent_at[0] + 60:
            why = tr("the limit is {most} requests a minute", most=MOST_A_MINUTE)
            fetching.response = _refusal(request, why)
        else:

            def work() -> None:
                fetching.response = self._client(request)

            self._sent_at.append(now)
            fetching.thread, fetching.deadline = (
                Thread(target=work, daemon=True),
                now + LONGEST_SECONDS,
            )
            fetching.thread.start()

    def _from_pages(self, request: Request) -> Response | None:
        """None if it is left to the network."""
        if not self._pages or not (folder := self._pages / request.host).is_dir():
            return None
        name = unquote(request.path.partition("?")[0]).lstrip("/")
        # Windows would open a share or a drive that is named so, even to resolve it.
        spellings = () if _LEADS_AWAY.search(name) else (name, name.lower())
        for spelling in spellings:  # addresses are often typed in capitals
            with suppress(OSError, ValueError):
                path = folder / spelling
                path = Path(os.path.realpath(path / _FRONT if path.is_dir() else path, strict=True))
                if path.is_relative_to(self._pages) and path.is_file():
                    with path.open("rb") as file:
                        return _checked(request, 200, file.read(LARGEST_PAGE + 1))
        return None if self._verdict() else Response(404)


class PagesOnly(Gate):
    """The Gate of a browser, which never uses the network."""

    def _send(self, fetching: _Fetch) -> None:
        why = tr("in a browser it reads only the pages that came with this site")
        fetching.response = _refusal(fetching.request, why)


def pages_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    """Those that a Gate would give, less hidden ones. One over the limit is cut just past it."""
    for path in sorted(folder.glob("*/**/*")):
        name = path.relative_to(folder)
        is_inside = path.resolve().is_relative_to(folder.resolve()) if path.is_file() else False
        if is_inside and _UNDECODED.search(str(name)):
            raise OSError(errno.EILSEQ, tr("its name is not Unicode text"), str(path))
        if is_inside and not any(part.startswith(".") for part in name.parts):
            with path.open("rb") as file:
                yield name.as_posix(), file.read(LARGEST_PAGE + 1)


def fetch(request: Request) -> Response:
    import urllib3  # slow to import

    headers = {"User-Agent": "MixJuice (ichigo)", "Accept-Encoding": "identity"}
    if request.body is not None and request.content_type:
        headers["Content-Type"] = request.content_type
    try:
        with _pool_for(request) as pool:
            answer = pool.request(
                "GET" if request.body is None else "POST",
                f"{request.scheme}://{request.place}{request.path}",
                body=request.body,
                headers=headers,
                redirect=False,
                preload_content=False,
            )
            with answer:
                return _checked(
                    request, answer.status, answer.read(LARGEST_PAGE + 1, decode_content=False)
                )
    except (urllib3.exceptions.HTTPError, OSError, ValueError) as error:
        return _refusal(request, str(error)[-200:])


def _pool_for(request: Request) -> "PoolManager":
    """Use the system's proxy and trust its certificates, since a school often has its own."""
    import ssl
    from urllib.request import getproxies, proxy_bypass

    import certifi
    import truststore
    import urllib3

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(certifi.where())
    options: dict[str, Any] = {"ssl_context": context, "timeout": LONGEST_SECONDS, "retries": False}
    if not (proxy := getproxies().get(request.scheme)) or proxy_bypass(request.host):
        return urllib3.PoolManager(**options)
    address = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
    headers = urllib3.make_headers(proxy_basic_auth=address.auth and unquote(address.auth))
    return urllib3.ProxyManager(address._replace(auth=None).url, proxy_headers=headers, **options)


def _checked(request: Request, status: int, body: bytes) -> Response:
    if len(body) > LARGEST_PAGE:
        return _refusal(request, tr("the page is over {most:,} bytes", most=LARGEST_PAGE))
    return Response(status, body)


def _refusal(request: Request, why: str) -> Response:
    return Response(note=tr("MixJuice did not reach {host}: {why}", host=request.place, why=why))
