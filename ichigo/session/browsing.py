"""Asks for a file's name, a folder at a time."""

import re
from collections.abc import Callable
from functools import partial

from ..files.characters import printable
from ..host.port import Host
from ..wording import tr
from .questions import Choice, Question

_MOST_SHOWN = 500


def last_part(name: str) -> str:
    return re.split(r"[/\\]", name.rstrip("/\\"))[-1] or name


class Browser:
    def __init__(
        self,
        host: Host,
        ask: Callable[[Question], None],
        verb: str,
        chosen: Callable[[str], object],
        suggestion: str = "",
    ) -> None:
        self._host, self._ask, self._verb, self._chosen = host, ask, verb, chosen
        self._suggestion = suggestion

    def show(self, folder: str, typed: str = "") -> None:
        try:
            entries, trouble = self._host.entries(folder), ""
        except OSError as error:
            entries, trouble = [], f": {error.strerror}"
        entries = sorted(
            (it for it in entries if it[0][0] != "."), key=lambda it: (not it[1], it[0].casefold())
        )
        items = [Choice(tr(".. (up)"), partial(self.show, self._host.folder_of(folder)))]
        for name, is_folder in entries[:_MOST_SHOWN]:
            path = self._host.join(folder, name)
            action = partial(self.show, path) if is_folder else partial(self._pick, path)
            items.append(Choice(printable(name) + "/" * is_folder, action))
        button = Choice(self._verb, partial(self._typed, folder))
        entry = typed or self._suggestion
        self._ask(Question(self._verb, printable(folder + trouble), [button], items, entry))

    def _pick(self, path: str, _typed: str) -> None:
        self._chosen(path)

    def _typed(self, folder: str, typed: str) -> None:
        path = self._host.join(folder, typed.strip().strip('"'))  # Explorer copies it in quotes
        try:
            self._host.entries(path)
        except (OSError, ValueError):
            self._chosen(path)
        else:
            if typed.strip() or self._suggestion:
                self.show(path)
            else:
                self._chosen(path)  # a folder of slots
