"""Changes several names of a storage in one step, so that a failure or a kill changes nothing.

A journal first notes what each name held. The last of the writes completes the step. Until then
readers are given what the journal holds, and whoever next takes the lock puts that back.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

from .storage import Storage

Contents = Mapping[str, bytes | None]  # by name; None stands for no such name

_JOURNAL = ".journal"
_PLAIN_NAME = re.compile(r"[0-9][-.\w]*")  # a folder may come from anyone


def settled(storage: Storage, name: str) -> bytes | None:
    """Return what the name holds, leaving out any step that has not been completed."""
    content = storage.read(name)
    return _unfinished(storage).get(name, content)


def settled_names(storage: Storage) -> list[str]:
    """Return the names in order, with any that a step which has not been completed has removed."""
    with suppress(OSError):
        return sorted({*storage.names(), *_unfinished(storage)})
    return []


def change(storage: Storage, contents: Contents) -> None:
    """Write all of those in order, or none. The caller holds the lock, and has rolled back."""
    old = {name: held for name, it in contents.items() if (held := storage.read(name)) != it}
    try:
        if len(old) > 1:
            noted = {name: None if it is None else it.hex() for name, it in old.items()}
            storage.write(_JOURNAL, json.dumps(noted).encode())
        _write(storage, {name: contents[name] for name in old})
    finally:
        with suppress(OSError):  # the journal stays in force
            roll_back(storage)


def roll_back(storage: Storage) -> None:
    """Undo any step that was not completed, and remove the journal. The caller holds the lock."""
    _write(storage, _unfinished(storage))
    storage.remove(_JOURNAL)


def _unfinished(storage: Storage) -> Contents:
    """Return what each name held before a step that has not been completed, if there is one."""
    with suppress(ValueError, AttributeError, TypeError):  # there is none, or it is not ours
        noted = json.loads(storage.read(_JOURNAL) or b"").items()
        old = {name: None if it is None else bytes.fromhex(it) for name, it in noted}
        *_, last = old
        if all(map(_PLAIN_NAME.fullmatch, old)) and storage.read(last) == old[last]:
            return old
    return {}


def _write(storage: Storage, contents: Contents) -> None:
    for name, content in contents.items():
        if content is None:
            storage.remove(name)
        elif content != storage.read(name):
            storage.write(name, content)
