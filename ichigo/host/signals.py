"""The one way out: a signal is a request, which every view answers by closing properly."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

# Windows has SIGBREAK for a console that closes, and no SIGHUP.
_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


class Interrupted(Exception):
    pass


class Signals:
    def __init__(self) -> None:
        self.received: int | None = None
        self._is_blocked = False

    @contextmanager
    def caught(self) -> Iterator[None]:
        wanted = (it for it in _SIGNALS if signal.getsignal(it) != signal.SIG_IGN)  # as by nohup
        before = {number: signal.signal(number, self._receive) for number in wanted}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    @contextmanager
    def interrupting(self) -> Iterator[None]:
        """Round a call that may block for ever. A signal raises Interrupted."""
        self._is_blocked = True
        try:
            if self.received:
                raise Interrupted
            yield
        finally:
            self._is_blocked = False

    def take_ctrl_c(self) -> bool:
        """For a view in which it means something else than leaving."""
        if self.received != signal.SIGINT:
            return False
        self.received = None
        return True

    def _receive(self, number: int, _frame: object) -> None:
        if number == signal.SIGINT == self.received:
            raise KeyboardInterrupt  # closing is stuck, perhaps on a pipe that nobody reads
        self.received = number
        if self._is_blocked:
            self._is_blocked = False
            raise Interrupted
