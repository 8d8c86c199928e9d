"""The prompt, line by line, on standard input and output."""

import signal
import sys
import time
from collections.abc import Callable

from ..files.characters import to_codes
from ..files.keys import key_codes
from ..files.reading import LARGEST_FILE_BYTES, decode
from ..files.transcript import Transcript
from ..host.signals import Interrupted, Signals
from ..session.session import Session
from ..wording import tr


class ConsoleView:
    def __init__(self, session: Session, signals: Signals, write: Callable[[str], bool]) -> None:
        """`write` says whether anyone still reads."""
        self._session, self._machine = session, session.machine
        self._signals, self._write = signals, write
        self._transcript = Transcript()

    def run(self) -> None:
        session = self._session
        while self._run_until_waiting():
            if self._machine.waiting_for == "button":
                session.notes.warn(
                    tr("the machine has gone to SLEEP, and the console has no button to wake it")
                )
                return
            session.document.keep_up(at_once=True)  # the wait for a line may be long
            if not self._take_line():
                return

    def _run_until_waiting(self) -> bool:
        session, machine = self._session, self._machine
        while True:
            if self._signals.take_ctrl_c():
                machine.tap(key_codes("ESC"))
            session.tick(idle=False)
            if not self._write(self._transcript.text(machine.read_serial())):
                return False
            if session.is_over and self._signals.received != signal.SIGINT:
                return False
            if machine.waiting_for and not machine.look.is_busy:
                return True
            time.sleep(session.pacer.spare_seconds())

    def _take_line(self) -> bool:
        """False at the end of the input."""
        machine = self._machine
        try:
            with self._signals.interrupting():
                data = sys.stdin.buffer.readline(LARGEST_FILE_BYTES)
        except Interrupted:
            return machine.waiting_for == "input" and self._signals.received == signal.SIGINT
        except OSError:  # the terminal has closed
            return False
        if data:
            line = to_codes(decode(data.rstrip(b"\r\n"))).replace(b"\t", b"  ")
            if machine.waiting_for == "input":
                machine.type(line + b"\n")
            else:
                machine.enter(line)
        return bool(data)
