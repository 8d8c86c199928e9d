"""The live screen in a terminal of 80x24, for where there is no display."""

import os
from contextlib import ExitStack, suppress

# blessed asks the terminal about itself, and would wait 5 s for each answer that never comes.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.3")

import blessed
from blessed.keyboard import Keystroke

from ..files.characters import shown, to_codes
from ..files.keys import key_codes
from ..session.actions import Action, actions_of, with_key
from ..session.input.keys import BOARD_KEYS
from ..session.panels.notes import current_notes
from ..session.panels.status import status_of
from ..session.session import Session
from ..wording import tr

_WIDTH, _HEIGHT = 32, 24
_SIDE_WIDTH = 44
_HOLD_SECONDS = 0.2  # a terminal reports no key going up
_BUTTON = -1
_ACTIONS = ("faster", "slower", "real_speed", "pause", "save", "screenshot", "record", "quit")
_NAMES = {"ESCAPE": "ESC", "PGUP": "PAGEUP", "PGDOWN": "PAGEDOWN"}
# Emoji are two columns wide, and a cell has one.
_NARROW = str.maketrans("・⚫⚪🔟🍙🐱👾🌀🚀🛸🚁💥💰🧰📶🚪🕴🕺💃🏌🏃🚶🍓", "•○●X∆@Ѫ§AΘT*$≡◢∩ÅkʎΓλ⅂♥")


class TerminalView:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._machine = session.machine
        session.debugging.tells_state = True
        self._terminal = blessed.Terminal()
        known = actions_of(session)
        known["save"] = known["save"]._replace(do=session.saving.save_dated)
        for name, key in (("faster", "f"), ("slower", "d"), ("real_speed", "n")):
            known[name] = known[name]._replace(key=key)  # a terminal has Ctrl only with letters
        self._actions = {
            "interrupt": Action(self._interrupt, "", tr("stop the program, or else quit"), "c"),
            "button": Action(lambda: self._hold(_BUTTON), "", tr("press the board's button"), "b"),
            **{name: known[name] for name in _ACTIONS},
        }
        self._remedies = {"fix_error": known["fix_error"]}  # shown beside a note that names it
        self._held_until: dict[int, float] = {}
        self._drawn: dict[int, str] = {}
        self._size = (0, 0)

    def run(self) -> None:
        terminal, session = self._terminal, self._session
        modes = ExitStack()
        try:
            for mode in (terminal.fullscreen(), terminal.raw(), terminal.hidden_cursor()):
                modes.enter_context(mode)
            while not session.is_over:
                session.tick()
                self._let_go()
                self._draw()
                wait = session.pacer.spare_seconds()
                while not session.is_over and (key := terminal.inkey(wait, esc_delay=0.03)):
                    self._key(key)
                    wait = 0
        except (OSError, EOFError):
            session.quit()  # the terminal has closed
        finally:
            with suppress(Exception):  # termios has an error of its own for that
                modes.close()

    def _key(self, key: Keystroke) -> None:
        name = (key.name or "").removeprefix("KEY_")
        name = _NAMES.get(name, name)
        if name not in BOARD_KEYS and len(key) == 1 and key < " ":
            if action := with_key(self._actions | self._remedies, chr(ord(key) + 0x60)):
                action.perform()
        elif (
            sent := key_codes(name)
            if name in BOARD_KEYS
            else b""
            if key.is_sequence
            else to_codes(key)
        ):
            self._hold(sent[0])
            if self._machine.waiting_for == "prompt" and name != "ESC":
                self._session.runner.resume()
                self._machine.type(sent)  # a paste would overflow the board's buffer
            else:
                self._session.runner.strike(sent)

    def _interrupt(self) -> None:
        if self._machine.waiting_for in ("prompt", "button"):
            self._session.quit()
        else:
            self._session.runner.stop()

    def _hold(self, code: int) -> None:
        self._held_until[code] = self._session.host.seconds() + _HOLD_SECONDS
        self._set_held(code, True)

    def _let_go(self) -> None:
        for code, until in list(self._held_until.items()):
            if until < self._session.host.seconds():
                del self._held_until[code]
                self._set_held(code, False)

    def _set_held(self, code: int, down: bool) -> None:
        if code == _BUTTON:
            self._machine.pins.button = down
        else:
            self._machine.hold(code, down)

    def _screen_rows(self) -> list[str]:
        screen, terminal = self._machine.look.display, self._terminal
        cells = list(shown(screen.cells).translate(_NARROW))
        if self._session.screen.cursor_is_lit and screen.cursor >= 0:
            cells[screen.cursor] = terminal.reverse(cells[screen.cursor])
        starts = range(0, len(cells) if screen.on else 0, screen.width)
        rows = [
            "".join(cells[at : at + screen.width]) + " " * (_WIDTH - screen.width) for at in starts
        ]
        rows = [terminal.reverse(row) if screen.inverted else row for row in rows]
        return rows + [" " * _WIDTH] * (_HEIGHT - len(rows))

    def _side_rows(self) -> list[str]:
        pins = self._machine.pins
        outputs = "".join(str(int(pins[f"OUT{number}"].high)) for number in range(1, 7))
        led = tr("on") if pins.led else tr("off")
        rows = [
            *self._wrapped(
                "   ".join([self._session.pacer.label, *status_of(self._session.runner)])
            ),
            f"LED {led:<3}   BTN {int(pins.button)}   OUT1-6 {outputs}",
            *self._wrapped(self._session.board_copy.gauge),
            tr("Esc stop   F4 LIST   F5 RUN"),
            *(f"{it.written_key} {it.meaning}" for it in self._actions.values()),
            "",
        ]
        notes, action = current_notes(self._session.notes, self._session.runner)
        if remedy := self._remedies.get(action):
            rows.append(f"{remedy.written_key} {remedy.meaning}")
        for note in notes:
            rows += self._wrapped(note.text)
        return (rows + [""] * _HEIGHT)[:_HEIGHT]

    def _wrapped(self, text: str) -> list[str]:
        return self._terminal.wrap(text, _SIDE_WIDTH)

    def _draw(self) -> None:
        terminal, changes = self._terminal, []
        if self._size != (size := (terminal.width or 80, terminal.height or 24)):
            self._size, self._drawn = size, {}
            changes.append(str(terminal.clear))
        side_width = max(size[0] - _WIDTH - 3, 0)
        rows = zip(self._screen_rows(), self._side_rows(), strict=True)
        for y, (row, side) in enumerate(list(rows)[: size[1]]):
            if side_width < _SIDE_WIDTH:
                side = terminal.truncate(side, side_width)
            line = f"{row}│ {side}"
            if self._drawn.get(y) != line:
                self._drawn[y] = line
                changes.append(terminal.move_xy(0, y) + line + terminal.clear_eol)
        print(end="".join(changes), flush=True)
