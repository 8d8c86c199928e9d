"""A first lesson with its slips, in each language, by mouse and keys and by touch alone."""

import pygame
import pytest
from browsing import button, expect, lines, shows
from helpers import FAULTS
from lessons import LESSONS

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
WORDS = {
    "en-US": ("Fix", "▶ Run", "■ Stop", "Undo", "Draw", "Clear it", "Type it"),
    "ja-JP": ("直す", "▶ 実行", "■ 止める", "元にもどす", "かく", "この絵を消す", "打つ"),
}
NAMES = {" ": "SPACE", "\n": "ENTER"}


class Pupil:
    def __init__(self, page, has_touch):
        self.page, self.has_touch = page, has_touch

    def press(self, target, **how):
        target = button(self.page, target) if isinstance(target, str) else target
        (target.tap if self.has_touch else target.click)(**how)

    def type(self, text):
        """As on the board, a letter is a capital unless Shift is held."""
        for key in text:
            if not self.has_touch:
                name = NAMES[key].title() if key in NAMES else key.swapcase()
                self.page.keyboard.press(f"Shift+{name}" if key.islower() else name)
                continue
            keys = self.page.locator("#touch")
            found = keys.get_by_role("button", name=NAMES.get(key, key), exact=True)
            if not found.count():
                self.press("ABC" if key.isalpha() or key in NAMES else "?+(")
            if not found.count():
                self.press("SHIFT")
            found.tap()

    def see_listing(self, text):
        stored = self.page.locator(".line:not(.editing):not(:last-child)")
        expect(stored).to_contain_text(text.splitlines())
        expect(stored).to_have_count(text.count("\n"))

    def see_screen(self, text):
        shows(self.page, text)

    def see_led(self, is_lit):
        expect(self.page.locator("#led.lit" if is_lit else "#led:not(.lit)")).to_be_attached()


@pytest.mark.parametrize("in_listing", [False, True])
@pytest.mark.parametrize(("width", "has_touch"), [(1280, False), (390, True)])
@pytest.mark.parametrize("language", LESSONS)
def test_the_manuals_first_lesson(site, language, width, has_touch, in_listing):
    site.export()
    screen = {"viewport": {"width": width, "height": 720}, "has_touch": has_touch}
    page = site.visit(site.visitor(locale=language, is_mobile=has_touch, **screen))
    LESSONS[language](Pupil(page, has_touch), in_listing)


def test_a_warning_is_quieter_than_a_fault(site):
    site.export()
    Pupil(page := site.visit(), has_touch=False).type("10 FOR I=1 TO 3\n20 END\n30 PRNT I\n")
    warning = lines(page).get_by_text("no NEXT is ever reached")
    expect(warning).to_have_css("color", "rgb(163, 168, 195)")
    expect(lines(page).get_by_text("PRNT is not")).to_have_css("color", "rgb(255, 163, 92)")


def test_a_large_game_is_redrawn_debugged_saved_reloaded_and_shared(site):
    source = (FAULTS / "blocks.bas").read_text().splitlines()
    site.export()
    page = site.visit()
    pupil = Pupil(page, has_touch=False)
    with page.expect_file_chooser() as chooser:
        pupil.press("Open")
    chooser.value.set_files(FAULTS / "blocks.bas")
    expect(page.locator("#free")).to_have_text("1,964 bytes; 1,000 of 1,024 on the board")
    pupil.press("Draw")
    pupil.press(page.locator("#glyph-grid"), position={"x": 4, "y": 4})
    pupil.press("+ a new line")
    pupil.type("'THE END\n")
    pupil.press("Debug")
    pupil.press(lines(page).filter(has_text="310 Y").locator(".margin"))
    pupil.press("▶ Run")
    expect(page.locator("#notes")).to_contain_text("Paused before line 310")
    pupil.press("■ Stop")
    shows(page, "Break")
    page.keyboard.press("F1")
    pupil.type("SAVE 0\n")
    shows(page, "Saved 1000byte")
    page = site.visit(page.context)
    (pupil := Pupil(page, has_touch=False)).type("LOAD 0\n")
    written = [source[0], source[1].replace("#FE", "#7E", 1), *source[2:], "940 'THE END"]
    pupil.see_listing("".join(f"{line}\n" for line in written))
    pupil.press("Share")
    link = page.get_by_role("dialog").get_by_role("textbox").input_value()
    friend = site.visit(fragment="#" + link.partition("#")[2])
    expect(friend.locator("#free")).to_have_text("24 bytes free")
    button(friend, "▶ Run").click()
    shows(friend, "LINES 0")


@pytest.mark.parametrize("has_touch", [False, True])
@pytest.mark.parametrize("locale", WORDS)
def test_slips_are_mended_and_a_game_gets_its_own_glyph(site, locale, has_touch):
    fix, run, stop, undo, draw, clear, type_it = WORDS[locale]
    site.export()
    page = site.visit(site.visitor(locale=locale, **(PHONE if has_touch else {})))
    pupil = Pupil(page, has_touch)
    pupil.type("LDE 1\n")
    expect(button(page, fix)).to_be_in_viewport(ratio=1)
    pupil.press(fix)
    shows(page, "LED 1\nOK")

    pupil.type("10 LED 1;WAIT 30\n20 LED 0:WAIT 3\n30 GOTO 1O\n")
    for mended in ("10 LED 1:WAIT 30", "30 GOTO 10"):
        pupil.press(f"{fix}: {mended}")
    pupil.press(lines(page).nth(1).locator(".code"))
    expect(page.locator(".editing")).to_be_in_viewport()
    pupil.type("0\n")
    expect(lines(page).nth(1)).to_contain_text("WAIT 30")
    pupil.press(run)
    expect(page.locator(".line.running")).to_be_attached()
    pupil.press(stop)
    pupil.type("NEW\n")
    expect(lines(page)).to_have_count(0)
    pupil.press(undo)
    expect(lines(page)).to_have_count(3)

    pupil.type('NEW\n10 CLS:X=3\n20 LC X,5:?"')
    pupil.press(draw)
    pupil.press(clear)
    pupil.press(page.locator("#glyph-grid"), position={"x": 4, "y": 4})
    pupil.press(type_it)
    pupil.type('"\n30 IF !BTN(LEFT) CONT\n40 ?PEEK(#700)+SCR(X,5)\n')
    pupil.press(run)
    expect(page.locator(".line.running")).to_contain_text("BTN")
    if has_touch:
        expect(page.locator("#screen")).to_be_in_viewport(ratio=1)
        expect(page.locator("#touch-keys")).to_have_class("pad")
        pupil.press("LEFT")
    else:
        page.keyboard.press("ArrowLeft", delay=200)
    shows(page, f"{0x80 + 0xE0}\nOK")


def test_a_thumb_slides_from_one_key_of_the_pad_to_another(site, listing):
    game = (
        '10 IF !BTN(LEFT) CONT\n20 ?"LEFT"\n30 IF BTN(LEFT)||!BTN(RIGHT) CONT\n40 ?"RIGHT"\n'
        '50 IF BTN(RIGHT) CONT\n60 ?"LIFTED"'
    )
    site.export(listing(game))
    page = site.visit(context := site.visitor(**PHONE))
    browser = context.new_cdp_session(page)

    def touch(kind, *keys):
        boxes = [button(page, key).bounding_box() for key in keys]
        points = [{"x": it["x"] + it["width"] / 2, "y": it["y"] + it["height"] / 2} for it in boxes]
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    expect(page.locator("#touch-keys")).to_have_class("pad")
    touch("touchStart", "LEFT")
    shows(page, "LEFT")
    touch("touchMove", "RIGHT")
    shows(page, "RIGHT")
    touch("touchEnd")
    shows(page, "LIFTED")


def test_a_file_that_is_large_opens_and_a_picture_becomes_glyphs(site, listing):
    def choose(name, path):
        with page.expect_file_chooser() as chooser:
            button(page, name).click()
        chooser.value.set_files(path)

    source = "".join(f"{n}0 A = A + {n} : REM {'-' * 100}\n" for n in range(1, 13))
    picture = pygame.Surface((16, 8))
    picture.fill("white")
    picture.fill("black", (0, 0, 12, 1))
    pygame.image.save(picture, "ship.png")
    site.export()
    page = site.visit()
    choose("Open", listing(source + '200 ?A;" ";PEEK(#700);" ";PEEK(#708)'))
    expect(page.locator("#free")).to_contain_text("of 1,024 on the board")
    button(page, "Draw").click()
    choose("Picture…", "ship.png")
    expect(page.locator("#listing")).to_contain_text("POKE")
    button(page, "▶ Run").click()
    shows(page, "78 255 240")


def test_rows_of_the_listing_are_stored_by_a_click_on_anything_else_or_stay_open(site):
    site.export()
    pupil = Pupil(page := site.visit(), has_touch=False)
    pupil.type("10 ?\n")
    text = "10 ?"
    for digit, place in enumerate(
        [page.locator("h2").first, button(page, "Notes"), page.locator("#words")]
    ):
        lines(page).first.click()
        pupil.type(str(digit))
        place.click()
        pupil.see_listing((text := text + str(digit)) + "\n")
    lines(page).first.click()
    page.keyboard.press("Control+a")
    expect(page.locator(".line .marked")).to_have_count(len(text))
    pupil.type("?5")
    pupil.press("▶ Run")
    shows(page, "12")
    page.reload()
    expect(page.locator(".line.editing")).to_contain_text("?5This is not stored yet")
