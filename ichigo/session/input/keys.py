"""A full keyboard's events, as the board's keys.

Printable keys come as text, so that every layout and an IME work. The rest, and the keys that BTN
sees held, come by name: a small letter or a digit, one of the board's names, or a modifier's.
"""

from collections.abc import Callable
from enum import Flag, auto

from ...board import codes
from ...files.characters import plain_forms, printable, to_codes
from ...machine import Machine
from ...wording import tr
from ..actions import Actions, with_key
from ..session import Session
from .graphics import GRAPHICS
from .romaji import Romaji

BOARD_KEYS = tuple(codes.NAMED_KEYS)
SHIFT, CONTROL, RIGHT_ALT, KANA = "SHIFT", "CONTROL", "RIGHT_ALT", "KANA"
KANA_ON, KANA_OFF = "KANA_ON", "KANA_OFF"  # a Mac has a key for each

_HELD = ("LEFT", "RIGHT", "UP", "DOWN", "SPACE", "x")
_BUTTON_KEY = "b"
_SCHOOL_SIGNS = str.maketrans("×÷", "*/")  # their own codes are a kana and a picture
_REPEAT_AFTER_SECONDS, _REPEAT_EVERY_SECONDS = 0.4, 1 / 31


class With(Flag):
    """The modifier keys that are held with a key."""

    NOTHING = 0
    SHIFT = auto()
    CONTROL = auto()  # or Command
    ALT = auto()  # the left one: the right is AltGr
    SYSTEM = auto()  # Command or Win, with which the system has chords of its own


class Keys:
    """Turns a view's key events into the board's codes, held keys and actions."""

    def __init__(self, session: Session, actions: Actions) -> None:
        self._session = session
        self._send = session.editor.strike
        self._actions = actions
        self._notes = session.notes
        self._timer = session.host.seconds
        self.romaji = Romaji()
        self.composition = ""  # an IME's unfinished text
        self._with = With.NOTHING
        self._held: set[str] = set()  # for BTN
        self._lifted: set[str] = set()
        self._toggles_kana = False  # a chord is down that does, unless another key joins it
        self._repeating: tuple[str, Callable[[], object]] | None = None
        self._repeat_at = 0.0

    @property
    def _machine(self) -> Machine:
        return self._session.machine

    @property
    def unfinished(self) -> str:
        """The text that an IME or romaji has begun, and has not yet sent."""
        return printable(self.composition or self.romaji.pending)

    def down(self, key: str, modifiers: With) -> None:
        """Take the press of a named key."""
        self._with = modifiers
        self._repeating = None
        self._lifted.discard(key)
        is_chord = key in (SHIFT, CONTROL) and modifiers == With.SHIFT | With.CONTROL
        is_old_kana_key = key == RIGHT_ALT and self._machine.look.firmware.right_alt_is_kana
        self._toggles_kana = is_chord or is_old_kana_key
        other_mode = KANA_OFF if self._machine.look.kana else KANA_ON
        if key in (KANA, other_mode) or (key == "SPACE" and modifiers == With.CONTROL):
            self.toggle_kana()
        elif With.CONTROL in modifiers:
            self._control(key)
        elif With.ALT in modifiers:
            if key in GRAPHICS:
                code = (0x80 if With.SHIFT in modifiers else 0xE0) + GRAPHICS[key]
                self._strike(key, lambda: self._send(bytes([code])))
        elif not self.composition:  # or else the key is the IME's
            if key in _HELD:
                self._hold(key, True)
            if key in codes.NAMED_KEYS and key != "SPACE":
                self._strike(key, lambda: self._named(key), repeats=key != "ESC")

    def up(self, key: str, modifiers: With) -> None:
        """Take the release of a named key. BTN sees it held until `let_go`."""
        self._with = modifiers
        self._lifted.add(key)
        if self._repeating and self._repeating[0] == key:
            self._repeating = None
        if self._toggles_kana and key in (SHIFT, CONTROL, RIGHT_ALT):
            self.toggle_kana()
        self._toggles_kana = False

    def text(self, text: str) -> None:
        """Type the text that a key or an IME has given."""
        if self._with & (With.CONTROL | With.ALT):
            return
        self._toggles_kana = False
        self.composition = ""
        shift = With.SHIFT in self._with
        text = text.translate(_SCHOOL_SIGNS)
        if missing := "".join(it for it in plain_forms(text) if not to_codes(it)):
            warning = tr(
                "the machine has no {text}: it has letters and kana, but no kanji", text=missing
            )
            self._notes.warn(warning)
        if text == " " and shift:
            self._send(bytes([codes.INSERT_SPACE]))
        elif self._machine.look.kana:
            self._send(b"".join(map(self.romaji.feed, text)))
        else:
            typed = to_codes(text)
            if len(text) == 1 and text.isascii():  # a key, and not a phrase from an IME
                typed = typed.lower() if shift else typed.upper()
            self._send(typed)

    def lose_focus(self) -> None:
        """Lift every key, since no release will be heard while another window has them."""
        self._lifted |= self._held
        self.composition = ""
        self._with = With.NOTHING
        self._repeating = None
        self._toggles_kana = False

    def repeat(self) -> None:
        """Repeat a held key once, however late it is. Call it when all events have been taken."""
        if self._repeating and self._timer() >= self._repeat_at:
            self._repeat_at = self._timer() + _REPEAT_EVERY_SECONDS
            self._repeating[1]()

    def let_go(self) -> None:
        """Release the lifted keys. Call it after the machine has run, so BTN sees any tap."""
        for key in self._lifted & self._held:
            self._hold(key, False)
        self._lifted.clear()

    def toggle_kana(self) -> None:
        self._send(self.romaji.flush())
        self._machine.toggle_kana()
        if self._machine.look.kana:
            text = tr("Kana mode is on. Ctrl+Shift goes back to letters.")
            self._notes.tell(text, while_=lambda: self._machine.look.kana, logged=False)

    def _strike(self, key: str, action: Callable[[], object], repeats: bool = True) -> None:
        action()
        if repeats:
            self._repeating = key, action
            self._repeat_at = self._timer() + _REPEAT_AFTER_SECONDS

    def _hold(self, key: str, down: bool) -> None:
        self._held = self._held | {key} if down else self._held - {key}
        if key == _BUTTON_KEY:
            self._machine.pins.button = down
        else:
            self._machine.hold(key, down)

    def _control(self, key: str) -> None:
        if key == _BUTTON_KEY:
            self._hold(key, True)
        elif action := with_key(self._actions, f"Shift+{key}" if With.SHIFT in self._with else key):
            self._strike(key, action.perform, action.repeats)

    def _named(self, key: str) -> None:
        if key == "BACKSPACE" and self.romaji.pending:
            self.romaji.pending = self.romaji.pending[:-1]
        else:
            splits = key == "ENTER" and With.SHIFT in self._with
            sent = bytes([codes.SPLIT]) if splits else codes.NAMED_KEYS[key]
            self._send(self.romaji.flush() + sent)
