"""Asks for a file's name, a folder at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ...files.characters import printable
from ...host.port import Host
from ...wording import tr
from ...wording.system_errors import reason_for
from .question import Ask, Choice, Question

_MOST_SHOWN = 500


@dataclass
class FileChooser:
    """A dialog that walks through folders, and gives the path that is picked to `chosen`."""

    _host: Host
    _ask: Ask
    _verb: str
    _chosen: Callable[[str], object]
    _suggestion: str = ""
    shows_files: bool = True

    def show(self, folder: str, _typed: str = "") -> None:
        """Open the dialog on that folder."""
        try:
            entries, trouble = self._host.entries(folder), ""
        except OSError as error:
            entries, trouble = [], f": {reason_for(error)}"
        entries = [it for it in entries if it[0][0] != "." and (it[1] or self.shows_files)]
        entries.sort(key=lambda it: (not it[1], it[0].casefold()))
        items = [Choice(tr(".. (up)"), partial(self.show, self._host.folder_of(folder)))]
        for name, is_folder in entries[:_MOST_SHOWN]:
            path = self._host.join(folder, name)
            action = partial(self.show, path) if is_folder else partial(self._pick, path)
            items.append(Choice(printable(name.rstrip("\\") + "/" if is_folder else name), action))
        button = Choice(self._verb, partial(self._typed, folder))
        self._ask(
            Question(self._verb, printable(folder + trouble), [button], items, self._suggestion)
        )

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
