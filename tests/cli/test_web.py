"""`ichigo web`, with stand-ins for Pyodide and npm."""

import gzip
import http.client
import json
import socket
import subprocess
import sys
import tarfile
import zipfile
from hashlib import sha256
from pathlib import Path
from threading import Thread

import pytest
from helpers import ICHIGO, ROOT, eventually, image_of, posix_only

from ichigo.host.npm import Package
from ichigo.host.serving import SiteServer
from ichigo.views.web.site import PYODIDE

WITH_FOLDER = ("web", "--pyodide", "pyodide")


@pytest.fixture(autouse=True)
def pyodide(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    Path("pyodide").mkdir()
    for name in PYODIDE.files:
        Path("pyodide", name).write_text(PYODIDE.version)


def contents(folder="site"):
    return {it: it.read_bytes() for it in Path(folder).rglob("*") if it.is_file()}


def packed():
    with zipfile.ZipFile(next(Path("site").glob("*/python.zip"))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_new_export_replaces_all_of_the_old(cli, listing):
    cli(*WITH_FOLDER, listing("10 ?1"), "--export", "site")
    Path("site/CNAME").write_text("school.example")
    assert cli(*WITH_FOLDER, listing("10 ?2"), "--export", "site")[0] == 0
    assert bytes.fromhex(json.loads(packed()["launch.json"])["image"]) == image_of((10, b"?2"))
    assert (len([*Path("site").glob("app-*")]), Path("site/CNAME").exists()) == (1, True)
    licences = Path("site/licences.txt").read_text(encoding="utf-8")
    assert all(
        it in licences for it in ("Mozilla Public", "PYTHON SOFTWARE", "== lark", "== segno")
    )


@pytest.mark.parametrize("is_exported", [False, True])
@pytest.mark.parametrize("name", ["index.html", "essay.txt", "photos/a.png"])
def test_a_folder_that_holds_something_else_is_left_alone(cli, name, is_exported):
    if is_exported:
        cli(*WITH_FOLDER, "--export", "site")
    Path("site", name).parent.mkdir(parents=True, exist_ok=True)
    Path("site", name).write_text("mine")
    before = contents()
    status, _, notes = cli(*WITH_FOLDER, "dodge", "--export", "site")
    assert (status, Path(name).name in notes, contents()) == (2, True, before)


@posix_only
def test_only_pages_inside_the_folder_are_exported(cli):
    Path("pages/a.example/.git").mkdir(parents=True)
    for name in ("secret", "pages/a.example/p", "pages/a.example/.git/config"):
        Path(name).write_text("x")
    Path("pages/a.example/link").symlink_to(Path("secret").absolute())
    cli(*WITH_FOLDER, "--pages", "pages", "--export", "site")
    assert [it for it in packed() if it.startswith("pages/")] == ["pages/a.example/p"]
    for number in range(17):
        Path(f"pages/a.example/{number}").write_bytes(bytes(65_536))
    assert "1 MiB" in cli(*WITH_FOLDER, "--pages", "pages", "--export", "site")[2]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["web"], "npm is not installed): install Node.js"),
        (["web", "--pyodide", "."], "pyodide.mjs"),
        (["web", "--listen", "8000"], "ADDRESS:PORT"),
        (["web", "absent.bas"], "absent.bas"),
    ],
)
def test_one_line_says_what_is_wrong(cli, words, said):
    status, _, notes = cli(*words, "--export", "site")
    assert (status, notes.count("\n"), said in notes, contents()) == (2, 1, True, {})


def test_a_site_over_the_limit_is_refused(cli):
    Path("pyodide/pyodide.asm.wasm").write_bytes(bytes(18_000_000))
    assert ("18 MB" in cli(*WITH_FOLDER, "--export", "site")[2], contents()) == (True, {})


@posix_only
def test_npm_is_asked_once_and_what_it_gives_is_checked(cli, tmp_path, monkeypatch):
    with tarfile.open("real.tgz", "w:gz") as archive:
        archive.add("pyodide", "package")
    digest = sha256(real := Path("real.tgz").read_bytes()).hexdigest()
    monkeypatch.setattr(
        "ichigo.cli.web.PYODIDE", Package("pyodide", PYODIDE.version, digest, PYODIDE.files)
    )
    Path("bin").mkdir()
    Path("bin/npm").write_text(
        f"#!{sys.executable}\nimport shutil, sys\n"
        f"shutil.copy({str(tmp_path / 'real.tgz')!r}, sys.argv[-1].replace('@', '-') + '.tgz')"
    )
    Path("bin/npm").chmod(0o755)

    def export():
        return cli("web", "--export", "site")[::2]

    Path("real.tgz").write_bytes(real + b"\0")
    assert (export()[0], "wrong checksum" in export()[1]) == (2, True)
    Path("real.tgz").write_bytes(real)
    assert ["fetching pyodide" in export()[1] for _ in range(2)] == [True, False]
    next(Path("cache").glob("pyodide*")).write_bytes(b"damaged")
    status, notes = export()
    assert (status, "fetching pyodide" in notes, "USR will not work" in notes) == (0, True, True)


def test_the_server_gives_the_site_and_nothing_else():
    Path("secret.txt").write_text("x")
    command = [*ICHIGO, *WITH_FOLDER, "--listen", "127.0.0.1:0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        port = int(server.stdout.readline().rstrip("/\n").rpartition(":")[2])

        def get(path):
            (connection := http.client.HTTPConnection("127.0.0.1", port)).request("GET", path)
            return connection.getresponse()

        try:
            assert b"<title>ichigo" in get("/?a=1").read()
            assert get("/offline.js").getheader("Content-Type") == "text/javascript"
            others = ("/secret.txt", "/../secret.txt", "/pyodide/", f"/{Path.cwd()}/secret.txt")
            assert {get(it).status for it in others} == {404}
        finally:
            server.kill()


def test_a_port_that_is_taken(cli, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("ichigo.host.serving.SiteServer.serve_forever", lambda _: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "cannot serve on" in cli(*WITH_FOLDER, "--listen", f"127.0.0.1:{port}")[2]
        monkeypatch.setattr("ichigo.cli.web._PORTS", [port, 0])
        _, address, notes = cli(*WITH_FOLDER)
    assert (eventually(lambda: opened), f"port {port} is in use" in notes) == (
        [address.strip()],
        True,
    )
    assert address.startswith("http://127.0.0.1:")


@pytest.mark.only_on("linux", "other systems allow no such name")
def test_a_page_whose_name_is_not_unicode_is_refused(cli):
    Path("pages/a.example").mkdir(parents=True)
    Path("pages/a.example/\udcff").touch()
    status, _, notes = cli(*WITH_FOLDER, "--pages", "pages", "--export", "site")
    assert (status, "its name is not Unicode" in notes) == (2, True)


def test_a_record_nested_too_deeply_is_no_export(cli):
    Path("site").mkdir()
    Path("site/ichigo-site.json").write_text("[" * 100_000)
    assert "not from an earlier export" in cli(*WITH_FOLDER, "--export", "site")[2]


@pytest.mark.parametrize("version", [2, 3])
def test_an_earlier_releases_export_is_replaced(cli, version):
    record = json.loads((ROOT / f"tests/data/format-{version}/ichigo-site.json").read_text())
    for name in record:  # their contents are stood in for
        (path := Path("site", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(name)
        record[name] = sha256(name.encode()).hexdigest()
    Path("site/ichigo-site.json").write_text(json.dumps(record))
    assert cli(*WITH_FOLDER, "--export", "site")[0] == 0
    assert [name for name in record if "/" in name and Path("site", name).exists()] == []


def test_the_server_compresses_for_a_browser_that_asks():
    with SiteServer("127.0.0.1", 0, {"index.html": b"a" * 999}) as server:
        Thread(target=server.handle_request).start()
        connection = http.client.HTTPConnection(*server.server_address)
        connection.request("GET", "/", headers={"Accept-Encoding": "gzip, br"})
        assert gzip.decompress(connection.getresponse().read()) == b"a" * 999
