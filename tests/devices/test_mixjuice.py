"""Only a server that these tests start on loopback is ever reached."""

import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import FAULTS, answer, fresh, posix_only, started

from ichigo import Debugger
from ichigo.devices.web import Response
from ichigo.host.web import Gate


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append((self.path, body, dict(self.headers)))
        if self.path == "/slow":
            self.server.may_answer.wait(10)
        self.send_response(302 if self.path == "/moved" else 200)
        self.send_header("Location", "/n")
        self.end_headers()
        self.wfile.write(b"'" * 70_000 if self.path == "/big" else b"42\n")

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.may_answer = [], threading.Event()
        server.place = f"127.0.0.1:{server.server_port}"
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        server.start = thread.start
        yield server
        server.may_answer.set()
        if thread.is_alive():  # or it would wait for ever
            server.shutdown()


@pytest.fixture
def pages(tmp_path):
    (folder := tmp_path / "pages/h.test").mkdir(parents=True)
    (folder / "a").write_bytes(b"10 ?7\nRUN\n")
    (folder / "n").write_bytes(b"42\n")
    (tmp_path / "secret").write_bytes(b"99\n")
    return folder.parent


def online(server, program):
    server.start()
    return started(
        program.replace("@", server.place), devices=["mixjuice"], allow_hosts=[server.place]
    )


def offline(program, **gate):
    def client(request):
        calls.append(request)
        return Response(200, b"1\n")

    machine, calls = started(program, devices=["mixjuice"]), []
    machine.attached.use(Gate(client=client, **gate))
    machine.run(200)
    return machine, calls


def test_a_page_arrives_as_keys_at_its_pace(pages):
    machine = fresh(devices=["mixjuice"], pages=pages)
    assert answer(machine, '?"MJ GET h.test/a"\n').endswith("7\nOK\n")
    assert machine.seconds == pytest.approx(0.3, abs=0.06)


def test_a_headless_run_waits_for_a_reply(cli, listing, pages):
    program = listing('10 ?"MJ GET h.test/n":INPUT A:?A*2')
    status, screen, _ = cli("run", program, "--headless", "--device", "mixjuice", "--pages", pages)
    assert (status, "\n84\n" in screen) == (0, True)


@pytest.mark.parametrize(("before", "replies"), [("CLS:", False), ("", True)])
def test_a_command_must_start_its_line(before, replies):
    machine, _ = offline(f'10 {before}?"MJ APS":INPUT A')
    assert machine.variables["A"] == replies


@posix_only
@pytest.mark.parametrize(
    "path", ["../../secret", "%2e%2e/%2e%2e/secret", "link", "%00", "loop/../link"]
)
def test_no_page_comes_from_outside_the_folder(pages, path):
    (pages / "h.test/loop").symlink_to("loop")
    (pages / "h.test/link").symlink_to(pages.parent / "secret")
    machine, calls = offline(f'10 ?"MJ GET h.test/{path}"', pages=pages)
    assert ("'ERROR: 404" in machine.screen_text(), calls) == (True, [])


def test_a_host_that_is_not_allowed_is_not_asked():
    machine, calls = offline('10 ?"MJ GET b.test/"', allowed=["a.test"])
    assert ("'Connection failed: b.test" in machine.screen_text(), calls) == (True, [])
    assert "--allow-host b.test" in machine.read_notes()[0]


def test_the_rate_is_limited():
    machine, calls = offline('10 FORI=1TO31:?"MJ GET a.test/":INPUT A:NEXT', allowed=["a.test"])
    assert (len(calls), "30 requests" in machine.read_notes()[0]) == (30, True)


def test_a_post_and_no_header_of_the_programs(server):
    machine = online(
        server,
        '10 ?"MJ PCT a";CHR$(13);"Evil: 1"\n'
        '20 ?"MJ POST START @/p";CHR$(13);"X: 1":?"T=";5:?"MJ POST END"',
    )
    machine.run()
    ((path, body, headers),) = server.seen
    assert (path, body) == ("/p%0DX:%201", b"T=5\n")
    assert not {"Evil", "X"} & set(headers)


def test_a_replay_sends_nothing(server):
    machine = online(server, '10 ?"MJ GET @/n":INPUT A:WAIT 60')
    debugger = Debugger(machine)
    machine.run()
    debugger.seek(0)
    assert machine.variables["A"] == 0
    machine.run()
    assert (machine.variables["A"], len(server.seen)) == (42, 1)


@pytest.mark.parametrize(("path", "reply"), [("moved", "'ERROR: 302"), ("big", "'Connection fail")])
def test_no_redirect_is_followed_and_no_huge_page_taken(server, path, reply):
    machine = online(server, f'10 ?"MJ GET @/{path}"')
    machine.run()
    assert (reply in machine.screen_text(), len(server.seen)) == (True, 1)


def test_a_view_runs_on_while_a_server_is_slow(server):
    machine = online(server, '10 ?"MJ GET @/slow":WAIT 60:B=1:INPUT A')
    machine.attached.gate.never_waits = True
    machine.run(2)
    assert (machine.variables["B"], machine.variables["A"]) == (1, 0)
    server.may_answer.set()
    machine.run()
    assert machine.variables["A"] == 42


@pytest.mark.only_on("unix", "trustme makes the certificates with a library that Wine cannot load")
@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_certificate_is_verified(server, monkeypatch, tmp_path, is_trusted):
    trustme = pytest.importorskip("trustme")
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    if is_trusted:
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setattr("certifi.where", lambda: str(tmp_path / "ca.pem"))
    machine = online(server, '10 ?"MJ GETS @/n":INPUT A')
    machine.run()
    assert (machine.variables["A"], len(server.seen)) == ((42, 1) if is_trusted else (0, 0))


def test_the_console_waits_for_a_page(cli, pages):
    words = "console", "--device", "mixjuice", "--pages", pages
    assert cli(*words, stdin='?"MJ GET h.test/a"\n')[1].endswith("7\nOK\n")


@pytest.mark.parametrize("address", ["club.example/", "club.example"])
def test_a_folders_page_is_its_index(address):
    machine, _ = offline(f'10 ?"MJ GET {address}"', pages=FAULTS / "pages")
    assert "FRONT" in machine.screen_text()


def test_the_systems_proxy_is_used(server, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://me:secret@{server.place}")
    monkeypatch.setenv("no_proxy", "none.test")
    machine = online(server, '10 ?"MJ GET @/n":INPUT A')
    machine.run()
    ((path, _, headers),) = server.seen
    assert (path, headers["proxy-authorization"]) == (
        f"http://{server.place}/n",
        "Basic bWU6c2VjcmV0",
    )
