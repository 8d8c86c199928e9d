"""The pygame window: its events, its layout and its frame loop."""

import gc
import time

import pygame

from ...files.characters import printable
from ...session.keys import Keys
from ...session.picture import HEIGHT, WIDTH, Picture, picture_of
from ...session.session import Session
from ...session.shortcuts import Shortcut, common_shortcuts
from . import bars, keyboard, panel, theme
from .display import Clipboard
from .speaker import Speaker

_BORDER = 8
_BARS_HEIGHT = bars.STATUS_HEIGHT + bars.NOTE_HEIGHT
_BOARD_KEYS = (
    ("Esc", "stop the program"),
    ("F1  F2  F3  F4  F5", "clear, LOAD, SAVE, LIST, RUN"),
    ("F6  F7  F8  F9", "?FREE(), OUT0, VIDEO1, FILES"),
    ("Shift+letter", "a small letter"),
    ("Alt+0-9, A-V", "pictures; with Shift, blocks and lines"),
    ("Ctrl+Shift, kana", "romaji to kana, on or off"),
    ("Ctrl+B", "hold the board's button"),
)


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    sizes = [
        (WIDTH * scale + 2 * _BORDER + panel.WIDTH, HEIGHT * scale + 2 * _BORDER + _BARS_HEIGHT)
        for scale in (3, 2)
    ]
    return sizes[sizes[0][0] > desktop[0] or sizes[0][1] > 0.9 * desktop[1]]


class Window:
    def __init__(self, session: Session) -> None:
        self._session, self._machine = session, session.machine
        self._speaker = Speaker()
        self._panel = panel.Panel(self._machine.pins)
        self._shortcuts = {
            "v": Shortcut("paste a listing, or a line or two", session.paste),
            "c": Shortcut("copy the program as text", session.copy),
            "m": Shortcut("mute", self._speaker.toggle_mute),
            "i": Shortcut("show or hide the pins", self._toggle_panel),
            **common_shortcuts(session),
        }
        self._keys = Keys(self._machine, session.host.seconds, self._shortcuts)
        session.host.clipboard = Clipboard()
        self._shows_panel, self._shows_help = True, False
        self._button_clicked = self._button_lifted = False
        self._drawn: object = None
        self._drawn_bar: object = None
        pygame.font.init()
        pygame.display.set_caption(
            printable(f"{session.settings.title} - ichigo".removeprefix(" - "))
        )
        pygame.key.start_text_input()
        gc.freeze()  # or a full collection, through all that was imported, would cost two frames

    def run(self) -> None:
        session = self._session
        try:
            while not session.is_over:
                for event in pygame.event.get():
                    self.handle(event)
                self.frame()
                time.sleep(session.pacer.spare_seconds())
        finally:
            theme.font.cache_clear()
            pygame.quit()

    def frame(self) -> None:
        self._keys.repeat()
        tones = self._session.tick()
        self._speaker.play(tones, self._machine.seconds, self._session.pacer.speed)
        self._keys.let_go()
        if self._button_lifted:
            self._machine.pins.button = self._button_clicked = self._button_lifted = False
        self._draw()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self._session.quit()
        elif event.type == pygame.DROPFILE:
            self._session.open(event.file)
        elif event.type == pygame.WINDOWEXPOSED:
            self._drawn = None
        elif event.type == pygame.KEYDOWN:
            self._shows_help = event.key == pygame.K_F10 and not self._shows_help
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if bars.button_rect(self._surface).collidepoint(event.pos):
                self._machine.pins.button = self._button_clicked = True
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._button_lifted = self._button_clicked
        keyboard.forward(event, self._keys)
        self._panel.handle(event)

    @property
    def _surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def _status(self) -> list[str]:
        parts = self._session.status()
        if self._machine.look.kana:
            parts.append(f"kana {self._keys.romaji.pending}")
        return parts + ["muted"] * self._speaker.muted

    def _draw(self) -> None:
        """Only when something has changed: an idle window should cost next to nothing."""
        surface, session, pins = self._surface, self._session, self._machine.pins
        picture = picture_of(self._machine, session.cursor_is_lit)
        status, notes = self._status(), session.notes
        layout = (surface.get_size(), self._shows_panel, self._shows_help)
        state = (picture, notes, layout, self._panel.state())
        bar = (status, pins.led, pins.button)
        if state == self._drawn:
            if bar != self._drawn_bar:
                self._drawn_bar = bar
                pygame.display.update(bars.draw_status(surface, pins, status))
            return
        self._drawn, self._drawn_bar = state, bar
        width, height = surface.get_size()
        side = panel.WIDTH if self._shows_panel and width >= WIDTH + panel.WIDTH else 0
        self._panel.rect = pygame.Rect(width - side, 0, side, height - _BARS_HEIGHT)
        surface.fill(theme.BACKGROUND)
        self._draw_picture(picture, pygame.Rect(0, 0, width - side, height - _BARS_HEIGHT))
        if side:
            self._panel.draw(surface)
        bars.draw_notes(surface, notes)
        bars.draw_status(surface, pins, status)
        if self._shows_help:
            own = [(f"Ctrl+{key.upper()}", it.meaning) for key, it in self._shortcuts.items()]
            bars.draw_help(surface, [*_BOARD_KEYS, *own, ("F10", "this list")])
        pygame.display.flip()

    def _draw_picture(self, picture: Picture, room: pygame.Rect) -> None:
        scale = max(1, min(room.width // WIDTH, room.height // HEIGHT))
        dots = pygame.image.frombuffer(picture.dots(), picture.size, "P")
        dots.set_palette([(0, 0, 0), (255, 255, 255)])
        large = pygame.transform.scale(dots, (WIDTH * scale, HEIGHT * scale))
        self._surface.blit(large, large.get_rect(center=room.center))

    def _toggle_panel(self) -> None:
        self._shows_panel = not self._shows_panel
