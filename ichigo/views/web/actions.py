"""All that the page may ask of the session, by name. Their arguments come as JSON."""

from collections.abc import Callable
from functools import partial

from ...session.keys import Keys, With
from ...session.parts import tilted
from ...session.questions import Question
from ...session.session import Session
from ...session.shortcuts import Shortcut, board_keys, workbench_shortcuts, written_key
from ...wording import tr
from .exchange import Exchange

Actions = dict[str, Callable[..., object]]

# The others are the browser's, or need a desktop.
_SHORTCUT_KEYS = ("o", "s", "c", "f", "d", "p", "RIGHT", "DOWN", "LEFT")


def shortcuts_of(session: Session, actions: Actions) -> dict[str, Shortcut]:
    known, own = workbench_shortcuts(session), {"o": actions["pick"], "s": actions["download"]}
    return {it: known[it]._replace(action=own.get(it, known[it].action)) for it in _SHORTCUT_KEYS}


def session_actions(session: Session, exchange: Exchange) -> Actions:
    pacer, debugging = session.pacer, session.debugging
    return {
        "open": exchange.open,
        "link": exchange.open_link,
        "paste": exchange.paste,
        "download": exchange.download,
        "slots": exchange.show_slots,
        "upload": exchange.upload,
        "examples": session.opening.choose_example,
        "recover": session.opening.recover,
        "share": session.saving.share,
        "run": session.run,
        "stop": session.stop,
        "pause": pacer.toggle_pause,
        "faster": pacer.faster,
        "slower": pacer.slower,
        "realSpeed": pacer.real_speed,
        "firmware": session.choose_firmware,
        "step": debugging.step,
        "stepOver": debugging.step_over,
        "stepBack": debugging.step_back,
        "seek": debugging.seek,
        "breakpoint": debugging.toggle_breakpoint,
        "variable": debugging.edit,
        "cell": partial(setattr, debugging, "cell"),
        "whoWrote": debugging.who_wrote,
        "asPublished": session.stopwatch.run_as_published,
        "speedUp": session.stopwatch.speed_up,
        "attach": session.plugging.choose,
        "attachMissed": session.plugging.attach_missed,
        "input": lambda name, is_high: session.machine.pins.set_input(name, is_high),
        "analogue": lambda name, level: session.machine.pins.set_analogue(name, level),
        "sense": partial(_sense, session),
        "code": lambda code: session.machine.tap(bytes([code])),
        "answer": partial(_answer, session),
    }


def key_actions(keys: Keys) -> Actions:
    return {
        "down": lambda key, modifiers: keys.down(key, With(modifiers)),
        "up": lambda key, modifiers: keys.up(key, With(modifiers)),
        "text": keys.text,
        "composition": partial(setattr, keys, "composition"),
        "blur": keys.lose_focus,
    }


def list_keys(session: Session, shortcuts: dict[str, Shortcut]) -> None:
    own = [(written_key(key), it.meaning) for key, it in shortcuts.items()]
    leaving = ("Tab", tr("leave the screen for the next control"))
    session.ask(Question(tr("Keys"), table=[*board_keys(), leaving, *own]))


def _answer(session: Session, place: int | None, typed: str) -> None:
    """The buttons are counted first, and then the items."""
    if question := session.question:
        session.answer(
            None if place is None else [*question.buttons, *question.items][place], typed
        )


def _sense(session: Session, name: str, values: list[float]) -> None:
    device = session.machine.devices[name]
    if name == "thermometer":
        device.celsius = values[0]
    else:
        device.g = tilted(*values)
