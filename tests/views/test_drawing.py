"""What the window shows, read from its pixels and its words."""

import re
from datetime import datetime
from itertools import combinations
from statistics import mode

import pygame
import pytest
from helpers import ROOT

from ichigo.machine import DEVICES
from ichigo.session.dialogs.question import Question
from ichigo.views.window import theme
from ichigo.wording import set_language


def press(desk, at):
    desk.send(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))
    desk.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
    desk.send(pygame.MOUSEBUTTONUP, pos=at, button=1)


def click(desk, text):
    pygame.mouse.set_pos(at := desk.find(text)[1].center)
    press(desk, at)
    desk.wait(0.2)


def alike(patches):
    """Those of the commonest size, such as the keys of a grid."""
    size = mode(it.size for it in patches)
    return [it for it in patches if it.size == size]


def filled(desk, row, colour, track_colour):
    """The share of the bar in that row."""
    bar, rest = (
        next(it for it in desk.areas(each) if it.top < row.centery < it.bottom and it.height < 30)
        for each in (colour, track_colour)
    )
    return bar.width / (rest.right - bar.left)


def test_a_breakpoint_is_a_dot_beside_its_line(desk):
    desk.machine.load_text("10 ?1\n20 ?2")
    press(desk, at := desk.margin_of(1))
    assert desk.until(lambda: desk.areas(theme.VIOLET))[0].collidepoint(at)
    assert [*desk.session.runner.debugger.breakpoints] == [20]


@pytest.mark.full_budgets
def test_the_laps_bar_and_the_slider_fill_as_far_as_the_time_has_gone(desk):
    desk.machine.load_text("10 WAIT 6000:GOTO 10")
    desk.session.run()
    desk.session.pacer.speed = 100
    desk.until(lambda: desk.machine.seconds > 110)
    desk.session.debugging.seek(0.5)
    lap = filled(desk, desk.find("this lap")[1], theme.DEEP_GREEN, theme.RAISED)
    assert lap == pytest.approx(desk.machine.seconds / 100, abs=0.03)
    assert filled(desk, desk.find("Over")[1], theme.AMBER, theme.OFF) == pytest.approx(
        0.5, abs=0.06
    )


def test_a_button_lights_under_the_mouse(desk):
    place = desk.find("Examples")[1]
    pygame.mouse.set_pos(place.center)
    assert desk.until(lambda: place.collidelistall(desk.areas(theme.HOVERED)))


def test_buttons_are_in_the_chosen_language_and_the_led_label_fits_its_lamp(open_desk, desk):
    set_language("ja")
    desk = open_desk()
    assert desk.window._widgets.manager.get_locale() == "ja"
    label = desk.find("LED")[1]
    lamp = max((it for it in desk.areas(theme.OFF) if it.colliderect(label)), key=lambda it: it.w)
    assert lamp.width > label.width + 4


def test_every_character_has_a_key_above_the_tabs(desk):
    click(desk, "Characters")
    keys = alike(desk.areas(theme.RAISED))
    assert len(keys) >= 128
    assert max(it.bottom for it in keys) < desk.find("Characters")[1].top


def test_the_life_grid_is_whole_and_clear_of_its_buttons(desk):
    desk.machine.load(ROOT / "programs/life.bas")
    click(desk, "Life")
    click(desk, "Clear")
    assert len(alike(desk.areas(theme.RAISED))) == 32 * 24


def test_all_the_devices_fit_side_by_side_with_their_words(desk):
    desk.session.runner.restart(devices=list(DEVICES))
    desk.machine.devices["clock"].time = datetime(2031, 4, 5)
    desk.find("2031-04-05")
    titles = [
        place for text, place in desk.words().items() if re.match("ST70|SSD|HT16|DS13|SG", text)
    ]
    assert len({it.left for it in titles}) > 1
    assert not any(a.colliderect(b) for a, b in combinations(titles, 2))


@pytest.mark.parametrize("size", [(1024, 480), (1366, 768)])
def test_the_picture_leaves_room_for_the_notes_and_no_variable_is_cut_off(desk, size):
    desk.screen._window.size = size
    desk.machine.type("?1/0\n")
    desk.session.notes.warn("a warning")
    note = desk.find("a warning")[1]
    status = next(place for text, place in desk.words().items() if re.match(r"[\d.]+ s", text))
    assert desk.areas("black")[0].bottom < note.top < note.bottom < status.top
    pane = max(desk.areas(theme.PANEL), key=lambda it: it.collidepoint(desk.words()["A"].center))
    cells = [place for text, place in desk.words().items() if re.fullmatch(r"\[\d+\]|[A-Z]", text)]
    assert all(map(pane.contains, cells))


@pytest.mark.parametrize("is_full", [False, True])
def test_the_attach_button_is_in_sight_and_covers_no_note(desk, is_full):
    if is_full:
        click(desk, "Full screen")
    desk.machine.type('?I2CW(#3E,0):?"PC CLEAR 00"\n')
    button = desk.find("Attach it")[1]
    others = [place for text, place in desk.words().items() if not text.startswith("Attach it")]
    assert button.collidelistall(others) == []
    assert desk.screen.surface.get_rect().contains(button)


def test_two_clicks_in_one_frame_leave_the_boards_button_up(desk):
    for place in (desk.find("BTN")[1], desk.areas("black")[0]):
        press(desk, place.center)
    desk.wait(0.2)
    assert not desk.machine.pins.button


def test_a_question_shows_its_text_below_its_title(desk):
    desk.session.ask(Question("A title", "Its reason"))
    desk.until(lambda: "A title" in desk.written)
    assert desk.written["Its reason"].top >= desk.written["A title"].bottom


def test_a_note_stands_to_the_right_of_its_mark(desk):
    desk.session.notes.warn("a warning")
    assert desk.find("a warning")[1].left > desk.words()["!"].right


def test_a_long_hint_is_cut_short_of_the_status(desk):
    desk.screen._window.size = (640, 600)
    desk.session.screen.pick(0)
    desk.session.screen.about = lambda _: "i " * 200
    hint = desk.find("i i ")[1]
    assert hint.collideobjects([it for it in desk.words().values() if it != hint]) is None


def test_a_variable_is_lit_when_a_step_has_changed_it(desk):
    desk.machine.load_text("10 B=1\n20 C=2\n30 GOTO 30")
    desk.session.debugging.toggle_breakpoint(20)
    desk.session.run()
    desk.find("Paused before line 20")
    desk.session.debugging.step()
    lit, words = desk.areas(theme.DEEP_AMBER), desk.words()
    assert [name for name in "ABCD" if words[name].collidelistall(lit)] == ["C"]


def test_the_wires_tell_sent_from_received(desk):
    click(desk, "Wires")
    desk.machine.type("?6*7\n")
    assert desk.find("→ 42")


def test_a_strip_of_leds_shows_its_colours_in_order(desk):
    desk.machine.type("LET[0],0,200,0,200,0,0:WS.LED 2\n")  # green, red, blue
    desk.find("IN1")
    (red,), (green,) = (desk.areas(it) for it in ((200, 0, 0), (0, 200, 0)))
    assert red.right < green.left


def test_every_devices_card_is_in_the_pane(desk):
    desk.session.runner.restart(devices=list(DEVICES))
    servos = desk.find("SG90")[1]
    pane = next(it for it in desk.areas(theme.PANEL) if it.contains(servos))
    starts = ("ST70", "SSD", "HT16", "DS13", "MixJuice", "x 0.0")
    assert all(pane.contains(desk.find(it)[1]) for it in starts)


def test_servo_arms_swung_towards_each_other_do_not_touch(desk):
    desk.session.runner.restart(devices=["servo"])
    desk.machine.type("PWM 2,240:PWM 3,50\n")
    desk.find("-90°")
    hubs = sorted((it for it in desk.areas(theme.BLUE) if it.w == it.h), key=lambda it: it.left)
    between = pygame.Vector2(hubs[0].center).lerp(hubs[1].center, 0.5)
    colour_at = desk.screen.surface.get_at
    assert colour_at(between.lerp(hubs[0].center, 0.5)) == pygame.Color(theme.TEXT)
    assert colour_at(between) == pygame.Color(theme.PANEL)


def test_painting_a_change_leaves_the_rest_of_the_window_as_it_was(desk):
    bar = desk.find("Examples")[1].inflate(200, 4).clip(desk.screen.surface.get_rect())
    desk.wait(0.2)
    desk.screen.surface.fill("magenta", bar)
    desk.machine.type("LED 1\n")
    desk.until(lambda: desk.areas(theme.RED))
    assert pygame.transform.average_color(desk.screen.surface, bar)[:3] == (255, 0, 255)


def test_a_childs_first_screen_has_a_large_led_and_nothing_of_the_debugger(open_desk, desk):
    desk = open_desk(is_debugging=False)
    desk.machine.type("LED 1\n")
    assert desk.until(lambda: desk.areas(theme.RED))[0].width > 50
    assert {"Over", "Variables", "Wires", "A"}.isdisjoint(desk.words())
