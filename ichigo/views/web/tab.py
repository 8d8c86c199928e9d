"""What a tab remembers over a reload: its program, and the machine that it was on."""

import json
from contextlib import suppress
from dataclasses import replace

from ...host.browser.port import Storage, store, stored
from ...host.browser.slots import StoredSlots
from ...machine import Happening, Machine
from ...session.session import Session
from .launch import Launch

_USERS_DOING = (Happening.EDITED, Happening.ABOUT_TO_GO)


class Tab:
    def __init__(self, storage: Storage, site: Launch, slots: StoredSlots) -> None:
        self._storage, self._slots, self._kept = storage, slots, b""
        self._machine: Machine | None = None
        self.launch, self.was_unsaved, self.is_at_risk = site, False, False
        self.has_sites_program = bool(site.image)  # it starts afresh at each visit
        with suppress(ValueError, KeyError):
            record = json.loads(stored(storage, "tab") or b"")
            slots.has_opened_link = record["link"]
            if own := record["own"]:
                self.launch = replace(site, pokes=[], **own)
                self.was_unsaved, self.has_sites_program = record["unsaved"], False

    def keep_up(self, session: Session) -> None:
        machine = session.machine
        if machine is not self._machine:
            self._machine = machine
            machine.listen(self._follow)
        own = {
            "firmware": machine.look.firmware.name,
            "devices": list(machine.devices),
            "title": session.title,
            "image": machine.look.program.image.hex(),
            "from_slot": machine.look.last_slot,
        }
        record = {
            "link": self._slots.has_opened_link,
            "own": None if self.has_sites_program else own,
            "unsaved": not self.has_sites_program and session.unsaved.is_unsaved,
        }
        if (written := json.dumps(record).encode()) != self._kept:
            try:
                store(self._storage, "tab", written)
                self._kept, self.is_at_risk = written, False
            except OSError:
                self.is_at_risk = bool(record["unsaved"])

    def _follow(self, happening: Happening) -> None:
        self.has_sites_program &= happening not in _USERS_DOING
        if happening is Happening.LOADED and self._machine:
            self._slots.saw(self._machine.look.last_slot, self._machine.look.program.image)
