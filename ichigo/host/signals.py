"""The one way out: a signal is a request, which every view answers by closing properly."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

# Windows has SIGBREAK for Ctrl+Break, and no SIGHUP.
_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]
_CONSOLE_CLOSES = 2  # CTRL_CLOSE_EVENT. The two before it are Ctrl+C and Ctrl+Break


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
            with self._holding_console():
                yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    @contextmanager
    def interrupting(self) -> Iterator[None]:
        """Put this round a call that may block for ever. A signal then raises Interrupted."""
        self._is_blocked = True
        try:
            if self.received:
                raise Interrupted
            yield
        finally:
            self._is_blocked = False

    def take_ctrl_c(self) -> bool:
        """Take a Ctrl+C back, for a view in which it means something else than leaving."""
        if self.received != signal.SIGINT:
            return False
        self.received = None
        return True

    @contextmanager
    def _holding_console(self) -> Iterator[None]:
        """When its console closes, Windows ends a process as soon as the handler returns."""
        if sys.platform != "win32":
            yield
        else:
            import ctypes

            closed = Event()

            def wait_for_us(event: int) -> bool:
                if event >= _CONSOLE_CLOSES:
                    self.received = signal.SIGBREAK
                    closed.wait()
                return event >= _CONSOLE_CLOSES

            self._handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(wait_for_us)
            ctypes.windll.kernel32.SetConsoleCtrlHandler(self._handler, True)
            try:
                yield
            finally:
                closed.set()
                ctypes.windll.kernel32.SetConsoleCtrlHandler(self._handler, False)

    def _receive(self, number: int, _frame: object) -> None:
        if number == signal.SIGINT == self.received:
            raise KeyboardInterrupt  # closing is stuck, perhaps on a pipe that nobody reads
        self.received = number
        if self._is_blocked:
            self._is_blocked = False
            raise Interrupted
