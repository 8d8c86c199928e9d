import io
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from ichigo.basic.compiler.optimiser import Optimiser
from ichigo.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ICHIGO_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"no test may be skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test touches the user's slots, screen or loudspeaker, or leaves a file behind."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data/ichigo")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "LANGUAGE", "LC_ALL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))  # where SDL looks for Wayland unasked
    monkeypatch.setattr("ichigo.wording._language", "en")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command in this process, and gives its status, output and notes."""

    def run(*words, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def compiling_at_once(monkeypatch):
    """Every loop is compiled at its first lap, whatever that costs."""
    run_loop = Optimiser.run_loop

    def eagerly(self, *arguments):
        self._hot_laps, self._misses, self._credit = 1, 0, 0
        address = run_loop(self, *arguments)
        if not self._job:
            return address
        list(self._job)
        self._job = None
        return run_loop(self, *arguments)

    monkeypatch.setattr(Optimiser, "run_loop", eagerly)
    monkeypatch.setattr("ichigo.basic.compiler.optimiser._SHORTEST_USEFUL_CYCLES", 0)


@pytest.fixture
def listing(tmp_path):
    def write(text, name="program.bas"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
