"""Gives SDL's key events the names that the session knows."""

import pygame

from ...session.input.keys import (
    BOARD_KEYS,
    CONTROL,
    KANA,
    KANA_OFF,
    KANA_ON,
    RIGHT_ALT,
    SHIFT,
    Keys,
    With,
)

_NAMES = {
    pygame.K_RETURN: "ENTER",
    pygame.K_KP_ENTER: "ENTER",
    pygame.K_ESCAPE: "ESC",
    **{getattr(pygame, f"K_{name}"): name for name in BOARD_KEYS if name not in ("ENTER", "ESC")},
    **dict.fromkeys((pygame.K_LSHIFT, pygame.K_RSHIFT), SHIFT),
    **dict.fromkeys((pygame.K_LCTRL, pygame.K_RCTRL), CONTROL),
    **dict.fromkeys((pygame.K_RALT, pygame.K_MODE), RIGHT_ALT),
}
# SDL has scancodes for these, and no key codes: INTERNATIONAL2, and a Mac's LANG1 and LANG2.
_BY_SCANCODE = {136: KANA, 144: KANA_ON, 145: KANA_OFF}
_ALT_GR = pygame.KMOD_MODE | pygame.KMOD_RALT  # Windows reports it as left Ctrl with right Alt


def forward(event: pygame.event.Event, keys: Keys) -> None:
    if event.type == pygame.KEYDOWN:
        keys.down(_name(event), _modifiers(event.mod))
    elif event.type == pygame.KEYUP:
        keys.up(_name(event), _modifiers(event.mod))
    elif event.type == pygame.TEXTINPUT:
        keys.text(event.text)
    elif event.type == pygame.TEXTEDITING:
        keys.composition = event.text
    elif event.type == pygame.WINDOWFOCUSLOST:
        keys.lose_focus()


def _name(event: pygame.event.Event) -> str:
    known = _BY_SCANCODE.get(getattr(event, "scancode", 0)) or _NAMES.get(event.key)
    return known or pygame.key.name(event.key)


def _modifiers(mod: int) -> With:
    found = With.SHIFT if mod & pygame.KMOD_SHIFT else With.NOTHING
    if not mod & _ALT_GR:
        found |= With.CONTROL if mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else With.NOTHING
        found |= With.SYSTEM if mod & pygame.KMOD_GUI else With.NOTHING
        found |= With.ALT if mod & pygame.KMOD_LALT else With.NOTHING
    return found
