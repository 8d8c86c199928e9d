"""A browser's tab with no browser, for the tests."""

import json
from base64 import b64decode, b64encode
from types import SimpleNamespace

import pytest
from sitting import AnyView

from ichigo.host.stand_in import MemoryClipboard
from ichigo.views.web.launch import Launch
from ichigo.views.web.page import Page


class Storage(dict):
    trouble = None
    names = dict.keys

    def put(self, name, text):
        if not self.trouble:
            self[name] = text
        return self.trouble

    def remove(self, name):
        self.pop(name, None)


class Tab(AnyView):
    """The page's Python half, with a stand-in for the browser and a clock that we move."""

    address = "https://school.example/ichigo/"
    serial = None

    def __init__(self, folder, clock, storage, tab):
        self.storage, self.tab, self.clipboard, self._clock = storage, tab, MemoryClipboard(), clock
        self.downloads, self.parts = {}, {}
        self._folder, self._page = folder, Page(self, folder, "en")
        self.keys = self._page._keys
        self.frames()

    def download(self, name, content):
        self.downloads[name] = b64decode(content)

    def frames(self, count=15):
        for _ in range(count):
            self._clock.now += 1 / 60
            self.parts |= json.loads(self._page.frame())

    def act(self, *message):
        self._page.act(json.dumps(message))
        self.frames()

    def do(self, *message):
        self.act(*message)
        while self.session.runner.work:
            self.frames(1)

    def another(self):
        return Tab(self._folder, self._clock, self.storage, Storage())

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
        self.act("answer", next(at for at, it in enumerate(labels) if words in it["label"]), "")

    @property
    def session(self):
        return self._page._session

    @property
    def image(self):
        return self.session.machine.look.program.image

    @property
    def notes(self):
        return " ".join(it["text"] for it in self.parts["notes"]["rows"])

    @property
    def program(self):
        return [it["text"] for it in self.parts["listing"]["lines"][:-1]]


@pytest.fixture
def open_tab(tmp_path, monkeypatch):
    """All share one browser's storage. Given a tab, it reloads that."""
    clock, storage = SimpleNamespace(now=0.0), Storage()
    monkeypatch.setattr("ichigo.host.environment.seconds", lambda: clock.now)
    monkeypatch.setattr("gc.freeze", lambda: None)

    def open_one(old=None, **launch):
        (tmp_path / "launch.json").write_text(Launch(**launch).written())
        if old:
            old.act("hide")
        return Tab(tmp_path, clock, storage, old.tab if old else Storage())

    return open_one
