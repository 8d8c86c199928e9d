"""As a user would: a real window under Xvfb, and a real terminal under tmux."""

import os
import signal
import subprocess
from array import array
from itertools import pairwise
from math import dist
from statistics import median

import pytest
from filelock import FileLock
from helpers import ICHIGO, eventually, image_of, needs
from PIL import Image, ImageGrab

from ichigo.session.media.synth import SAMPLES_A_SECOND

CELL = 17  # pixels, in the first window on that display


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=30).stdout


@pytest.fixture
def window(x_server):
    """Opens `ichigo` on a display of its own, with the keyboard on it."""
    processes = []

    def start(*words):
        processes.append(
            subprocess.Popen(
                [*ICHIGO, *words, "--slots", "slots"], stderr=subprocess.PIPE, text=True
            )
        )
        eventually(lambda: count((255, 255, 255)))
        output("xdotool", "mousemove", "200", "300")  # with no window manager, focus follows it
        return processes[-1]

    start.server = x_server
    yield start
    for process in reversed(processes):
        process.terminate()
        process.communicate()


def count(colour):
    picture = ImageGrab.grab(xdisplay=os.environ["DISPLAY"])
    # Scaling leaves white a shade short.
    return sum(n for n, found in picture.getcolors(1 << 24) if dist(found, colour) < 8)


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
    eventually(lambda: count((255, 255, 255)) == 3 * CELL**2)
    output("xdotool", "key", "Escape")
    eventually(lambda: count((255, 255, 255)) > 3 * CELL**2)
    type_line("save 1")
    eventually((tmp_path / "slots/1.bin").exists)
    output("xdotool", "key", "ctrl+q")
    assert (process.wait(30), process.stderr.read()) == (0, "")
    assert (tmp_path / "slots/1.bin").read_bytes() == image_of(
        (10, b"CLS:POKE #900,1,1,1:WAIT 9999")
    )


@needs("Xvfb", "xdotool")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "the server goes"])
def test_flat_out_it_still_answers_and_any_ending_keeps_all(window, listing, tmp_path, ending):
    process = window("run", listing("10 GOTO 10"), "--speed", "max", "--screenshot", "last.png")
    output("xdotool", "key", "Escape")
    type_line("20 end")
    type_line("led 1:run")
    eventually(lambda: count((255, 64, 80)))
    if ending.startswith("SIG"):
        process.send_signal(getattr(signal, ending))
    else:
        window.server.terminate()
    assert process.wait(30) == (0 if ending.startswith("SIG") else 1)
    assert (tmp_path / "last.png").exists()
    (kept,) = (tmp_path / "slots").glob("unsaved-*")
    assert kept.read_text() == "10 GOTO 10\n20 END\n"
    assert kept.name in process.stderr.read()


@needs("Xvfb", "xdotool")
def test_copy_and_paste(window):
    window("blink")
    output("xdotool", "key", "ctrl+c")
    type_line("new")
    unlit = count((255, 64, 80))
    output("xdotool", "key", "--delay", "200", "ctrl+v", "F5")
    assert eventually(lambda: count((255, 64, 80)) > unlit)


@needs("Xvfb", "xdotool")
def test_enter_is_not_repeated_by_a_stall_and_a_held_key_is(window, tmp_path):
    process = window()
    (tmp_path / "slots").mkdir(exist_ok=True)
    with FileLock(tmp_path / "slots/.lock"):
        output("xdotool", "type", "save 0")
        output("xdotool", "keydown", "Return", "sleep", "0.1", "keyup", "Return")
        assert "another emulator" in process.stderr.readline()
    type_line("led pos(2)=5")
    eventually(lambda: count((255, 64, 80)))
    output("xdotool", "keydown", "Return", "sleep", "1.2", "keyup", "Return")
    type_line("led pos(2)<12")
    assert eventually(lambda: not count((255, 64, 80)))


@needs("weston")
def test_the_window_opens_under_wayland(monkeypatch, tmp_path_factory, listing):
    folder = tmp_path_factory.mktemp("w")  # a socket's path must be short
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(folder))
    monkeypatch.setenv("WAYLAND_DISPLAY", "ours")
    server = "weston --no-config --backend=headless-backend.so --shell=kiosk-shell.so --socket=ours"
    with subprocess.Popen(server.split(), stderr=subprocess.DEVNULL) as weston:
        try:
            eventually((folder / "ours").exists)
            words = [
                listing("10 CLS:POKE #900,1:GOTO 10"),
                "--seconds",
                "0.5",
                "--screenshot",
                "a.png",
            ]
            done = subprocess.run([*ICHIGO, "run", *words], capture_output=True, timeout=60)
        finally:
            weston.terminate()
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert Image.open("a.png").size == (512, 384)


@pytest.mark.parametrize("failing", ["pygame.display.init", "pygame.Window"])
def test_a_window_that_cannot_be_made_is_one_line_and_the_run_goes_on(
    cli, listing, monkeypatch, failing
):
    import pygame

    def fail(*_, **__):
        raise pygame.error("no framebuffer")

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(failing, fail)
    status, out, err = cli("run", listing("10 CLS:?42"))
    assert (status, out[:3]) == (0, "42\n")
    assert err.startswith("ichigo: cannot open a window: no framebuffer\n")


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


def start_in(terminal, *command):
    terminal("new", "-d", "-x", "80", "-y", "24", *command)


def shows(terminal, text):
    return eventually(lambda: text in terminal("capture-pane", "-p"))


@needs("tmux")
def test_the_prompt_in_a_terminal(terminal):
    start_in(terminal, *ICHIGO)
    shows(terminal, "OK")
    terminal("send-keys", "10 ?6*9", "BSpace", "7:LED 1", "Enter", "20 GOTO 20", "Enter", "F5")
    assert shows(terminal, "\n42 ")
    assert shows(terminal, "LED on")
    terminal("send-keys", "C-c", "?5*5", "Enter")
    assert shows(terminal, "Break in 20")
    assert shows(terminal, "\n25 ")
    terminal("send-keys", "30 IF !BTN(LEFT) CONT", "Enter", "40 ?7*7", "Enter", "GOTO 30", "Enter")
    shows(terminal, "GOTO 30")
    terminal("send-keys", "Left")
    assert shows(terminal, "\n49 ")
    assert terminal("capture-pane", "-p").startswith("ichigo: IchigoJam BASIC")
    terminal("send-keys", "C-q")
    assert eventually(lambda: not terminal("list-sessions"))


@needs("tmux")
def test_life_moves_in_a_terminal(terminal):
    start_in(terminal, *ICHIGO, "life")
    pictures = set()

    def look():
        screen = "".join(row[:32] for row in terminal("capture-pane", "-p").split("\n"))
        pictures.update([screen] if "█" in screen else [])
        return len(pictures) > 3

    assert eventually(look)


@needs("tmux")
def test_the_terminal_follows_the_locale_and_pauses_at_a_breakpoint(terminal, listing):
    command = [*ICHIGO, "run", listing("10 A=7\n20 NEXT I"), "--break", "20"]
    start_in(terminal, "env", "LANGUAGE=ja", *command)
    shows(terminal, "0 でない変数: A=7")
    terminal("send-keys", "C-p")
    assert shows(terminal, "に変数はつけません")


@needs("tmux")
def test_a_terminals_key_is_held_for_a_moment_and_keys_after_esc_are_kept(terminal, listing):
    program = (
        '10 ?"READY":IF !BTN(LEFT) WAIT 1:GOTO 10\n20 CLT\n30 IF BTN(LEFT) CONT\n'
        '40 ?"HELD";TICK()>1\n50 IF !BTN() CONT\n60 IF BTN() CONT\n70 ?"LET GO"\n80 CONT'
    )
    start_in(terminal, *ICHIGO, "run", listing(program), "--speed", "9")
    shows(terminal, "READY")
    terminal("send-keys", "Left")
    assert shows(terminal, "HELD1")
    terminal("send-keys", "C-b")
    assert shows(terminal, "LET GO")
    terminal("send-keys", "C-c", "?111*3", "Enter")
    assert shows(terminal, "\n333 ")


@needs("tmux")
def test_an_arrow_that_comes_in_one_piece_is_no_esc_and_esc_alone_is(terminal, listing):
    program = listing('10 ?"READY"\n20 K=INKEY():IF K ?"KEY";K\n30 GOTO 20')
    start_in(terminal, *ICHIGO, "run", program)
    for shown, key in (("READY", "Up"), ("KEY30", "Escape"), ("Break in", "C-q")):
        assert shows(terminal, shown)
        terminal("send-keys", key)


@needs("tmux")
def test_esc_in_one_piece_with_run_stops_that_run(terminal):
    start_in(terminal, *ICHIGO)
    shows(terminal, "OK")
    terminal("send-keys", "10 GOTO 10", "Enter", "RUN", "Enter", "Escape")
    assert shows(terminal, "Break")


@pytest.mark.parametrize(("line", "is_heard"), [("BEEP 10,60", True), ("BEEP 0", False)])
def test_the_speaker_gives_the_sound_card_the_tone(monkeypatch, listing, tmp_path, line, is_heard):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "heard.raw"))
    words = ["run", listing(f"10 {line}:WAIT 999"), "--seconds", "1.5"]
    subprocess.run([*ICHIGO, *words], capture_output=True, timeout=60, check=True)
    samples = array("h", (tmp_path / "heard.raw").read_bytes())
    rises = [at for at, (a, b) in enumerate(pairwise(samples)) if a < 0 <= b]
    assert (len(rises) > 200) == is_heard
    if is_heard:  # the pin flips every 10 of a second's 15,660 scan lines
        period = median(b - a for a, b in pairwise(rises))
        assert SAMPLES_A_SECOND / period == pytest.approx(783, rel=0.03)
