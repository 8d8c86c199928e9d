"""As a user would: a real window under Xvfb, and a real terminal under tmux."""

import os
import shutil
import subprocess

import pytest
from helpers import ICHIGO, eventually, image_of
from PIL import ImageGrab


def needs(*programs):
    missing = [name for name in programs if not shutil.which(name)]
    return pytest.mark.skipif(bool(missing), reason=f"{', '.join(missing)} not installed")


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=30).stdout


@pytest.fixture
def window(monkeypatch):
    """Opens `ichigo` on a display of its own, with the keyboard on it."""
    # Xvfb would reset after each screenshot, and refuse a window that opens just then.
    server = ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1280x800x24"]
    processes = [subprocess.Popen(server, stdout=subprocess.PIPE)]
    monkeypatch.setenv("DISPLAY", f":{int(processes[0].stdout.readline())}")

    def start(*words):
        processes.append(
            subprocess.Popen(
                [*ICHIGO, *words, "--slots", "slots"], stderr=subprocess.PIPE, text=True
            )
        )
        eventually(lambda: count((255, 255, 255)))
        output("xdotool", "mousemove", "640", "400")  # with no window manager, focus follows it
        return processes[-1]

    yield start
    for process in reversed(processes):
        process.terminate()
        process.communicate()


def count(colour):
    picture = ImageGrab.grab(xdisplay=os.environ["DISPLAY"])
    return {found: n for n, found in picture.getcolors(1 << 24)}.get(colour, 0)


def type_line(text):
    output("xdotool", "type", "--delay", "25", text)
    output("xdotool", "key", "Return")


@needs("Xvfb", "xdotool")
def test_a_first_lesson(window, tmp_path):
    process = window()
    type_line("led 1")
    eventually(lambda: count((255, 64, 80)))
    type_line("10 cls:poke #900,1,1,1:wait 9999")
    output("xdotool", "key", "F5")
    eventually(lambda: count((255, 255, 255)) == 3 * 24 * 24)
    output("xdotool", "key", "Escape")
    eventually(lambda: count((255, 255, 255)) > 3 * 24 * 24)
    type_line("save 1")
    eventually((tmp_path / "slots/1.bin").exists)
    output("xdotool", "key", "ctrl+q")
    assert (process.wait(30), process.stderr.read()) == (0, "")
    assert (tmp_path / "slots/1.bin").read_bytes() == image_of(
        (10, b"CLS:POKE #900,1,1,1:WAIT 9999")
    )


@needs("Xvfb", "xdotool")
def test_flat_out_it_still_answers_and_closing_keeps_what_was_typed(window, listing, tmp_path):
    process = window("run", listing("10 GOTO 10"), "--speed", "max")
    output("xdotool", "key", "Escape")
    type_line("20 end")
    type_line("led 1:run")
    eventually(lambda: count((255, 64, 80)))
    process.terminate()  # SDL reports it as the window closing
    assert process.wait(30) == 0
    (kept,) = (tmp_path / "slots").glob("unsaved-*")
    assert kept.read_text() == "10 GOTO 10\n20 END\n"
    assert kept.name in process.stderr.read()


@needs("Xvfb", "xdotool")
def test_copy_and_paste(window):
    window("blink")
    output("xdotool", "key", "ctrl+c")
    type_line("new")
    type_line("out 1,1")
    unlit = eventually(lambda: count((255, 64, 80)))
    output("xdotool", "key", "--delay", "200", "ctrl+v", "F5")
    assert eventually(lambda: count((255, 64, 80)) > unlit)


def test_a_named_driver_counts_as_a_window_and_seconds_closes_it(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    done = subprocess.run([*ICHIGO, "life", "--seconds", "20"], capture_output=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.fixture
def terminal(tmp_path_factory):
    socket = tmp_path_factory.mktemp("tmux") / "s"

    def tmux(*words):
        return output("tmux", "-u", "-S", socket, *words)

    yield tmux
    tmux("kill-server")


@needs("tmux")
def test_the_prompt_in_a_terminal(terminal):
    def shows(text):
        return eventually(lambda: text in terminal("capture-pane", "-p"))

    terminal("new", "-d", "-x", "80", "-y", "24", *ICHIGO)
    shows("OK")
    terminal("send-keys", "10 ?6*9", "BSpace", "7:LED 1", "Enter", "20 GOTO 20", "Enter", "F5")
    assert shows("\n42 ")
    assert shows("LED on")
    terminal("send-keys", "Escape")
    assert shows("Break in 20")
    assert terminal("capture-pane", "-p").startswith("ichigo: IchigoJam BASIC")
    terminal("send-keys", "C-q")
    assert eventually(lambda: not terminal("list-sessions"))


@needs("tmux")
def test_life_moves_in_a_terminal(terminal):
    terminal("new", "-d", "-x", "80", "-y", "24", *ICHIGO, "life")
    pictures = set()

    def look():
        screen = "".join(row[:32] for row in terminal("capture-pane", "-p").split("\n"))
        pictures.update([screen] if "█" in screen else [])
        return len(pictures) > 3

    assert eventually(look)
