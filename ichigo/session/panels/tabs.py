"""Which tabs there are, and which is open. Pins and devices come forward when they are new."""

from typing import NamedTuple

from ...machine import Happening
from ...wording import tr
from ..runner import Runner
from .devices import listed_devices
from .life import LifePanel


class Tabs(NamedTuple):
    labels: dict[str, str]  # by name
    open: str


class TabsPanel:
    def __init__(self, runner: Runner, life: LifePanel) -> None:
        self._runner = runner
        self._life = life
        self.has_palette = True  # a page has those characters on its keyboard
        self._open = "variables"
        self._devices: set[str] = set()
        self._pin_uses: int | None = runner.machine.look.pin_uses  # None once they have been used
        runner.listen(self._follow)

    def open(self, name: str) -> None:
        self.show()
        self._open = name

    def show(self) -> Tabs:
        machine = self._runner.machine
        if self._pin_uses is not None and machine.look.pin_uses > self._pin_uses:
            self._pin_uses = None
            self._open = "devices" if self._open == "devices" else "pins"
        devices = set(listed_devices(machine))
        if devices - self._devices:
            self._open = "devices"
        self._devices = devices
        labels = {
            "variables": tr("Variables"),
            "palette": tr("Characters"),
            "history": tr("Notes"),
            "pins": tr("Pins"),
            "wires": tr("Wires"),
            "devices": tr("Devices"),
            "life": tr("Life"),
        }
        if not self.has_palette:
            del labels["palette"]
        if self._life.show() is None:
            del labels["life"]
        return Tabs(labels, self._open if self._open in labels else "variables")

    def _follow(self, happening: Happening) -> None:
        if happening is Happening.ABOUT_TO_GO:
            self._pin_uses = self._runner.machine.look.pin_uses
