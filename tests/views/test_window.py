"""The window on SDL's dummy driver, given the events that a keyboard here cannot make."""

from itertools import combinations, product

import pygame
import pytest
from helpers import answer, fresh, some_of

from ichigo.board.font import built_in_font
from ichigo.machine import Tone
from ichigo.session.media.picture import picture_of
from ichigo.views.window.layout import first_size
from ichigo.views.window.speaker import Speaker
from ichigo.wording import set_language


def strike(desk, key, mod=0, text=None):
    desk.send(pygame.KEYDOWN, key=key, mod=mod)
    if text:
        desk.send(pygame.TEXTINPUT, text=text)
    desk.send(pygame.KEYUP, key=key, mod=0)
    desk.window.frame()


@pytest.mark.parametrize(
    ("key", "mod", "text", "sent"),
    [
        (pygame.K_a, 0, "a", b"A"),
        (pygame.K_a, pygame.KMOD_CAPS, "A", b"A"),
        (pygame.K_a, pygame.KMOD_LSHIFT, "A", b"a"),
        (pygame.K_2, pygame.KMOD_LSHIFT, '"', b'"'),  # JIS
        (pygame.K_q, pygame.KMOD_MODE, "@", b"@"),  # AltGr
        (pygame.K_q, pygame.KMOD_LCTRL | pygame.KMOD_RALT, "@", b"@"),  # AltGr on Windows
        (0, 0, "がんＡ", b"\xb6\xde\xddA"),  # an IME
        (pygame.K_c, pygame.KMOD_LALT, "c", b"\xec"),
        (pygame.K_1, pygame.KMOD_LALT | pygame.KMOD_LSHIFT, "!", b"\x81"),
        (pygame.K_SPACE, pygame.KMOD_LSHIFT, " ", b"\x0e"),
        (pygame.K_RETURN, pygame.KMOD_RSHIFT, None, b"\x10"),
        (pygame.K_F5, 0, None, b"\x18RUN\n"),
        (pygame.K_F10, 0, None, b""),
        (pygame.K_f, pygame.KMOD_LCTRL, "f", b""),
    ],
)
def test_keys(desk, key, mod, text, sent):
    desk.machine.enter(b"WAIT 9999")
    strike(desk, key, mod, text)
    assert desk.machine.peek(0x1004, desk.machine.peek(0x1003)[0]) == sent


def test_an_imes_unfinished_text_is_shown_and_kanji_get_a_note(desk):
    desk.send(pygame.TEXTEDITING, text="かんじ", start=3, length=0)
    assert "かんじ" in desk.words()
    strike(desk, pygame.K_RETURN, text="漢字")
    assert "no kanji" in desk.find("the machine has no 漢字")[0]
    assert ("かんじ" in desk.words(), desk.machine.cursor) == (False, (0, 2))


def test_the_enter_that_confirms_an_imes_word_presses_no_button(desk, monkeypatch):
    places = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    desk.window._actions["help"].perform()
    desk.words()
    desk.send(pygame.TEXTEDITING, text="おと", start=2, length=0)
    desk.window.frame()
    assert "おと" in desk.written
    strike(desk, pygame.K_RETURN, text="おと")  # macOS sends the key first
    assert (desk.session.question.title, desk.window._dialog._entry.get_text()) == ("Help", "おと")
    assert places[-1] == desk.window._dialog._entry.rect


@pytest.mark.parametrize("closing", [pygame.K_RETURN, pygame.K_ESCAPE])
def test_no_key_reaches_the_screen_behind_a_dialog_or_agrees_to_it(desk, closing):
    desk.machine.type("10 ?1\n20 ?2")
    desk.until(lambda: b"20 ?2" in desk.machine.peek(0x900, 768))
    desk.window._actions["run"].perform()
    desk.find("Enter it and run")
    screen = desk.machine.peek(0x900, 768)
    strike(desk, pygame.K_3, text="3")
    strike(desk, closing)
    desk.wait(0.1)
    assert (desk.session.question, desk.machine.peek(0x900, 768)) == (None, screen)
    assert [it.number for it in desk.machine.look.program.lines] == [10]


def test_no_key_sticks_when_focus_is_lost(desk):
    desk.send(pygame.KEYDOWN, key=pygame.K_LEFT, mod=0)
    desk.send(pygame.KEYDOWN, key=pygame.K_b, mod=pygame.KMOD_LCTRL)
    desk.window.frame()
    assert (desk.machine.peek(0x1002), desk.machine.pins.button) == (b"\x01", True)
    desk.send(pygame.WINDOWFOCUSLOST)
    desk.window.frame()
    assert (desk.machine.peek(0x1002), desk.machine.pins.button) == (b"\x00", False)


def test_the_frame_that_arranges_the_panes_anew_does_not_also_run_the_machine(desk):
    desk.machine.type("10 A=A+1:GOTO 10\nRUN\n")
    desk.session.debugging.is_on = False
    panes = desk.window._mouse.panes
    while desk.window._mouse.panes is panes:
        seconds = desk.machine.seconds
        desk.window.frame()
    assert desk.machine.seconds == seconds
    assert desk.until(lambda: desk.machine.seconds > seconds)


def test_panes_that_were_slow_to_arrange_are_shown_whole(desk, monkeypatch):
    window, now = desk.window, [desk.session.host.seconds() + 1]
    monkeypatch.setattr(desk.session.host, "seconds", lambda: now[0])
    monkeypatch.setattr(window._renewal, "_timer", lambda: now[0])
    arrange = window._arrange

    def arrange_slowly():
        arrange()
        now[0] += 0.1

    monkeypatch.setattr(window, "_arrange", arrange_slowly)
    strike(desk, pygame.K_LSHIFT)
    now[0] += 0.25
    window.frame()
    now[0] += 0.04  # the window counts as in use for 0.3 s after a key, so that is about to end
    desk.session.debugging.is_on = False
    desk.written.clear()
    window.frame()
    assert "Program" in desk.written
    assert "Open as Shift_JIS" not in dict(desk.buttons())


def test_speed_keys(desk):
    seen = []
    for key in "..,p,p":
        strike(desk, ord(key), pygame.KMOD_LCTRL)
        seen.append((desk.session.pacer.speed, desk.session.pacer.paused))
    assert seen == [(2, False), (5, False), (2, False), (2, True), (1, True), (1, False)]


def test_muting_stops_the_sound_at_once(desk):
    desk.machine.type("BEEP 10,0\n")
    assert any(desk.wait(0.004) or pygame.mixer.Channel(0).get_queue() for _ in range(2000))
    strike(desk, pygame.K_m, pygame.KMOD_LCTRL)
    assert not pygame.mixer.get_busy()


def test_a_note_after_a_rest_waits_for_the_note_before_it(desk):
    speaker = Speaker()
    speaker.play([Tone(0, 440), Tone(0.3, 0)], 0.35, 1)
    pygame.mixer.pause()
    sounding = pygame.mixer.Channel(0).get_sound()
    speaker.play([], 0.5, 1)
    speaker.play([Tone(0.5, 880)], 0.7, 1)
    assert pygame.mixer.Channel(0).get_sound() is sounding
    assert pygame.mixer.Channel(0).get_queue()


def test_a_dropped_file_is_loaded_and_a_bad_one_changes_nothing(desk, listing):
    desk.send(pygame.DROPFILE, file=str(listing("10 ?7")))
    desk.send(pygame.DROPFILE, file=str(listing("prose", "&lt;%{x}.txt")))
    desk.window.frame()
    assert answer(desk.machine, "RUN\n") == "7\nOK\n"
    assert "no program" in desk.told[-1]
    strike(desk, pygame.K_o, pygame.KMOD_LCTRL)
    assert "&lt;%{x}.txt" in desk.words()


def test_keys_write_a_screenshot_and_a_gif(desk, tmp_path):
    for key in "trr":
        strike(desk, ord(key), pygame.KMOD_LCTRL)
    written = {path.suffix: path.read_bytes() for path in tmp_path.glob("ichigo-*")}
    assert (written[".png"][1:4], written[".gif"][:3]) == (b"PNG", b"GIF")


SIZES = [(640, 400), (1024, 600), (1366, 768), (900, 1400), (2560, 1440)]


@pytest.mark.parametrize(("size", "language"), some_of(product(SIZES, ["ja", "en"]), 5))
def test_nothing_overlaps_or_leaves_the_window(desk, open_desk, size, language):
    set_language(language)
    desk = open_desk()
    desk.session.opening.choose_example()
    desk.session.answer(
        next(it for it in desk.session.question.items if it.label.startswith("life "))
    )
    desk.screen._window.size = size
    screen = pygame.Rect((0, 0), size)
    tabs = desk.session.tabs
    assert len(tabs.show().present) > 5
    for name in tabs.show().present:
        tabs.open(name)
        desk.until(desk.window._is_arranged)
        places = [place for _, place in desk.buttons()] + desk.areas("black")[:1]
        assert len(places) > 10
        assert all(map(screen.contains, places))
        assert not any(a.colliderect(b) for a, b in combinations(places, 2))


@pytest.mark.parametrize("desktop", [(800, 600), (1080, 1920), (1366, 768), (1920, 1080)])
def test_the_first_window_fits_the_desktop_and_uses_most_of_its_width(desktop):
    width, height = first_size(desktop)
    assert 0.65 * desktop[0] < width <= desktop[0]
    assert height <= desktop[1] - 70  # a title bar and a task bar


@pytest.mark.parametrize(
    ("line", "size", "top_left"),
    [
        ("VIDEO 1", (256, 192), [1, 0, 1, 0, 0, 0, 0, 1]),
        ("VIDEO 4", (128, 96), [0, 1, 0, 1, 1, 1, 1, 0]),
        ("VIDEO 0", (256, 192), [0] * 8),
    ],
)
def test_the_picture_follows_pcg_and_video(line, size, top_left):
    machine = fresh()
    answer(machine, f"{line}:POKE #700,`10100001:LC 0,2:POKE #900,#E0\n")
    picture = picture_of(machine)
    assert (picture.size, list(picture.dots()[:8])) == (size, top_left)


def test_the_cursor_is_half_a_cell_when_inserting_and_whole_when_not():
    machine = fresh()
    for keys, dots in ((b"\x13\x0c", 32), (b"\x11", 64)):
        answer(machine, keys)
        assert sum(picture_of(machine, with_cursor=True).dots()) == dots


def test_every_glyph_is_its_own_but_for_the_blanks_and_the_solids():
    glyphs = [built_in_font()[at : at + 8] for at in range(0, 2048, 8)]
    assert [code for code, it in enumerate(glyphs) if glyphs.count(it) > 1] == [
        0,
        1,
        32,
        0x80,
        0x8F,
    ]


def test_letters_have_room_between_them_and_look_alikes_differ():
    glyphs = {chr(code): built_in_font()[8 * code : 8 * code + 8] for code in range(33, 127)}
    assert not any(row & 0x81 for glyph in glyphs.values() for row in glyph)
    for one, other in (":;", "co", "0O", ".,", "1I"):
        assert (int.from_bytes(glyphs[one]) ^ int.from_bytes(glyphs[other])).bit_count() >= 4


def test_the_list_of_keys_in_a_window_that_a_desktop_has_made_tiny(desk):
    desk.screen._window.minimum_size = (1, 1)
    desk.screen._window.size = (20, 300)
    strike(desk, pygame.K_F10)
    assert desk.find("Close")


def test_another_slot_folder_starts_the_next_pupil_afresh(desk, tmp_path):
    answer(desk.machine, "10 ?1\nSAVE 0\n")
    desk.session.kept.show_slots()
    assert [it.label for it in desk.session.question.items] == ["0:    10 ?1"]
    desk.session.answer(desk.session.question.buttons[0])
    desk.session.answer(desk.session.question.buttons[0], str(tmp_path / "next"))
    desk.wait(0.1)
    assert not desk.machine.look.program.lines
    answer(desk.machine, "10 ?2\nSAVE 0\n")
    assert b"?1" in (tmp_path / "slots/0.bin").read_bytes()
    assert b"?2" in (tmp_path / "next/0.bin").read_bytes()
