"""The first lessons, as their pages tell a pupil to type them."""

import re

from helpers import ROOT


def typed_in(page):
    """The text of each block of BASIC on that page."""
    return re.findall("```basic\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


def quoted_in(page, *words):
    """Those words of a button, which the page must have too."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    assert [it for it in words if it not in text] == []
    return words


def follow_making(pupil, in_listing):
    """A pupil can type, press a button, and wait to see the listing, the screen or the LED."""
    (game,) = typed_in("making.md")
    new_line, run, draw, clear = quoted_in("making.md", "+ a new line", "Run", "Draw", "Clear it")
    if in_listing:
        pupil.press(new_line)
    pupil.type(game)
    pupil.see_listing(game)
    pupil.press(draw)
    pupil.press(clear)
    title, rest = game.split("\n", 1)
    pupil.see_listing(f"{title}\n11 POKE #700{',#00' * 8}\n{rest}")
    pupil.press(f"▶ {run}")
    pupil.see_screen("*")


def follow_japanese(pupil, in_listing):
    led, product, blink, new, game = typed_in("README.ja.md")
    new_line, run, stop = quoted_in("README.ja.md", "＋ 新しい行", "▶ 実行", "■ 止める")
    pupil.type(led + product)
    pupil.see_screen("42")
    pupil.see_led(True)
    for program in (blink, game):
        if in_listing:
            pupil.press(new_line)
        pupil.type(program)
        pupil.see_listing(program)
        pupil.press(run)
        if program is game:
            pupil.see_screen("*")
            return
        pupil.see_led(False)
        pupil.press(stop)
        pupil.see_screen("Break")
        pupil.type(new)


LESSONS = {"en": follow_making, "ja": follow_japanese}
