"""A command imports only what it needs, and can be interrupted while it does."""

import subprocess
import sys

START = "from ichigo.__main__ import run; run()"


def python(code, *words):
    command = [sys.executable, "-c", code, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_headless_run_loads_no_dialog_and_no_tool_that_it_does_not_use(listing):
    code = f"import atexit, sys; atexit.register(lambda: print(*sys.modules)); {START}"
    loaded = python(code, "run", listing("10 ?1"), "--headless").stdout.split()
    assert "ichigo.views.headless" in loaded
    assert [it for it in loaded if any(map(it.count, ("dialogs", "shrinking", "timing")))] == []


def test_ctrl_c_during_the_imports_prints_no_traceback():
    interrupting = (
        "import sys\n"
        "def hook(event, arguments):\n"
        "    if event == 'import' and arguments[0] == 'webencodings': raise KeyboardInterrupt\n"
        "sys.addaudithook(hook)\n"
    )
    done = python(interrupting + START, "examples")
    assert (done.returncode, done.stderr) == (130, "")
