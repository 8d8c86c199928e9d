"""What a newcomer sees and can reach, on a laptop, a phone and a tablet."""

import re
import unicodedata

import pytest
from browsing import button, expect, lines, shows

pytestmark = pytest.mark.browser


def screen_of(width, height, has_touch=True):
    size = {"width": width, "height": height}
    return {"viewport": size, "has_touch": has_touch, "is_mobile": has_touch}


LAPTOP, PHONE = screen_of(1280, 720, has_touch=False), screen_of(390, 720)
TABLETS = screen_of(1024, 768), screen_of(768, 1024)
WORDS = {
    "en-US": ("Examples", "Open", "Help", "日本語", "Choose an example"),
    "ja-JP": ("サンプル", "開く", "ヘルプ", "English", "サンプルを選ぶ"),
}


def in_sight(*locators):
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=0.99)


def fingers_on(page):
    """Return a function that sends a touch event, with a finger on each of its targets."""
    browser = page.context.new_cdp_session(page)

    def touch(kind, **targets):
        points = []
        for finger, target in targets.items():
            box = target.bounding_box()
            place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            points.append({"id": ("thumb", "finger").index(finger), **place})
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    return touch


@pytest.mark.parametrize("locale", WORDS)
def test_the_header_shows_all_that_fits_and_an_example_is_one_press_away(site, locale):
    examples, *others, choose = WORDS[locale]
    site.export()
    page = site.visit(site.visitor(locale=locale, **LAPTOP))
    in_sight(*(button(page, it) for it in (examples, *others, choose)))
    page.set_viewport_size(PHONE["viewport"])
    expect(page.locator("#menu #language")).to_be_attached()
    in_sight(button(page, examples), button(page, choose), page.locator("#more"))
    page.locator("#more").click()
    in_sight(*(button(page, it) for it in others))
    page.keyboard.press("Escape")
    button(page, choose).click()
    page.get_by_role("dialog").get_by_role("button", name="dodge").click()
    expect(button(page, choose)).to_have_count(0)
    page.set_viewport_size({"width": 1920, "height": 1000})
    expect(page.locator("#more")).to_be_hidden()


def test_stop_works_with_a_thumb_on_the_pad(site, listing):
    site.export(listing('10 IF !BTN(LEFT) CONT\n20 ?"HELD"\n30 CONT'))
    touch = fingers_on(page := site.visit(site.visitor(**PHONE)))
    left, stop = button(page, "LEFT"), button(page, "■ Stop")
    touch("touchStart", thumb=left)
    shows(page, "HELD")
    touch("touchStart", thumb=left, finger=stop)
    touch("touchEnd", finger=stop)
    shows(page, "Break in 30")


@pytest.mark.parametrize("device", [PHONE, *TABLETS])
def test_the_grid_stays_still_with_the_game_in_sight(site, device):
    site.export("dodge")
    page = site.visit(site.visitor(**device))
    button(page, "Draw").tap()
    in_sight(grid := page.locator("#glyph-grid"), page.locator("#screen"))
    place, count = grid.bounding_box(), lines(page).count()
    grid.tap(position={"x": 4, "y": 4})
    expect(page.locator("#listing")).to_contain_text("POKE")
    button(page, "■ Stop").tap()
    page.keyboard.type("5 REM\nwhile a\n")
    expect(page.locator("#notes")).to_contain_text("WHILE")
    assert (grid.bounding_box(), lines(page).count() > count) == (place, True)
    in_sight(page.locator("#screen"))


def test_neither_the_right_button_nor_a_second_finger_paints(site):
    site.export()
    touch = fingers_on(page := site.visit(site.visitor(**PHONE)))
    button(page, "Draw").tap()
    in_sight(grid := page.locator("#glyph-grid"))
    grid.click(button="right")
    touch("touchStart", thumb=button(page, "SPACE"))
    touch("touchStart", thumb=button(page, "SPACE"), finger=grid)
    touch("touchEnd")
    page.keyboard.type("?free()\n")
    shows(page, "1024\nOK")


def test_on_a_phone_notes_are_whole_and_typing_and_pancake_come_into_sight(site):
    site.export("pancake")
    page = site.visit(site.visitor(**PHONE))
    screen, notes = page.locator("#screen"), page.locator("#notes")
    button(page, "Notes").scroll_into_view_if_needed()
    button(page, "Attach it and run again").tap()
    expect(page.locator("#picture")).to_have_attribute("width", "80")
    in_sight(screen)
    button(page, "■ Stop").tap()
    button(page, "Back to the prompt").tap()
    in_sight(page.locator("#cards canvas"))
    button(page, "Notes").scroll_into_view_if_needed()
    expect(screen).not_to_be_in_viewport()
    button(page, "ABC").tap()
    button(page, "A").tap()
    in_sight(screen)
    button(page, "More").tap()
    button(page, "Debug").tap()
    page.keyboard.type("=1:b=2:c=3:d=4:e=5:f=6:g=7:h=8:i=9:prnt a,b,c,d,e,f,g,h,i\n")
    expect(notes).to_contain_text("PRNT")
    assert notes.evaluate("it => it.scrollHeight <= it.clientHeight")
    in_sight(notes, screen, page.locator("#function-keys"), page.locator("#rewind"))


@pytest.mark.parametrize("tablet", TABLETS)
def test_a_tablets_screen_is_half_as_wide_again_as_a_phones(site, tablet):
    site.export()
    page = site.visit(site.visitor(**tablet))
    in_sight(page.locator("#screen"), page.locator("#touch"), button(page, "Draw"))
    assert page.locator("#screen").bounding_box()["width"] > 1.5 * 360


def test_the_kana_keys_stand_as_in_the_table_of_fifty_sounds(site):
    site.export()
    page = site.visit(site.visitor(**PHONE))
    button(page, "Kana").tap()
    rows = page.locator("#touch-keys .group").evaluate_all(
        "rows => rows.slice(0, 5).map(row => [...row.children].map(it => it.ariaLabel ?? ''))"
    )
    columns = [unicodedata.normalize("NFKC", "".join(it)) for it in zip(*rows, strict=True)]
    assert columns[:3] + columns[8:9] == ["アイウエオ", "カキクケコ", "サシスセソ", "ラリルレロ"]
    assert len({key for row in rows for key in row if key}) == 64
    for key in "ﾈｺ":
        button(page, key).tap()
    shows(page, "ﾈｺ")


def test_help_puts_the_word_first_and_an_ime_follows_the_open_line(site):
    site.export()
    page = site.visit()
    button(page, "Help").click()
    first = page.locator(".items button").first
    for typed, start in [("in", "IN("), ("", "LED n"), ("ＲＮＤ(10)", "RND("), ("TO", "FOR ")]:
        page.get_by_role("dialog").get_by_role("textbox").fill(typed)
        expect(first).to_have_text(re.compile("^" + re.escape(start)))
    page.keyboard.press("Escape")
    page.locator(".line").last.click()
    expect(caret := page.locator(".caret")).to_be_visible()
    field, place = page.locator("#typing").bounding_box(), caret.bounding_box()
    assert (field["x"], field["y"]) == pytest.approx((place["x"], place["y"]), abs=1)
    page.locator("#screen").click()
    page.keyboard.type("?6*7\n")
    shows(page, "42")
