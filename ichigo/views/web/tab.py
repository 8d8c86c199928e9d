"""What a tab remembers over a reload: its program, its machine, and the slots as it saw them."""

import json
from contextlib import suppress
from dataclasses import replace

from ...host.browser.slots import GuardedWork
from ...host.kept import Copy
from ...host.storage import Storage
from ...machine import Happening
from ...session.document import Document
from ...session.open_rows import NEW_LINE, OpenRow, OpenRows, as_comments, parted
from ...session.runner import Runner
from .launch import Launch, in_hex


class Tab:
    def __init__(self, storage: Storage, site: Launch, slots: GuardedWork) -> None:
        self._storage = storage
        self._slots = slots
        self._kept = b""
        self._site = site
        self.launch = site
        self.was_unsaved = False
        self.copy: Copy | None = None  # the kept copy of its program
        self.open_rows: OpenRows = {}
        self.is_at_risk = False
        self.has_sites_program = site.has_program  # it starts afresh at each visit
        self.has_left_player = site.is_starter
        with suppress(ValueError, KeyError):
            record = json.loads(storage.read("tab") or b"")
            slots.has_opened_link = record["link"]
            slots.seen = {int(number): it for number, it in record.get("seen", {}).items()}
            _, self.open_rows = parted(record.get("open_rows", ""))
            if text := bytes.fromhex(record.get("unstored", "")):  # formats 3 and 4
                self.open_rows[NEW_LINE] = OpenRow(text)
            self.has_left_player |= record.get("has_left_player", False)
            own = record["own"]
            has_work = own and (own["image"].strip("0") or any(own.get("set_up", ())))
            is_game_new = site.has_program and not record.get("site_had_program")
            if has_work or (own and not is_game_new):
                self.launch = replace(site, **{"pokes": [], "set_up": [[], []]} | own)
                self.was_unsaved = record["unsaved"]
                if copy := record.get("copy"):
                    self.copy = Copy(copy[0], copy[1].encode())
                self.has_sites_program = False

    @property
    def is_player(self) -> bool:
        """Whether the page shows the site's game alone."""
        return self.has_sites_program and not self.has_left_player

    def follow(self, runner: Runner, happening: Happening) -> None:
        look = runner.machine.look
        if happening is Happening.LOADED and look.provenance.arrival.is_from_store:
            self._slots.saw(look.last_slot)
        elif happening is Happening.ABOUT_TO_GO or look.provenance.edits:
            self.has_sites_program = False

    def keep_up(self, runner: Runner, document: Document) -> None:
        """Remember all this, with the rows that are open in the listing."""
        look, devices = runner.machine.look, runner.machine.devices
        self.has_sites_program &= not look.provenance.edits
        own = {
            "firmware": look.firmware.name,
            "devices": list(devices),
            "sensed": {name: [it.value for it in devices[name].card().sliders] for name in devices},
            "title": document.record.name,
            "image": document.image.hex(),
            "set_up": in_hex(document.record.set_up),
            "lent": [(number, image.hex()) for number, image in look.lent_slots.items()],
            "from_slot": look.last_slot,
        }
        record = {
            "link": self._slots.has_opened_link,
            "site_had_program": self._site.has_program,
            "has_left_player": self.has_left_player,
            "seen": self._slots.seen,
            "open_rows": as_comments(document.record.open_rows),
            "own": None if self.has_sites_program else own,
            "unsaved": not self.has_sites_program and not document.is_saved,
            "copy": (copy := document.record.copy) and (copy.name, copy.content.decode()),
        }
        if (written := json.dumps(record).encode()) != self._kept:
            try:
                self._storage.write("tab", written)
                self._kept = written
                self.is_at_risk = False
            except OSError:
                self.is_at_risk = bool(record["unsaved"])
