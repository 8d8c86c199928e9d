"""Which tabs there are, and which is open. Pins and devices come forward when they are new."""

from typing import NamedTuple

from ...machine import Happening
from ...wording import tr
from ..debugging import Debugging
from ..runner import Runner
from .devices import listed_devices
from .life import LifePanel

_FOR_DEBUGGING = ("variables", "wires")


class Tabs(NamedTuple):
    """The tabs for a view to draw, by name."""

    labels: dict[str, str]  # of all that there may be, so that each has a place of its own
    present: list[str]
    open: str  # or nothing


class TabsPanel:
    """Decides which tabs are present, and which one is open."""

    def __init__(self, runner: Runner, debugging: Debugging, life: LifePanel) -> None:
        self._runner = runner
        self._debugging = debugging
        self._life = life
        self.has_palette = True  # a page has those characters on its keyboard
        self._open = "variables" if debugging.is_on else ""
        self._was_debugging = debugging.is_on
        self._devices: set[str] = set()
        self._pin_uses: int | None = runner.machine.look.pin_uses  # None once they have been used
        runner.listen(self._follow)

    def open(self, name: str) -> None:
        """Open that tab, or close it if it is open."""
        self.tick()
        self._open = "" if name == self.show().open else name

    def tick(self) -> None:
        """Bring forward the tab of whatever has just come into use."""
        machine = self._runner.machine
        if self._pin_uses is not None and machine.look.pin_uses > self._pin_uses:
            self._pin_uses = None
            self._open = "devices" if self._open == "devices" else "pins"
        devices = set(listed_devices(machine))
        if devices - self._devices:
            self._open = "devices"
        elif self._devices and not devices and self._open == "devices":
            self._open = ""
        self._devices = devices
        if self._debugging.is_on and not self._was_debugging:
            self._open = "variables"
        self._was_debugging = self._debugging.is_on

    def show(self) -> Tabs:
        labels = {
            "palette": tr("Characters"),
            "glyph": tr("Draw"),
            "pins": tr("Pins"),
            "devices": tr("Devices"),
            "history": tr("Notes"),
            "life": tr("Life"),
            "variables": tr("Variables"),
            "wires": tr("Wires"),
        }
        if not self.has_palette:
            del labels["palette"]
        wanted = {"life": self._life.is_there} | dict.fromkeys(
            _FOR_DEBUGGING, self._debugging.is_on
        )
        present = [name for name in labels if wanted.get(name, True)]
        return Tabs(labels, present, self._open if self._open in present else "")

    def _follow(self, happening: Happening) -> None:
        if happening is Happening.ABOUT_TO_GO:
            self._pin_uses = self._runner.machine.look.pin_uses
