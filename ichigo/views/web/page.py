"""The page's Python half: it takes the page's actions, and says each frame what has changed."""

import gc
import json
from itertools import count
from pathlib import Path

from ...files.listing import Listing
from ...host.browser import BrowserHost
from ...host.browser.port import Browser, encoded
from ...host.browser.slots import StoredSlots
from ...host.web import PagesOnly
from ...machine import Machine
from ...session.keys import Keys
from ...session.notes import Level, Note
from ...session.questions import Question
from ...session.session import Session
from ...session.settings import Settings
from ...session.shortcuts import Shortcut
from ...session.synth import SAMPLES_A_SECOND, Synth
from ...wording import set_language, tr
from . import scene
from .actions import key_actions, list_keys, session_actions, shortcuts_of
from .exchange import Exchange
from .launch import Launch
from .tab import Tab

_LOOK_EVERY_SECONDS = 0.2  # at the slow parts; sooner after an action
_LOOK_IN_USE_SECONDS = 0.05


class Page:
    def __init__(self, browser: Browser, folder: str, language: str) -> None:
        """`folder` is where the site's zip was unpacked."""
        set_language(language)
        site = Launch.parsed(Path(folder, "launch.json").read_text(encoding="utf-8"))
        slots = StoredSlots(browser.storage)
        self._tab = Tab(browser.tab, site, slots)
        launch = self._tab.launch
        machine = _machine_for(launch, slots, Path(folder, "pages"))
        settings = Settings(title=launch.title, speed=launch.speed, site=browser.address)
        self._session = session = Session(machine, BrowserHost(browser), settings, self._log)
        self._exchange = Exchange(session, browser, slots)
        self._shortcuts: dict[str, Shortcut] = {}
        self._keys, self._synth = Keys(session, self._shortcuts), Synth()
        self._actions = {
            **session_actions(session, self._exchange),
            **key_actions(self._keys),
            "pick": lambda: browser.pick("open"),
            "keys": lambda: list_keys(session, self._shortcuts),
            "tab": self._open_tab,
            "language": self._speak,
            "hide": self._hide,
        }
        self._speak(language)
        self._shown: scene.Parts = {}
        self._open, self._looked_at, self._is_in_use = "variables", 0.0, True
        self._asked: Question | None = None
        self._numbers = count()
        self._begin(launch)
        machine.look.condition(b"0")  # builds the parser's tables, or the first line would stall
        gc.freeze()  # or a full collection, through all that was imported, would cost frames

    def act(self, message: str) -> None:
        name, *arguments = json.loads(message)
        self._actions[name](*arguments)
        self._is_in_use = True

    def frame(self) -> str:
        session = self._session
        self._keys.repeat()
        tones = session.tick()
        self._keys.let_go()
        self._exchange.ask_about_refusal()
        parts = scene.live_parts(session) | self._slow_parts()
        if (question := session.question) is not self._asked:
            self._asked = question
            parts["question"] = question and scene.question_part(question, next(self._numbers))
        changed = {name: it for name, it in parts.items() if self._shown.get(name, ...) != it}
        self._shown |= changed
        until, speed = session.outputs.heard_seconds, session.pacer.speed
        samples = self._synth.render(tones, until, speed, SAMPLES_A_SECOND // 4).tobytes()
        if samples.strip(b"\0"):
            changed["sound"] = encoded(samples)
        return json.dumps(changed)

    def _slow_parts(self) -> scene.Parts:
        session, now = self._session, self._session.host.seconds()
        if now - self._looked_at < (
            _LOOK_IN_USE_SECONDS if self._is_in_use else _LOOK_EVERY_SECONDS
        ):
            return {}
        self._looked_at, self._is_in_use = now, False
        self._tab.keep_up(session)
        return {
            "startsAsGame": self._tab.has_sites_program,
            "isAtRisk": self._tab.is_at_risk,
            "shortcuts": list(self._shortcuts),
            **scene.slow_parts(session, self._keys, self._open),
        }

    def _begin(self, launch: Launch) -> None:
        session, tab = self._session, self._tab
        if tab.has_sites_program:
            session.run()
        elif tab.was_unsaved:
            session.unsaved.mark_unsaved()
        elif not launch.image and any("unsaved" in it for it in session.host.copies.names()):
            session.notes.tell(tr("Programs that were not saved are under Recover."))
        tab.keep_up(session)

    def _open_tab(self, name: str) -> None:
        self._open = name

    def _speak(self, language: str) -> None:
        set_language(language)
        self._shortcuts |= shortcuts_of(self._session, self._actions)

    def _hide(self) -> None:
        """No more frames may come."""
        self._keys.lose_focus()
        self._session.unsaved.keep_up(at_once=True)
        self._tab.keep_up(self._session)

    def _log(self, text: str) -> None:
        """A page has no standard error, for the listing of a program that could not be kept."""
        notes = self._session.notes.all
        if notes[-1].text != text:
            notes.append(Note(text, Level.INFORMATION, bool))


def _machine_for(launch: Launch, slots: StoredSlots, pages: Path) -> Machine:
    font = bytes.fromhex(launch.font) or None
    machine = Machine(launch.firmware, slots, font, devices=launch.devices)
    machine.sockets.use(PagesOnly(pages))
    for number, image in launch.slots:
        machine.hold_in_slot(number, Listing(bytes.fromhex(image)))
    if launch.image:
        machine.install(launch.listing())
    elif any(number == 0 for number, _ in launch.slots):  # it may start with @ARUN
        machine.switch_on()
    if launch.seed is not None:
        machine.seed(launch.seed)
    return machine
