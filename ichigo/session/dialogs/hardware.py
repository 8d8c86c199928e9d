"""Questions about the board itself: its firmware, its devices, and MixJuice's way to the web."""

from functools import partial

from ...board.firmware import FIRMWARES
from ...devices import DEVICES, about
from ...wording import tr
from ..runner import Runner
from .question import Ask, Choice, Question


class Hardware:
    """Asks which firmware, devices and hosts to use, and acts on the answers."""

    def __init__(self, runner: Runner, ask: Ask) -> None:
        self._runner = runner
        self._ask = ask
        self._asked_about: str | None = None

    def choose_firmware(self) -> None:
        about = {
            "1.2.3": tr("an older board, as in the Life post"),
            "1.4.3": tr("the usual IchigoJam"),
            "1.5": tr("IchigoJam R, eight times as fast"),
            "1.6": tr("IchigoJam P, the newest and the fastest"),
        }
        items = [Choice(f"{it} - {about[it]}", partial(self._change_to, it)) for it in FIRMWARES]
        text = tr("The machine restarts, and keeps its program.")
        self._ask(Question(tr("Firmware"), text, items=items))

    def choose_device(self) -> None:
        items = []
        for name in DEVICES:
            label = tr("Attach {device}", device=about(name))
            if name in self._runner.machine.devices:
                label = tr("Detach {device}", device=about(name))
            items.append(Choice(label, partial(self._toggle, name)))
        text = tr("The machine restarts, and keeps its program.")
        self._ask(Question(tr("Devices"), text, items=items))

    def attach_missed(self) -> None:
        """Attach the devices that the program has tried to use, and run it again."""
        self._runner.restart(devices=[*self._runner.machine.devices, *self._runner.missed])
        self._runner.run()

    def ask_about_host(self) -> None:
        """Ask whether MixJuice may reach the host that it is waiting for, if there is one.

        Call it only while no question is open.
        """
        gate = self._runner.machine.attached.gate
        if (host := gate.wanted) and host == self._asked_about:  # the question was closed
            gate.decide(host, False)
        elif host:
            self._asked_about = host
            text = tr("The program wants to reach {host} through MixJuice.", host=host)
            allow = Choice(tr("Allow"), lambda _: gate.decide(host, True))
            self._ask(Question(tr("Use the internet?"), text, [allow]))

    def _change_to(self, firmware: str, _typed: str) -> None:
        if firmware != self._runner.machine.look.firmware.name:
            self._runner.restart(firmware)

    def _toggle(self, name: str, _typed: str) -> None:
        self._runner.restart(devices={name}.symmetric_difference(self._runner.machine.devices))
