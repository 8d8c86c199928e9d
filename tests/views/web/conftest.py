import json
from base64 import b64decode, b64encode
from types import SimpleNamespace

import pytest
from browsing import IS_READY, NOT_READY, PATIENCE_MS, chromium, serving, started

from ichigo.cli import main
from ichigo.host.memory import MemoryClipboard
from ichigo.views.web.launch import Launch
from ichigo.views.web.page import Page


@pytest.fixture(scope="module")
def browser():
    if not IS_READY:
        pytest.skip(NOT_READY)
    with chromium() as launched:
        yield launched


@pytest.fixture
def site(browser, tmp_path):
    """Exported under a sub-path. A console error or a request to another host fails the test."""
    faults, contexts = [], []

    def export(*words):
        assert main(["web", *map(str, words), "--export", str(tmp_path / "host/class/3b")]) == 0

    def visitor(**options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(PATIENCE_MS)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.on("console", lambda it: it.type == "error" and faults.append(it.text))
        context.on("weberror", lambda it: faults.append(it.error))
        context.on("request", lambda it: it.url.startswith(address) or faults.append(it.url))
        return context

    def visit(context=None, fragment=""):
        (page := (context or visitor()).new_page()).goto(address + fragment)
        return started(page)

    with serving(tmp_path / "host") as server:
        address = f"http://127.0.0.1:{server.server_port}/class/3b/"
        folder = tmp_path / "host/class/3b"
        yield SimpleNamespace(**locals())
        for context in contexts:
            context.close()
    assert faults == []


class Storage(dict):
    trouble = None
    names = dict.keys

    def put(self, name, text):
        if not self.trouble:
            self[name] = text
        return self.trouble

    def remove(self, name):
        self.pop(name, None)


class Tab:
    """The page's Python half, with a stand-in for the browser and a clock that we move."""

    address = "https://school.example/ichigo/"

    def __init__(self, folder, clock, storage, tab):
        self.storage, self.tab, self.clipboard, self._clock = storage, tab, MemoryClipboard(), clock
        self.downloads, self.parts = {}, {}
        self._page = Page(self, folder, "en")
        self.frames()

    def download(self, name, content):
        self.downloads[name] = b64decode(content)

    def frames(self, count=30):
        for _ in range(count):
            self._clock.now += 1 / 60
            self.parts |= json.loads(self._page.frame())

    def act(self, *message):
        self._page.act(json.dumps(message))
        self.frames()

    def enter(self, *lines):
        for line in lines:
            self.act("paste", line + "\n")
        return self.parts["screen"]["text"]

    def send_files(self, action, files):
        picked = [
            {"name": name, "size": len(content), "content": b64encode(content).decode()}
            for name, content in files.items()
        ]
        self.act(action, picked)

    def choose(self, words):
        labels = self.parts["question"]["buttons"] + self.parts["question"]["items"]
        self.act("answer", next(at for at, it in enumerate(labels) if words in it), "")

    @property
    def notes(self):
        return " ".join(text for _, text in self.parts["notes"])

    @property
    def program(self):
        return [f"{it['number']} {it['text']}" for it in self.parts["listing"]["lines"]]


@pytest.fixture
def open_tab(tmp_path, monkeypatch):
    """All share one browser's storage. Given a tab, it reloads that."""
    clock, storage = SimpleNamespace(now=0.0), Storage()
    monkeypatch.setattr("ichigo.host.clock.seconds", lambda: clock.now)
    monkeypatch.setattr("gc.freeze", lambda: None)

    def open_one(old=None, **launch):
        (tmp_path / "launch.json").write_text(Launch(**launch).written())
        if old:
            old.act("hide")
        return Tab(tmp_path, clock, storage, old.tab if old else Storage())

    return open_one
