"""All that a person can ask of a session, by name. Each view makes its buttons and keys from this.

An action's key is struck with Ctrl, which BASIC cannot see.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..wording import said, tr
from .dialogs.file_chooser import FileChooser
from .dialogs.help import help_question
from .dialogs.question import Choice, Question
from .panels.stopwatch import WATCHABLE_SPEED
from .session import Session

_WRITTEN_KEYS = {"LEFT": "←", "RIGHT": "→", "DOWN": "↓", "ENTER": "Enter"}


class Face(NamedTuple):
    """How an action's button looks just now."""

    words: str
    tip: str
    is_possible: bool
    is_on: bool


class Action(NamedTuple):
    """Something that a person can ask for, with its button's words and its key."""

    do: Callable[..., object]
    words: str | Callable[[], str] = ""  # on its button
    meaning: str = ""
    key: str = ""
    is_possible: Callable[[], object] = lambda: True
    is_on: Callable[[], object] = lambda: False
    repeats: bool = False  # while its key is held
    first: Callable[[], None] | None = None  # it is done even if the action is not possible

    @property
    def written_key(self) -> str:
        """Its key as a person reads it, such as Ctrl+S."""
        return f"Ctrl+{_WRITTEN_KEYS.get(self.key, self.key.title())}"

    def face(self) -> Face:
        """Return how its button looks just now, in the chosen language."""
        tip = said(self.meaning)
        tip = tip[:1].upper() + tip[1:] + (f"  ({self.written_key})" if self.key else "")
        words = said(self.words if isinstance(self.words, str) else self.words())
        return Face(words, tip, bool(self.is_possible()), bool(self.is_on()))

    def perform(self, *arguments: object) -> None:
        """Call `first`, and then do the action if it is possible."""
        if self.first:
            self.first()
        if self.is_possible():
            self.do(*arguments)


Actions = dict[str, Action]


def actions_of(session: Session) -> Actions:
    """Return the session's actions, by name.

    Most begin by storing a line that is open in the listing, so that no typing is left out.
    """
    finishing = _file_actions(session) | _running_actions(session) | _editing_actions(session)
    finishing = {name: it._replace(first=session.editor.finish) for name, it in finishing.items()}
    return (
        finishing | _undoing_actions(session) | _fixing_actions(session) | _panel_actions(session)
    )


def with_key(actions: Actions, key: str) -> Action | None:
    """Return the action that Ctrl and that key perform, if there is one."""
    return next((it for it in actions.values() if it.key == key), None)


def list_of_keys(actions: Actions, *others: tuple[str, str]) -> Question:
    """Return the dialog that lists the board's keys, a view's `others` and the actions' keys."""
    boards = [
        ("Esc", tr("stop the program")),
        ("F1 F2 F3", tr("clear the screen, LOAD, SAVE")),
        ("F4 F5 F6", "LIST, RUN, ?FREE()"),
        ("F7 F8 F9", "OUT0, VIDEO1, FILES"),
        ("F10", tr("this list")),
        ("Shift+A-Z", tr("small letters")),
        ("Alt+0-9, A-V", tr("pictures; with Shift, blocks")),
        ("Ctrl+Shift", tr("romaji to kana, on or off")),
        ("Ctrl+B", tr("hold the board's button")),
    ]
    own = [(it.written_key, said(it.meaning)) for it in actions.values() if it.key]
    return Question(tr("Keys"), table=[*boards, *others, *own])


def help_action(session: Session, list_keys: Callable[[], None]) -> Action:
    """Return the action that opens Help, whose Keys button calls `list_keys`."""

    def ask() -> None:
        keys = Choice(tr("Keys"), lambda _: list_keys())
        session.ask(help_question(session.runner, session.notes, session.settings.has_touch, keys))

    return Action(ask, tr("Help"), tr("look up a keyword"), "f")


def _file_actions(session: Session) -> Actions:
    opening, saving, outputs = session.opening, session.saving, session.outputs
    tell = session.notes.tell
    with_program = partial(Action, is_possible=lambda: not session.document.written.is_empty)
    return {
        "open": Action(opening.browse, tr("Open"), tr("open a file"), "o"),
        "examples": Action(opening.choose_example, tr("Examples"), tr("open an example")),
        "recover": Action(session.kept.recover, tr("Recover"), tr("recover a kept copy")),
        "slots": Action(session.kept.show_slots, tr("Slots"), tr("see what SAVE has kept")),
        "shift_jis": Action(opening.open_as_shift_jis, tr("Open as Shift_JIS")),
        "save": with_program(saving.save, tr("Save"), tr("save the program to a file"), "s"),
        "save_as": with_program(saving.save_as, "", tr("save under another name"), "Shift+s"),
        "copy": with_program(saving.copy, "", tr("copy the program as text"), "c"),
        "share": with_program(
            lambda: session.sharing.share(session.document.written),
            tr("Share"),
            tr("copy a link, with a QR code"),
        ),
        "screenshot": Action(
            lambda: outputs.take_screenshot(tell), "", tr("take a screenshot"), "t"
        ),
        "record": Action(lambda: outputs.toggle_film(tell), "", tr("start or end a GIF"), "r"),
        "quit": Action(session.quit, "", tr("quit"), "q"),
    }


def _running_actions(session: Session) -> Actions:
    runner, pacer, debugging = session.runner, session.pacer, session.debugging
    forward = partial(
        Action,
        is_possible=lambda: not runner.work and session.machine.look.program.lines,
        repeats=True,
    )
    over = partial(debugging.step, is_over_calls=True)
    return {
        "run": Action(session.run, tr("▶ Run"), tr("run the program from its start")),
        "stop": Action(runner.stop_and_silence, tr("■ Stop"), tr("Stop the program  (Esc)")),
        "pause": Action(
            runner.toggle_pause,
            lambda: tr("Go on") if pacer.paused else tr("Pause"),
            tr("pause, or go on"),
            "p",
            is_on=lambda: pacer.paused,
        ),
        "cancel": Action(runner.cancel_work, tr("Cancel"), "Esc", is_possible=lambda: runner.work),
        "to_prompt": Action(partial(runner.enter, b"VIDEO 1"), tr("Back to the prompt")),
        "faster": Action(pacer.faster, "+", tr("faster"), "."),
        "slower": Action(pacer.slower, "−", tr("slower"), ","),
        "real_speed": Action(pacer.real_speed, lambda: pacer.label, tr("the board's own speed")),
        "firmware": Action(
            session.hardware.choose_firmware,
            lambda: session.machine.look.firmware.name,
            tr("choose the firmware"),
        ),
        "step": forward(debugging.step, tr("Step ▶"), tr("run one statement"), "RIGHT"),
        "step_over": forward(over, tr("Over"), tr("the same, over a GOSUB"), "DOWN"),
        "step_back": Action(
            debugging.step_back,
            tr("◀ Back"),
            tr("undo one statement"),
            "LEFT",
            is_possible=lambda: not runner.work and debugging.earliest,
            repeats=True,
        ),
        "seek": Action(debugging.seek),
        "debug": Action(
            debugging.toggle,
            tr("Debug"),
            tr("show the variables, pause at a line, step and go back"),
            is_on=lambda: debugging.is_on,
        ),
    }


def _undoing_actions(session: Session) -> Actions:
    undo, editor, glyph = session.undo, session.editor, session.glyph

    def undo_one() -> None:
        """Typing that is not stored yet goes first."""
        if editor.has_typing:
            editor.undo()
        else:
            glyph.follow(undo.undo)

    def redo_one() -> None:
        if editor.can_redo:
            editor.redo()
        else:
            editor.finish()
            glyph.follow(undo.redo)

    undoing = Action(
        undo_one,
        tr("Undo"),
        tr("undo a change to the program"),
        "z",
        is_possible=lambda: undo.past or editor.has_typing,
        repeats=True,
        first=undo.keep_up,
    )
    redoing = Action(
        redo_one,
        tr("Redo"),
        tr("make that change again"),
        "y",
        is_possible=lambda: undo.future or editor.can_redo,
        repeats=True,
    )
    return {"undo": undoing, "redo": redoing, "redo_too": redoing._replace(words="", key="Shift+z")}


def _fixing_actions(session: Session) -> Actions:
    """Return the actions that mend a slip.

    They leave the row for a new line open, so that typing goes on there.
    """
    faults, editor = session.faults, session.editor

    def store_open_line() -> None:
        if editor.row and editor.has_typing:
            editor.finish()

    return {
        "fix": Action(faults.fix, first=store_open_line),
        "fix_error": Action(
            faults.fix_next,
            tr("Fix"),
            tr("mend a slip as is suggested"),
            "e",
            is_possible=lambda: faults.can_fix,
            first=store_open_line,
        ),
    }


def _editing_actions(session: Session) -> Actions:
    return {
        "board": Action(
            session.board.show,
            tr("Board"),
            tr("see the board's copy, compile it, or send it to a real board"),
            is_possible=lambda: not session.runner.work,
        ),
        "close_line": Action(session.editor.finish),
        "tab": Action(session.tabs.open),
        "pick_cell": Action(session.screen.pick),
        "draw_life": Action(session.life.draw),
        "life_patterns": Action(
            session.life.choose, tr("Patterns"), tr("Choose a well-known pattern")
        ),
        "clear_life": Action(lambda: session.life.set(set()), tr("Clear")),
    }


def _panel_actions(session: Session) -> Actions:
    screen, stopwatch, glyph = session.screen, session.stopwatch, session.glyph
    return {
        "breakpoint": Action(session.debugging.toggle_breakpoint),
        "variable": Action(session.variables.edit),
        "edit_line": Action(session.editor.open),
        "select_line": Action(
            session.editor.select_all,
            meaning=tr("select all of the line that is being edited"),
            key="a",
        ),
        "condition": Action(session.debugging.ask_for_condition),
        "paste": Action(session.opening.paste, tr("Paste"), tr("paste"), "v"),
        "who_wrote": Action(
            screen.ask_who_wrote,
            tr("Who wrote this?"),
            tr("Go back to the statement that changed this cell"),
            is_possible=lambda: screen.cell is not None,
        ),
        "as_published": Action(
            stopwatch.run_as_published,
            tr("Run as the post's board"),
            tr("Run it on firmware 1.2.3, at the board's own speed"),
        ),
        "speed_up": Action(
            stopwatch.speed_up,
            tr("Speed up ×{times}", times=WATCHABLE_SPEED),
            tr("The stopwatch still gives the board's time"),
            is_possible=lambda: session.pacer.speed < WATCHABLE_SPEED,
        ),
        "press_pin": Action(session.pins.press),
        "set_pin": Action(session.pins.set_level),
        "sense": Action(lambda name, values: session.machine.devices[name].sense(values)),
        "devices": Action(session.hardware.choose_device, tr("Attach or detach")),
        "attach_missed": Action(
            session.hardware.attach_missed,
            tr("Attach it and run again"),
            is_possible=lambda: session.runner.missed,
        ),
        "type_code": Action(lambda code: session.editor.strike(bytes([code]))),
        "choose_glyph": Action(glyph.choose),
        "draw_glyph": Action(glyph.draw),
        "clear_glyph": Action(lambda: glyph.set(set()), tr("Clear it")),
        "type_glyph": Action(
            lambda: session.editor.strike(bytes([glyph.chosen])),
            tr("Type it"),
            tr("type this glyph at the cursor"),
        ),
        "glyph_picture": Action(
            partial(_choose_picture, session), tr("Picture…"), tr("cut a small picture into glyphs")
        ),
    }


def _choose_picture(session: Session) -> None:
    host = session.host

    def chosen(name: str) -> None:
        session.glyph.take_picture(partial(host.read_picture, name))

    FileChooser(host, session.ask, tr("Open"), chosen).show(
        host.folder_of(session.document.last_file)
    )
