import gzip
from http.client import HTTPConnection
from threading import Thread
from types import SimpleNamespace

import pytest

from ichigo.host.serving import SiteServer, addresses_of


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


def test_a_class_is_given_the_addresses_of_the_network_and_no_others(monkeypatch):
    ips = ["127.0.1.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.4", "192.168.1.20"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=it)]) for it in ips]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    hosts = ["127.0.0.1", "192.168.1.20", "172.17.0.1"]
    assert addresses_of("0.0.0.0", 8150) == [f"http://{it}:8150/" for it in hosts]
