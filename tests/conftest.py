import gc
import io
import os
import shutil
import signal
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from helpers import IS_THOROUGH
from hypothesis import HealthCheck, settings

from ichigo.basic.compiler.optimiser import Optimiser
from ichigo.cli import main
from ichigo.machine import instants
from ichigo.tools import compiling
from ichigo.tools.comparing import trial
from ichigo.tools.timing import laps

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

BUDGETS = (
    (trial, "BUDGET"),
    (compiling, "_BUDGET"),
    (compiling.profile, "_MOST_STATEMENTS"),
    (laps, "_ENOUGH_STATEMENTS"),
)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ICHIGO_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"no test may be skipped: {report.longrepr}"
    return report


def pytest_collection_modifyitems(config, items):
    ours = {sys.platform, "windows" if sys.platform == "win32" else "unix"}
    foreign = {
        it for it in items if any(mark.args[0] not in ours for mark in it.iter_markers("only_on"))
    }
    config.hook.pytest_deselected(items=[*foreign])
    items[:] = [it for it in items if it not in foreign]


def pytest_configure():
    # A background job ignores Ctrl+C, and nohup a hang-up. The tests' programs would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_collection_finish():
    gc.freeze()  # or every full collection would go through thousands of tests
    gc.set_threshold(10_000)


def pytest_runtest_setup(item):
    programs = (name for mark in item.iter_markers("display") for name in mark.args)
    if missing := [name for name in programs if not shutil.which(name)]:
        pytest.skip(f"{', '.join(missing)} not installed")


@pytest.fixture
def tmp_path(tmp_path_factory):
    """pytest's own looks through all the earlier ones for a free name."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(scope="session", autouse=not find_spec("unicorn"))
def skipping_machine_code():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ichigo.machine.processor_for", lambda *_: pytest.skip("USR needs unicorn"))
        yield


@pytest.fixture(scope="session", autouse=sys.dont_write_bytecode)
def cached_bytecode(tmp_path_factory):
    """Or each program that a test starts would compile the whole package anew."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test touches the user's slots, screen or loudspeaker, or leaves a file behind."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data/ichigo")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "LANGUAGE", "LC_ALL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))  # where SDL looks for Wayland unasked
    monkeypatch.setattr("ichigo.wording._language", "en")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=not IS_THOROUGH)
def small_budgets(request, monkeypatch):
    """A program that never ends is run for a tenth as long, unless the test measures the tools."""
    if not measures_the_tools(request):
        for module, name in BUDGETS:
            monkeypatch.setattr(module, name, getattr(module, name) // 10)
        monkeypatch.setattr("ichigo.tools.timing.stopwatch._HOST_SAMPLE_SECONDS", 0.02)


@pytest.fixture(autouse=True)
def short_look_ahead(request, monkeypatch):
    """A test's clock stands still, so the stopwatch would look all of ten minutes ahead."""
    if not measures_the_tools(request):
        monkeypatch.setattr("ichigo.tools.timing.look_ahead._FURTHEST", instants(10))


def measures_the_tools(request):
    return {"post", "full_budgets"} & {it.name for it in request.node.iter_markers()}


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
    monkeypatch.setattr("ichigo.basic.compiler.optimiser._FEWEST_USEFUL_STATEMENTS", 0)


@pytest.fixture
def listing(tmp_path):
    def write(text, name="program.bas"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
