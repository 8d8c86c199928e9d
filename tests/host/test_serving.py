import gzip
from http.client import HTTPConnection
from threading import Thread

import pytest

from ichigo.host.serving import SiteServer


@pytest.mark.parametrize(
    ("accepted", "is_packed"),
    [("br, GZIP", True), ("gzip;q=0.5", True), ("gzip;q=0", False), ("br, gzip ; q=0.00", False)],
)
def test_gzip_is_sent_only_to_a_browser_that_takes_it(accepted, is_packed):
    with SiteServer("127.0.0.1", 0, {"index.html": b"hello"}) as server:
        Thread(target=server.handle_request, daemon=True).start()
        connection = HTTPConnection(*server.server_address)
        connection.request("GET", "/", headers={"Accept-Encoding": accepted})
        body = connection.getresponse().read()
        connection.close()
    assert (gzip.decompress(body) if is_packed else body) == b"hello"
