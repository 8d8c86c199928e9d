"""Devices, as a person meets them: attaching one that is missed, and letting one use the web."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ..host.port import Wire
from ..machine import DEVICES, Machine
from ..wording import tr
from .questions import Choice, Question

if TYPE_CHECKING:
    from .session import Session


def take_from_wire(wire: Wire, machine: Machine, tell: Callable[[str], None]) -> None:
    try:
        machine.write_serial(wire.poll())
    except OSError as error:
        tell(str(error))


class Plugging:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._asked_about: str | None = None

    @property
    def missed(self) -> list[str]:
        return self._session.machine.sockets.missing.names

    def attach_missed(self) -> None:
        self._session.replace_machine(self._session.machine.twin(adding=self.missed))
        self._session.run()

    def choose(self) -> None:
        attached = self._session.machine.devices
        items = [Choice(it, partial(self._attach, it)) for it in DEVICES if it not in attached]
        text = tr("The machine restarts, and keeps its program.")
        self._session.ask(Question(tr("Devices"), text, items=items))

    def set_clock(self) -> None:
        if clock := self._session.machine.devices.get("clock"):
            with suppress(ValueError):  # the computer's year is one that the chip lacks
                clock.time = self._session.host.local_time()

    def ask_about_hosts(self) -> None:
        """For a view with dialogs, which must also never wait for a server."""
        gate = self._session.machine.sockets.gate
        gate.may_ask = gate.never_waits = True

    def tick(self) -> None:
        session, gate = self._session, self._session.machine.sockets.gate
        if session.settings.wire and not session.pacer.paused:
            take_from_wire(session.settings.wire, session.machine, session.notes.warn)
        if session.question:
            return
        if (host := gate.wanted) and host == self._asked_about:  # the dialog was closed
            gate.decide(host, False)
        elif host:
            self._asked_about = host
            text = tr("The program wants to reach {host} through MixJuice.", host=host)
            session.ask(
                Question(
                    tr("Use the internet?"),
                    text,
                    buttons=[Choice(tr("Allow"), partial(self._allow, host))],
                )
            )

    def _attach(self, name: str, _typed: str) -> None:
        self._session.replace_machine(self._session.machine.twin(adding=[name]))

    def _allow(self, host: str, _typed: str) -> None:
        self._session.machine.sockets.gate.decide(host, True)
