"""The page's Python half: it takes the page's actions, and says each frame what has changed."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from ...files.reading import Source
from ...host.browser import BrowserHost
from ...host.browser.port import Browser, encoded
from ...host.browser.slots import GuardedWork
from ...host.browser.storage import BrowserStorage
from ...host.garbage import collect_only_new_objects
from ...host.web import PagesOnly
from ...machine import FONT_SIZE, Machine
from ...session.actions import Action, Actions, actions_of, help_action, list_of_keys
from ...session.dialogs.opening import Origin
from ...session.dialogs.question import Choice, Question
from ...session.input.keys import Keys, With
from ...session.media.synth import SAMPLES_A_SECOND, Synth
from ...session.panels.devices import cards_of
from ...session.panels.notes import all_notes, current_notes
from ...session.panels.status import rewind_of, status_of
from ...session.panels.touch_keys import wanted_keys
from ...session.panels.wires import wire_rows
from ...session.renewal import Renewal
from ...session.session import Session
from ...session.settings import Settings
from ...wording import set_language, tr
from .encoding import plain
from .exchange import Exchange
from .launch import Launch
from .tab import Tab

Shown = dict[str, object]  # by the name that a script draws it under

# With Ctrl, these are ours. The others are the browser's.
_KEYS = (*"oscfezya.,p", "Shift+z", "RIGHT", "DOWN", "LEFT")


class Page:
    def __init__(self, browser: Browser, folder: str, language: str) -> None:
        """`folder` is where the site's zip was unpacked."""
        set_language(language)
        self._site = site = Launch.parsed(Path(folder, "launch.json").read_text(encoding="utf-8"))
        self._slots = GuardedWork(BrowserStorage(browser.storage), site.slot_images())
        self._tab = Tab(BrowserStorage(browser.tab), site, self._slots)
        launch = self._tab.launch
        machine = _machine_for(launch, self._slots, Path(folder, "pages"))
        is_only_ours = urlsplit(browser.address).hostname in ("127.0.0.1", "::1", "localhost")
        address = (is_only_ours and site.address) or browser.address
        settings = Settings(launch.title, speed=launch.speed, has_buttons=True, site=address)
        host = BrowserHost(browser, self._slots)
        self._session = session = Session(machine, host, settings, lambda _: None)
        session.tabs.has_palette = False
        session.runner.listen(partial(self._tab.follow, session.runner))
        self._exchange = Exchange(session, browser, self._slots)
        self._actions = self._own_actions(browser)
        self._keys = Keys(session, self._actions)
        self._actions |= _key_actions(self._keys)
        self._synth = Synth()
        self._shown: Shown = {}
        self._found: tuple[Question | None, list[int] | None] = None, None
        self._renewal = Renewal(session.host.seconds)
        self._begin()
        machine.look.condition(b"0")  # builds the parser's tables, or the first line would stall
        collect_only_new_objects()

    def act(self, message: str) -> None:
        name, *arguments = json.loads(message)
        self._actions[name].perform(*arguments)
        self._renewal.note_use()

    def frame(self) -> str:
        session = self._session
        self._keys.repeat()
        tones = session.tick()
        self._keys.let_go()
        self._exchange.ask_about_refusal()
        shown = self._live_panels() | self._slow_panels()
        changed = {
            name: plain(it) for name, it in shown.items() if self._shown.get(name, ...) != it
        }
        self._shown |= shown
        until, speed = session.outputs.heard_seconds, session.pacer.speed
        samples = self._synth.render(tones, until, speed, SAMPLES_A_SECOND // 4).tobytes()
        if samples.strip(b"\0"):
            changed["sound"] = encoded(samples)
        return json.dumps(changed)

    def _own_actions(self, browser: Browser) -> Actions:
        session, exchange = self._session, self._exchange
        actions = {
            name: it if it.key in _KEYS else it._replace(key="")
            for name, it in actions_of(session).items()
        }

        def list_keys() -> None:
            leaving = "Tab", tr("leave the screen for the next control")
            session.ask(list_of_keys(self._actions, leaving))

        return actions | {
            "open": actions["open"]._replace(do=lambda: browser.pick("open_files")),
            "save": actions["save"]._replace(do=exchange.download, words=tr("Download")),
            "paste": actions["paste"]._replace(do=exchange.paste),
            "slots": actions["slots"]._replace(do=exchange.show_slots),
            "glyph_picture": actions["glyph_picture"]._replace(do=lambda: browser.pick("picture")),
            "picture": Action(exchange.take_picture),
            "touch": Action(partial(setattr, session.settings, "has_touch")),
            "keys": Action(list_keys),
            "help": help_action(session, list_keys),
            "sites_program": Action(
                self._return_to_site,
                f"↺ {self._site.title}".strip(),
                tr("go back to the program that this site came with"),
                is_possible=self._has_left_site,
            ),
            "workbench": Action(
                self._leave_player,
                tr("See inside"),
                tr("read and change this program"),
                is_possible=lambda: self._tab.is_player,
            ),
            "open_files": Action(exchange.open),
            "link": Action(exchange.open_link),
            "upload": Action(exchange.upload),
            "answer": Action(self._answer),
            "search": Action(self._search),
            "language": Action(self._speak),
            "hide": Action(self._hide),
        }

    def _live_panels(self) -> Shown:
        session, pins = self._session, self._session.machine.pins
        return {
            "picture": session.screen.show(session.editor.row is None),
            "lamps": {"led": pins.led, "button": pins.button},
            "devices": cards_of(session.machine),
            "question": session.question,
            "found": self._found[1] if self._found[0] is session.question else None,
        }

    def _slow_panels(self) -> Shown:
        session, machine = self._session, self._session.machine
        if not self._renewal.is_due():
            return {}
        self._renewal.begin()
        self._remember()
        tabs, cell = session.tabs.show(), session.screen.cell
        in_tabs: dict[str, Callable[[], object]] = {
            "variables": session.variables.show,
            "pins": session.pins.show,
            "life": session.life.cells,
            "glyph": session.glyph.show,
            "wires": lambda: wire_rows(machine),
            "history": lambda: all_notes(session.notes),
        }
        return {
            "touchKeys": wanted_keys(machine, session.editor),
            "isPlaying": machine.waiting_for != "prompt",
            "isAtRisk": self._tab.is_at_risk or bool((work := session.runner.work) and work.done),
            "actions": {name: it.face() for name, it in self._actions.items() if it.words},
            "shortcuts": _KEYS,
            "screen": {
                "text": machine.screen_text().rstrip(),
                "columns": machine.look.display.width,
                "cell": cell,
                "about_cell": session.screen.about(cell),
            },
            "status": {
                "title": session.document.title,
                "game": self._site.title.removesuffix(".bas"),
                "words": status_of(session.runner),
                "typing": self._keys.unfinished,
            },
            "rewind": rewind_of(session.runner, session.debugging),
            "notes": current_notes(session.notes, session.runner),
            "stopwatch": session.stopwatch.show(),
            "listing": session.listing.show(),
            "glyphs": machine.peek(0, FONT_SIZE),
            "tabs": tabs,
            **{name: show() for name, show in in_tabs.items() if name == tabs.open},
        }

    def _begin(self) -> None:
        session, tab = self._session, self._tab
        session.document.adopt(tab.launch.listing().set_up)
        if tab.launch is not self._site:
            session.document.run_set_up()
        session.document.record.copy = tab.copy
        session.document.record.open_rows = tab.open_rows
        if tab.has_sites_program and tab.launch.image and not self._site.is_starter:
            session.run()
        elif tab.was_unsaved:
            session.document.mark_unsaved()
        elif not tab.launch.image:
            session.kept.mention()
        self._remember()

    def _remember(self) -> None:
        self._tab.keep_up(self._session.runner, self._session.document)

    def _has_left_site(self) -> bool:
        tab = self._tab
        is_as_it_came = tab.has_sites_program if self._site.is_starter else tab.is_player
        return self._site.has_program and not is_as_it_came

    def _leave_player(self) -> None:
        self._tab.has_left_player = True
        if self._site.source:
            self._session.opening.load(Origin(Source(self._site.title, self._site.source)))
            self._session.undo.past.clear()  # or it would bring the copy back
            self._session.runner.run()

    def _return_to_site(self) -> None:
        if not (replaced := self._slots.replaced):
            self._start_site()
            return
        text = tr(
            "You have saved over these slots of the site's program: {list}. "
            "If it uses the site's again, yours can still be downloaded under Slots.",
            list=", ".join(map(str, replaced)),
        )
        buttons = [
            Choice(tr("Use the site's"), lambda _: self._start_site(restores_slots=True)),
            Choice(tr("Use mine"), lambda _: self._start_site()),
        ]
        self._session.ask(Question(tr("Slots"), text, buttons))

    def _start_site(self, restores_slots: bool = False) -> None:
        session, site = self._session, self._site
        if restores_slots:
            self._slots.restore_sites()
        session.runner.restart(site.firmware, site.devices)
        if site.image:
            session.document.replace(site.listing(), site.title)
            if not site.is_starter:
                session.runner.run()
        else:
            session.machine.switch_on()
        self._tab.has_sites_program, self._tab.has_left_player = True, site.is_starter

    def _answer(self, place: int | None, typed: str) -> None:
        """The buttons are counted first, and then the items."""
        if question := self._session.question:
            choices = [*question.buttons, *question.items]
            self._session.answer(None if place is None else choices[place], typed)

    def _search(self, typed: str, picks_first: bool = False) -> None:
        if question := self._session.question:
            found = question.found(typed)
            self._found = question, [*map(question.items.index, found)]
            if found and picks_first:
                self._session.answer(found[0], typed)

    def _speak(self, language: str) -> None:
        set_language(language)
        self._session.notes.translate()

    def _hide(self) -> None:
        """Keep all now, since no more frames may come."""
        self._keys.lose_focus()
        self._session.document.keep_up(at_once=True)
        self._remember()


def _key_actions(keys: Keys) -> Actions:
    return {
        "down": Action(lambda key, modifiers: keys.down(key, With(modifiers))),
        "up": Action(lambda key, modifiers: keys.up(key, With(modifiers))),
        "text": Action(keys.text),
        "composition": Action(partial(setattr, keys, "composition")),
        "blur": Action(keys.lose_focus),
    }


def _machine_for(launch: Launch, slots: GuardedWork, pages: Path) -> Machine:
    font = bytes.fromhex(launch.font) or None
    machine = Machine(launch.firmware, slots, font, devices=launch.devices, large=True)
    machine.attached.use(PagesOnly(pages))
    for name, values in launch.sensed.items():
        machine.devices[name].sense(values)
    if launch.image:
        machine.install(launch.listing())
    if launch.seed is not None:
        machine.seed(launch.seed)
    return machine
