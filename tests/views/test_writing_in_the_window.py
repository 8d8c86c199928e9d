"""A first lesson with its slips, a picture and a file that is too large, by mouse and keys."""

from types import SimpleNamespace

import pygame
import pytest
from helpers import image_of, needs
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


def test_a_file_that_is_too_large_is_shrunk_and_not_saved_over(sit_down, listing):
    source = "".join(f"{n}0 A = A + {n} : REM {'-' * 100}\n" for n in range(1, 13))
    path = listing(source)
    desk = sit_down()
    for words in ("Open", "program.bas", "Shrink", "Shrink it", "▶ Run"):
        desk.click(words)
    assert desk.machine.variables["A"] == 78
    desk.click("Save")
    assert (bool(desk.session.question), path.read_text()) == (True, source)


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
