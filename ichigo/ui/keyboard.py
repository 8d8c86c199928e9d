"""The window's key events, as the board's keys.

Printable keys come from text input, so that every layout and an IME work. The rest, and the keys
that BTN sees held, come from key events.
"""

from collections.abc import Mapping

import pygame

from ..board import codes
from ..files.characters import to_codes
from ..machine import Machine
from .romaji import Romaji
from .shortcuts import Shortcut

_NAMES = {
    pygame.K_RETURN: "ENTER",
    pygame.K_KP_ENTER: "ENTER",
    pygame.K_ESCAPE: "ESC",
    **{
        getattr(pygame, f"K_{name}"): name
        for name in codes.NAMED_KEYS
        if name not in ("ENTER", "ESC", "SPACE")
    },
}
_HELD = {
    pygame.K_LEFT: codes.LEFT,
    pygame.K_RIGHT: codes.RIGHT,
    pygame.K_UP: codes.UP,
    pygame.K_DOWN: codes.DOWN,
    pygame.K_SPACE: codes.SPACE,
    pygame.K_x: ord("X"),
}
_GRAPHICS = {ord(key): offset for offset, key in enumerate("0123456789abcdefghijklmnopqrstuv")}
_ALT_GR = pygame.KMOD_MODE | pygame.KMOD_RALT  # Windows reports it as left Ctrl with right Alt
_BUTTON_KEY = pygame.K_b


class Keyboard:
    def __init__(self, machine: Machine, shortcuts: Mapping[str, Shortcut]) -> None:
        self._machine, self._shortcuts = machine, shortcuts
        self._editor = machine.board.editor
        self.romaji = Romaji()
        self._modifiers = 0
        self._holds_button = False
        self._down: set[int] = set()
        self._lifted: set[int] = set()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._modifiers = event.mod
            self._key_down(event.key, is_repeat=event.key in self._down)
            self._down.add(event.key)
            self._lifted.discard(event.key)
        elif event.type == pygame.KEYUP:
            self._modifiers = event.mod
            self._down.discard(event.key)
            self._lifted.add(event.key)
        elif event.type == pygame.TEXTINPUT:
            self._text(event.text)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._lifted |= self._down
            self._down, self._modifiers = set(), 0

    def let_go(self) -> None:
        """Called after the machine has run, so that BTN sees even the briefest tap."""
        for key in self._lifted:
            if key in _HELD:
                self._machine.release(_HELD[key])
            elif key == _BUTTON_KEY and self._holds_button:
                self._machine.pins.button = self._holds_button = False
        self._lifted.clear()

    def _holding(self, modifier: int) -> bool:
        is_alt_gr = modifier != pygame.KMOD_SHIFT and self._modifiers & _ALT_GR
        return bool(self._modifiers & modifier) and not is_alt_gr

    def _key_down(self, key: int, is_repeat: bool) -> None:
        shift = self._holding(pygame.KMOD_SHIFT)
        if self._holding(pygame.KMOD_CTRL | pygame.KMOD_GUI):
            if not is_repeat:
                self._control(key)
        elif self._holding(pygame.KMOD_LALT):
            if key in _GRAPHICS:
                self._machine.tap(bytes([(0x80 if shift else 0xE0) + _GRAPHICS[key]]))
        else:
            if key in _HELD:
                self._machine.board.keyboard.hold(_HELD[key], True)
            if key in _NAMES:
                self._named(_NAMES[key], shift)

    def _control(self, key: int) -> None:
        if key == pygame.K_SPACE:
            self._machine.tap(self.romaji.flush())
            self._editor.kana = not self._editor.kana
        elif key == _BUTTON_KEY:
            self._machine.pins.button = self._holds_button = True
        elif shortcut := self._shortcuts.get(pygame.key.name(key)):
            shortcut.action()

    def _named(self, name: str, shift: bool) -> None:
        if name == "BACKSPACE" and self.romaji.pending:
            self.romaji.pending = self.romaji.pending[:-1]
        else:
            sent = bytes([codes.SPLIT]) if shift and name == "ENTER" else codes.NAMED_KEYS[name]
            self._machine.tap(self.romaji.flush() + sent)

    def _text(self, text: str) -> None:
        if self._holding(pygame.KMOD_CTRL | pygame.KMOD_GUI | pygame.KMOD_LALT):
            return
        shift = self._holding(pygame.KMOD_SHIFT)
        if text == " " and shift:
            self._machine.tap(bytes([codes.INSERT_SPACE]))
        elif self._editor.kana:
            self._machine.tap(b"".join(map(self.romaji.feed, text)))
        else:
            typed = to_codes(text)
            if len(text) == 1 and text.isascii():  # a key, and not a phrase from an IME
                typed = typed.lower() if shift else typed.upper()
            self._machine.tap(typed)
