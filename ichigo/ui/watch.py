"""Notices when a file has been saved again."""

import time
from pathlib import Path

POLL_SECONDS = 0.1


class Watch:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._loaded = self._seen = self._stamp()
        self._next_look = 0.0

    def has_changed(self) -> bool:
        """True once it has changed and then held still: editors write in several steps."""
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + POLL_SECONDS
        before, self._seen = self._seen, self._stamp()
        if self._seen in (None, self._loaded) or self._seen != before:
            return False
        self._loaded = self._seen
        return True

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino
