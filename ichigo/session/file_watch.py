"""Notices when a file has been saved again."""

from ..host.port import Host

POLL_SECONDS = 0.1


class FileWatch:
    """Looks at one file every so often, to see whether it has been saved again."""

    def __init__(self, host: Host, name: str) -> None:
        self._host, self.name = host, name
        self._loaded = self._seen = host.version(name)
        self._next_look = 0.0

    def has_changed(self) -> bool:
        """Say whether it has changed and then held still, since editors write in several steps."""
        if self._host.seconds() < self._next_look:
            return False
        self._next_look = self._host.seconds() + POLL_SECONDS
        before, self._seen = self._seen, self._host.version(self.name)
        if self._seen in (None, self._loaded) or self._seen != before:
            return False
        self._loaded = self._seen
        return True
