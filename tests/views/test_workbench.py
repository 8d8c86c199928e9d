"""The real window under Xvfb, by mouse and keys."""

import json
import re
import shutil
import subprocess

import pygame
import pytest
from helpers import POST, ROOT, eventually, needs, needs_post

from ichigo.devices.web import Response
from ichigo.views.window import theme

pytestmark = needs("Xvfb", "xdotool")


@pytest.fixture
def desk(x_server, open_desk):
    desk = open_desk()
    desk.point_at(200, 300)  # with no window manager, focus follows it
    return desk


def type_line(desk, text):
    desk.xdotool("type", "--delay", 15, "--", text + "\r")


def cell(picture, x, y):
    return picture.left + (x + 0.5) * picture.width // 32, picture.top + (
        y + 0.5
    ) * picture.height // 24


@pytest.mark.full_budgets
@pytest.mark.parametrize("path", [pytest.param(POST, marks=needs_post), ROOT / "programs/life.bas"])
def test_open_a_life_and_read_the_lap_time_that_timing_gives(desk, cli, tmp_path, path):
    shutil.copy(path, tmp_path / "saved.txt")
    seconds = json.loads(cli("timing", path, "--json", "--seconds", 90)[1])["seconds"]
    desk.click("Open")
    desk.click("saved.txt")
    assert desk.find("Loaded saved.txt")[0].endswith("Press Run.")
    if path == POST:
        assert desk.find("published")[0].endswith("about 40 s")
        desk.click("Run as the post's board")
        desk.click("Speed up")
    else:
        desk.xdotool("key", "F5", *["ctrl+period"] * 5)
    desk.until(lambda: desk.machine.seconds > 80)
    headline = desk.find("Generation " if path == POST else "Laps: ")[0]
    shown = float(re.search(r"([\d.]+) s\b", headline)[1])
    assert headline.endswith("on firmware 1.2.3") == (path == POST)
    assert shown == pytest.approx(seconds["1.2.3" if path == POST else "1.4.3"], abs=0.15)


def test_break_step_back_and_edit_a_variable(desk):
    for line in ("10 a=a+1", "20 b=a*2", "30 if a<500 goto 10"):
        type_line(desk, line)
    desk.click_at(*desk.margin_of(2))
    desk.click("▶ Run")
    desk.find("Paused before line 30")
    desk.click("◀ Back")
    assert (desk.session.runner.debugger.line, desk.machine.variables["B"]) == (20, 0)
    desk.click_at(*desk.words()["[0]"].center)
    type_line(desk, "-#10")
    desk.click_at(*desk.words()["A"].center)
    type_line(desk, "600")
    desk.click("Step")
    assert [desk.machine.variables[it] for it in (0, "A", "B")] == [-16, 600, 1200]
    desk.click("Go on")
    assert desk.until(lambda: desk.machine.waiting_for) == "prompt"


def test_the_slider_rewinds_and_a_cell_tells_who_wrote_it(desk):
    desk.machine.load_text("10 CLS\n20 POKE #900+I,1:WAIT 6\n30 I=I+1:IF I<9 GOTO 20\n40 LC 0,9")
    desk.xdotool("key", "F5")
    desk.until(lambda: desk.machine.variables["I"] == 9)
    desk.click_at(*map(int, cell(desk.areas("black")[0], 4, 0)))
    assert "address #904   code 1" in desk.find("x 4, y 0")[0]
    desk.click("Who wrote")
    assert (desk.find("Line 20 wrote")[0], desk.machine.variables["I"]) == (
        "Line 20 wrote this cell.",
        4,
    )
    row = desk.find("◀ Back")[1].centery
    desk.point_at(desk.areas("black")[0].right - 5, row, "mousedown", 1)
    assert desk.machine.peek(0x900, 9) == b"\1" * 9
    desk.point_at(0, row)
    assert desk.machine.screen_text().rstrip().endswith("RUN")
    desk.xdotool("mouseup", 1)


def test_draw_a_glider_and_see_it_move(desk):
    desk.click("Examples")
    desk.click("life-fast")
    before = desk.machine.peek(0xC00, 1024)
    for button in ("Life", "Clear"):
        desk.click(button)
    patches = desk.areas(theme.RAISED)
    squares = [it for it in patches if it.size == patches[len(patches) // 2].size]
    grid, glider = squares[0].unionall(squares), {(4, 3), (5, 4), (3, 5), (4, 5), (5, 5)}
    for place in glider:
        desk.click_at(*map(int, cell(grid, *place)))
    changed = {
        pair
        for pair in zip(before, desk.machine.peek(0xC00, 1024), strict=True)
        if pair[0] != pair[1]
    }
    assert all(chr(code) in "0123456789ABCDEF" for pair in changed for code in pair)
    desk.xdotool("key", "F5", "ctrl+period", "ctrl+period")

    def alive():
        return {
            (at % 32, at // 32)
            for at, code in enumerate(desk.machine.peek(0x900, 768))
            if code == 1
        }

    assert desk.until(lambda: alive() == {(x + 1, y + 1) for x, y in glider})


def test_save_quit_and_reopen(desk, open_desk, tmp_path):
    type_line(desk, "10 ?1")
    desk.click("Save")
    type_line(desk, "mine")
    type_line(desk, "20 ?2")
    desk.xdotool("key", "ctrl+s", "ctrl+q")
    assert (desk.session.is_over, desk.session.close()) == (True, True)
    assert not list(tmp_path.rglob("unsaved*"))
    pygame.quit()
    desk = open_desk()
    desk.point_at(210, 300, "key", "ctrl+o")
    type_line(desk, "mine.bas")
    type_line(desk, "run")
    assert desk.machine.read_serial() == b"1\n2\nOK\n"


def test_the_board_gets_keys_again_once_a_question_is_closed(desk):
    desk.click("Examples")
    type_line(desk, "a=7")
    assert desk.session.question is None
    type_line(desk, "b=8")
    assert (desk.machine.variables["A"], desk.machine.variables["B"]) == (0, 8)


def test_the_palette_types_and_the_pins_come_when_used(desk):
    assert "IN1" not in desk.words()
    desk.click("Characters")
    desk.xdotool("type", 'a=asc("')
    desk.click_at(*desk.find("Characters")[1].move(0, -100).center)
    (hint,) = (it for it in desk.words() if "CHR$(" in it)
    type_line(desk, '"):b=in(1)')
    in1, in2 = (desk.find(name)[1] for name in ("IN1", "IN2"))
    desk.click_at(in1.left + 52, in1.centery)
    desk.click_at(in2.left + 125, in2.centery)
    pins = desk.machine.pins
    assert (desk.machine.variables["A"], pins["IN1"].high, 200 < pins["IN2"].level < 800) == (
        int(re.search("#(..)", hint)[1], 16),
        False,
        True,
    )


@needs("openbox")
def test_full_screen_fills_a_projector_and_comes_back(x_server, open_desk, tmp_path):
    command = ["openbox", "--startup", f"touch {tmp_path}/ready"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as window_manager:
        try:
            eventually((tmp_path / "ready").exists)
            desk = open_desk()
            desk.wait(0.5)
            desk.click("Full screen")
            assert desk.until(lambda: desk.screen.surface.get_size() == (1366, 768))
            desk.find("Leave full screen")
            desk.machine.poke(0x900, b"\1" * 768)
            assert desk.until(lambda: desk.areas("white", within=6)[0].size == (960, 720))
            desk.xdotool("key", "ctrl+Return")
            assert desk.until(lambda: desk.screen.surface.get_size() == (1024, 600))
        finally:
            window_manager.terminate()


def test_attach_what_the_program_misses_and_set_its_sensor(desk):
    desk.click("Examples")
    desk.click("thermometer")
    desk.xdotool("key", "F5")
    desk.until(lambda: len(desk.session.runner.missed) == 2)
    desk.click("Attach it")
    desk.until(lambda: desk.machine.devices["lcd"].text().startswith("20.0"))
    x, y = desk.find("20.0 °C")[1].center
    desk.point_at(x, y, "mousedown", 1)
    desk.point_at(x + 500, y, "sleep", 0.1, "mouseup", 1)
    desk.until(lambda: desk.machine.devices["lcd"].text().startswith("60.0"))
    assert not [it for it in desk.session.notes.current() if "not attached" in it.text]
    desk.click("Wires")
    assert desk.find("#48  → 00  ← 1E 00")


@pytest.mark.parametrize("answer", ["Allow", "Cancel"])
def test_it_asks_before_it_reaches_a_host(desk, answer):
    desk.session.runner.restart(devices=["mixjuice"])
    calls = []
    desk.machine.attached.gate._client = lambda it: calls.append(it) or Response(200, b"7\n")
    desk.machine.load_text('10 ?"MJ GET a.test/":INPUT A')
    desk.xdotool("key", "F5")
    desk.until(lambda: desk.session.question)
    assert ("a.test" in desk.session.question.text, calls) == (True, [])
    desk.click(answer)
    desk.until(lambda: desk.machine.waiting_for == "prompt")
    assert (desk.machine.variables["A"], len(calls)) == ((7, 1) if answer == "Allow" else (0, 0))


def test_the_stopwatch_says_that_1_2_3_is_an_estimate(desk):
    assert not any("estimate" in it for it in desk.words())
    desk.session.runner.restart("1.2.3")
    desk.machine.type("10 GOTO 10\nRUN\n")
    assert desk.find("The time for 1.2.3 is an estimate")[0].endswith("published.")


def test_a_warning_is_drawn_under_its_line_and_not_as_a_fault(desk):
    desk.machine.type("10 FOR I=1 TO 3\n")
    place = desk.find("no NEXT is ever reached")[1]
    assert place.collidelistall(desk.areas(theme.DIM, within=30))
    assert not place.collidelistall(desk.areas(theme.ORANGE, within=30))
