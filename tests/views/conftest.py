import subprocess
import time

import pygame
import pytest
from helpers import eventually
from sitting import in_view

from ichigo.host.system import System
from ichigo.session.session import Session
from ichigo.session.settings import Settings
from ichigo.views.window.display import open_window
from ichigo.views.window.pen import Pen
from ichigo.views.window.window import Window


@pytest.fixture
def x_server(monkeypatch):
    # Xvfb would reset after each screenshot, and refuse a window that opens just then.
    command = ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.setenv("SDL_FRAMEBUFFER_ACCELERATION", "0")
        yield server
        server.terminate()


class Desk:
    """A window in this process. Like a user, a test finds things in it by their words."""

    def __init__(self, folder, written, is_debugging=True, **settings):
        self.screen = open_window()
        self.written, self.told = written, []
        host = System(folder)
        self.session = Session(
            in_view(slots=host.kept),
            host,
            Settings(has_buttons=True, **settings),
            self.told.append,
        )
        self.session.debugging.is_on = is_debugging
        self.window = Window(self.session, self.screen)
        self.wait(0.1)

    @property
    def machine(self):
        return self.session.machine

    def wait(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.window.frame()
            time.sleep(0.004)

    def until(self, condition):
        return eventually(lambda: self.wait(0.05) or condition())

    def words(self):
        """All that is on the screen now, and where."""
        self.window.frame()
        if not self.window._is_arranged():
            self.window._arrange()
        self.written.clear()
        for pane in self.window._mouse.panes:
            pane._drawn = None
        self.window._look(0)
        self.window.frame()
        return self.written | dict(self.buttons())

    def buttons(self):
        sprites = self.window._widgets.manager.get_sprite_group().sprites()
        return [(it.text, it.rect) for it in sprites if it.visible and getattr(it, "text", "")]

    def areas(self, colour, within=1):
        """The patches of that colour on the screen, from the largest down."""
        self.wait(0.15)
        mask = pygame.mask.from_threshold(self.screen.surface, colour, (within,) * 3)
        return sorted(mask.get_bounding_rects(), key=lambda it: -it.width * it.height)

    def find(self, start):
        """The first text that starts so, and its place."""
        return self.until(
            lambda: next(
                (it for it in sorted(self.words().items()) if it[0].startswith(start)), None
            )
        )

    def click(self, text):
        self.click_at(*self.find(text)[1].center)

    def margin_of(self, row):
        """The place to click for a breakpoint on that row of the listing."""
        title = self.find("Program")[1]
        return title.left + 6, title.centery + 25 + 18 * row

    def click_at(self, x, y):
        self.point_at(x, y, "sleep", 0.05, "click", 1)

    def point_at(self, x, y, *then):
        left, top = self.screen._window.position
        self.xdotool("mousemove", left + x, top + y, *then)

    def xdotool(self, *words):
        with subprocess.Popen(["xdotool", *map(str, words)]) as tool:
            self.until(lambda: tool.poll() is not None)
        self.wait(0.15)

    def send(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, details))


@pytest.fixture
def open_desk(monkeypatch, tmp_path):
    written, write = {}, Pen.write

    def spy(pen, surface, text, *rest, **place):
        written[text] = write(pen, surface, text, *rest, **place)
        return written[text]

    monkeypatch.setattr(Pen, "write", spy)
    yield lambda **settings: Desk(tmp_path / "slots", written, **settings)
    pygame.quit()


@pytest.fixture
def desk(monkeypatch, open_desk):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    return open_desk()
