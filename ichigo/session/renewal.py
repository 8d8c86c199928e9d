"""Decides how often a view renews the panels that need not follow every frame."""

from ..tools.debug.strides import Timer

_AT_REST_SECONDS, _IN_USE_SECONDS = 0.2, 0.03
_USE_LASTS_SECONDS = 0.3  # after a key or the mouse


class Renewal:
    """Says when the panels are due to be renewed, which is sooner after a key or the mouse."""

    def __init__(self, timer: Timer) -> None:
        self._timer = timer
        self._used_at = self._renewed_at = timer() - _AT_REST_SECONDS

    def note_use(self) -> None:
        """Note that the person has done something, whose result should show at once."""
        self._used_at = self._timer()

    def is_due(self) -> bool:
        now = self._timer()
        is_in_use = now < self._used_at + _USE_LASTS_SECONDS
        return now - self._renewed_at >= (_IN_USE_SECONDS if is_in_use else _AT_REST_SECONDS)

    def begin(self) -> float:
        """Note that the panels are being renewed, and return the seconds since the last time."""
        before, self._renewed_at = self._renewed_at, self._timer()
        return self._renewed_at - before
