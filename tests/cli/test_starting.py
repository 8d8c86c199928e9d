"""A command imports only what it needs, and can be interrupted while it does."""

import subprocess
import sys

START = "from ichigo.__main__ import run; run()"


def python(code, *words):
    command = [sys.executable, "-c", code, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def modules_loaded_by(*words):
    code = f"import atexit, sys; atexit.register(lambda: print(*sys.modules)); {START}"
    return python(code, *words).stdout.split()


def test_a_headless_run_loads_no_dialog_and_no_tool_that_it_does_not_use(listing):
    loaded = modules_loaded_by("run", listing("10 ?1"), "--headless")
    assert "ichigo.views.headless" in loaded
    unused = ("dialogs", "shrinking", "timing", "debugger", "importlib.resources")
    assert [it for it in loaded if any(map(it.count, unused))] == []


def test_the_window_opens_on_an_empty_prompt_without_the_parser_or_the_help(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    loaded = modules_loaded_by("--slots", tmp_path, "--seconds", 0.01)
    assert "ichigo.views.window.window" in loaded
    assert {"lark", "tomllib"}.isdisjoint(loaded)


def test_garbage_is_collected_as_usual_once_the_start_is_over():
    code = """
import gc
from ichigo.host.garbage import put_off_collecting
usual = gc.get_threshold()
put_off_collecting()
print(gc.get_threshold() == usual)
kept = [[] for _ in range(200_000)]
print(gc.get_threshold() == usual)
"""
    assert python(code).stdout.split() == ["False", "True"]


def test_ctrl_c_during_the_imports_prints_no_traceback():
    interrupting = (
        "import sys\n"
        "def hook(event, arguments):\n"
        "    if event == 'import' and arguments[0] == 'webencodings': raise KeyboardInterrupt\n"
        "sys.addaudithook(hook)\n"
    )
    done = python(interrupting + START, "examples")
    assert (done.returncode, done.stderr) == (130, "")
