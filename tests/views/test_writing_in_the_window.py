"""A first lesson with its slips, a picture and a large game, by mouse and keys."""

from types import SimpleNamespace

import pygame
import pytest
from helpers import FAULTS, answer, fresh, image_of, needs
from lessons import LESSONS

from ichigo.wording import set_language

pytestmark = needs("Xvfb", "xdotool")

WORDS = {
    "en": ("Fix", "▶ Run", "■ Stop", "Undo", "Draw", "Clear it", "Type it", "Program"),
    "ja": (
        "直す",
        "▶ 実行",
        "■ 止める",
        "元にもどす",
        "かく",
        "この絵を消す",
        "打つ",
        "プログラム",
    ),
}


@pytest.fixture
def sit_down(x_server, open_desk):
    def sit(language="en"):
        set_language(language)
        desk = open_desk(is_debugging=False)
        desk.point_at(200, 300)  # with no window manager, focus follows it
        return desk

    return sit


def type_keys(desk, text):
    desk.xdotool("type", "--delay", 15, "--", text.replace("\n", "\r"))


def program(desk):
    return desk.machine.peek(0xC00, 1024)


@pytest.mark.parametrize("language", WORDS)
def test_slips_are_mended_and_a_game_gets_its_own_glyph(sit_down, language):
    fix, run, stop, undo, draw, clear, type_it, heading = WORDS[language]
    desk = sit_down(language)
    type_keys(desk, "lde 1\n")
    desk.click(fix)
    desk.until(lambda: desk.machine.pins["LED"].high)

    type_keys(desk, "10 led 1;wait 30\n20 led 0:wait 3\n30 goto 1o\n")
    for number in (10, 30):
        desk.click(f"{fix}: {number}")
    title = desk.words()[heading]
    desk.click_at(title.left + 250, title.centery + 25 + 18)
    type_keys(desk, "0\n")
    blink = image_of((10, b"LED 1:WAIT 30"), (20, b"LED 0:WAIT 30"), (30, b"GOTO 10"))
    assert program(desk) == blink
    desk.click(run)
    desk.until(lambda: not desk.machine.pins["LED"].high)
    desk.click(stop)
    type_keys(desk, "new\n")
    assert not any(program(desk))
    desk.click(undo)
    assert program(desk) == blink

    type_keys(desk, 'new\n10 cls:x=3\n20 lc x,5:?"')
    desk.click(draw)
    desk.click(clear)
    corner = desk.find(type_it)[1].move(0, 30)
    desk.click_at(corner.left + 3, corner.top + 3)
    desk.click(type_it)
    type_keys(desk, '"\n30 if !btn(left) cont\n40 a=peek(#700)+scr(x,5)\n')
    desk.click(run)
    desk.xdotool("keydown", "Left", "sleep", 0.2, "keyup", "Left")
    assert desk.machine.variables["A"] == 0x80 + 0xE0


def test_a_picture_becomes_glyphs_in_one_step_to_undo(sit_down):
    desk = sit_down()
    picture = pygame.Surface((16, 8))
    picture.fill("white")
    picture.fill("black", (0, 0, 12, 1))
    pygame.image.save(picture, "ship.png")
    for words in ("Draw", "Picture…", "ship.png"):
        desk.click(words)
    assert desk.machine.peek(0x700, 16) == b"\xff" + bytes(7) + b"\xf0" + bytes(7)
    desk.click("Undo")
    assert not any(program(desk))


def test_a_large_game_is_redrawn_debugged_saved_reloaded_and_shared(sit_down, listing):
    source = (FAULTS / "blocks.bas").read_text()
    listing(source)
    desk = sit_down()
    for words in ("Open", "program.bas", "1,964 bytes; 1,000 of 1,024", "Draw"):
        desk.click(words)
    corner = desk.find("Type it")[1].move(0, 30)
    desk.click_at(corner.left + 3, corner.top + 3)
    desk.click_at(200, 200)
    type_keys(desk, "15 'mine\n")
    desk.click("Debug")
    desk.session.debugging.toggle_breakpoint(310)
    desk.session.pacer.speed = 20
    for words in ("▶ Run", "Paused before line 310", "■ Stop"):
        desk.click(words)
    desk.xdotool("key", "F1")
    type_keys(desk, "save 0\n")
    desk.until(lambda: "Saved 1000byte" in desk.machine.screen_text())
    type_keys(desk, "new\nload 0\n")
    written = source.replace("#FE", "#7E", 1).replace("\n20 ", "\n15 'MINE\n20 ")
    desk.until(lambda: desk.session.document.written.text == written)
    desk.click("Share")
    desk.until(lambda: desk.session.question)
    (friend := fresh()).load_text(desk.session.host.clipboard.get())
    assert "LINES 0" in answer(friend, "RUN\n", 20)


@pytest.mark.parametrize("in_listing", [False, True])
@pytest.mark.parametrize("language", LESSONS)
def test_the_manuals_first_lesson(sit_down, language, in_listing):
    desk = sit_down(language)
    # As on the board, a letter is a capital unless Shift is held.
    pupil = SimpleNamespace(
        type=lambda text: type_keys(desk, text.swapcase()),
        press=desk.click,
        see_listing=lambda text: desk.until(lambda: desk.session.document.written.text == text),
        see_screen=lambda text: desk.until(lambda: text in desk.machine.screen_text()),
        see_led=lambda is_lit: desk.until(lambda: desk.machine.pins.led == is_lit),
    )
    LESSONS[language](pupil, in_listing)


def test_a_click_on_anything_else_stores_the_row_and_control_a_selects_it(sit_down):
    desk = sit_down()
    type_keys(desk, "10 ?\n")
    title, text = desk.find("Program")[1], "10 ?"
    first_row = title.left + 250, title.centery + 25
    empty_space, status_line = (first_row[0], first_row[1] + 200), (300, 590)
    for digit, place in enumerate(
        [title.center, desk.find("Notes")[1].center, empty_space, status_line]
    ):
        desk.click_at(*first_row)
        type_keys(desk, str(digit))
        desk.click_at(*place)
        text += str(digit)
        assert (desk.session.document.written.text, desk.session.editor.rows) == (text + "\n", {})
    desk.click_at(*first_row)
    desk.xdotool("key", "ctrl+a", "BackSpace", "Return")
    assert not any(program(desk))
