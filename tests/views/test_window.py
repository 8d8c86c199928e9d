"""The window on SDL's dummy driver, given events directly."""

import pygame
import pytest
from helpers import answer, eventually, fresh

from ichigo.board.font import built_in_font
from ichigo.host.system import System
from ichigo.session.picture import picture_of
from ichigo.session.session import Session
from ichigo.session.settings import Settings
from ichigo.views.window.display import open_window
from ichigo.views.window.window import Window, first_size


class Desk:
    def __init__(self, folder, **settings):
        self.machine, self.told = fresh(slots=folder), []
        self.session = Session(self.machine, System(folder), Settings(**settings), self.told.append)
        self.window = Window(self.session)

    def paste(self, text):
        pygame.scrap.put_text(text)
        self.key(pygame.K_v, pygame.KMOD_LCTRL)

    def send(self, kind, **details):
        self.window.handle(pygame.event.Event(kind, details))

    def key(self, key, mod=0, text=None):
        self.send(pygame.KEYDOWN, key=key, mod=mod)
        if text:
            self.send(pygame.TEXTINPUT, text=text)
        self.send(pygame.KEYUP, key=key, mod=0)

    def waiting_keys(self):
        return self.machine.peek(0x1004, self.machine.peek(0x1003)[0])


@pytest.fixture
def desk(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    open_window(first_size)
    yield Desk(tmp_path / "slots")
    pygame.display.quit()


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
    desk.key(key, mod, text)
    assert desk.waiting_keys() == sent


def test_no_key_sticks_when_focus_is_lost(desk):
    desk.send(pygame.KEYDOWN, key=pygame.K_LEFT, mod=0)
    desk.send(pygame.KEYDOWN, key=pygame.K_b, mod=pygame.KMOD_LCTRL)
    desk.window.frame()
    assert (desk.machine.peek(0x1002), desk.machine.pins.button) == (b"\x01", True)
    desk.send(pygame.WINDOWFOCUSLOST)
    desk.window.frame()
    assert (desk.machine.peek(0x1002), desk.machine.pins.button) == (b"\x00", False)


def test_speed_keys(desk):
    labels = []
    for key in "ffdpnp":
        desk.key(ord(key), pygame.KMOD_LCTRL)
        labels.append(desk.session.status()[0][6:])
    assert labels == ["x2", "x5", "x2", "paused", "paused", "x1"]


def test_a_line_or_two_is_typed(desk):
    desk.paste("10 ?1\r\nRUN\r\n")
    assert answer(desk.machine, "") == "1\nOK\n"


@pytest.mark.parametrize("text", ["Look:\n10 ?1\n20 ?2\n30 ?3", "10 ?1 20 ?2 30 ?3"])
def test_a_pasted_listing_is_loaded_and_the_old_program_kept(desk, tmp_path, text):
    answer(desk.machine, "5 ?5\n")
    desk.paste(text)
    assert answer(desk.machine, "RUN\n") == "1\n2\n3\nOK\n"
    assert [it.read_text() for it in (tmp_path / "slots").glob("unsaved*")] == ["5 ?5\n"]
    assert len(desk.session.notes) == 3


def test_a_dropped_file_is_loaded_and_a_bad_one_changes_nothing(desk, listing):
    desk.send(pygame.DROPFILE, file=str(listing("10 ?7")))
    desk.send(pygame.DROPFILE, file=str(listing("prose", "notes.txt")))
    assert answer(desk.machine, "RUN\n") == "7\nOK\n"
    assert "no program" in desk.session.notes[-1]


def test_a_watched_file_is_reloaded_and_rerun(desk, listing):
    path = listing("10 A=1")
    desk = Desk(path.parent, watched=str(path), read=lambda it: it.read(System().read(str(path))))
    answer(desk.machine, "10 GOTO 10\nRUN\n", 0.1)
    path.write_text("10 A=22")
    assert eventually(lambda: desk.window.frame() or desk.machine.variables["A"]) == 22


def test_keys_write_the_listing_a_screenshot_and_a_gif(desk, tmp_path):
    answer(desk.machine, "10 ?1\n")
    for key in "strr":
        desk.key(ord(key), pygame.KMOD_LCTRL)
    written = {path.suffix: path.read_bytes() for path in tmp_path.glob("ichigo-*")}
    assert (written[".bas"], written[".png"][1:4], written[".gif"][:3]) == (
        b"10 ?1\n",
        b"PNG",
        b"GIF",
    )


def test_the_mouse_sets_inputs(desk):
    desk.window.frame()
    panel = desk.window._panel
    for place in (panel._lamp("IN1").center, panel._slider("IN2").center):
        desk.send(pygame.MOUSEBUTTONDOWN, button=1, pos=place)
        desk.send(pygame.MOUSEBUTTONUP, button=1, pos=place)
    assert answer(desk.machine, "?IN(1),ANA(2)\n") == "0 512\nOK\n"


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
