"""Which panes and buttons the window has: the workbench, or the stage of full screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Rect

from ...session.parts import devices_in_tab
from ...session.session import Session
from ...wording import tr
from . import layout
from .panes import stopwatch
from .panes.devices import DevicesPane
from .panes.life import LifePane
from .panes.listing import ListingPane
from .panes.notes import AllNotes, CurrentNotes
from .panes.palette import PalettePane
from .panes.pane import Pane
from .panes.picture import BarePicture, PicturePane
from .panes.pins import PinsPane
from .panes.status import Lamps, Status
from .panes.transport import Transport
from .panes.variables import VariablesPane
from .panes.wires import WiresPane
from .widgets import Button, Widgets

VARIABLES, LIFE, PALETTE, PINS, NOTES = "variables", "life", "palette", "pins", "notes"
DEVICES, WIRES = "devices", "wires"

# Each tab's pane, and the height that it would like; the listing has the rest.
_TABS: dict[str, tuple[type[Pane[Any]], int]] = {
    VARIABLES: (VariablesPane, 158),
    LIFE: (LifePane, 1000),
    PALETTE: (PalettePane, 210),
    PINS: (PinsPane, 180),
    NOTES: (AllNotes, 210),
    DEVICES: (DevicesPane, 1000),
    WIRES: (WiresPane, 280),
}
_LEAST_LISTING = 86


class Arrangement:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.is_full_screen, self.has_side = False, True
        self._tab, self._asked_for_pins, self._had_pins = VARIABLES, False, False
        self._devices: list[str] = []

    def toggle_side(self) -> None:
        self.has_side = not self.has_side

    def toggle_full_screen(self) -> None:
        self.is_full_screen = not self.is_full_screen

    def toggle_tab(self, tab: str) -> None:
        self._tab = VARIABLES if self.has_side and tab == self._tab else tab
        self._asked_for_pins |= tab == PINS
        self.has_side = True

    def key(self) -> object:
        """It differs whenever the arrangement would. Pins and devices come forward when new."""
        uses_pins = self._session.uses_pins
        devices = devices_in_tab(self._session.machine)
        if set(devices) - set(self._devices):
            self._tab = DEVICES
        elif uses_pins and not self._had_pins and self._tab != DEVICES:
            self._tab = PINS
        self._had_pins, self._devices = uses_pins, devices
        tabs = self._tabs()
        self._tab = self._tab if self._tab in tabs else VARIABLES
        return (
            self.is_full_screen,
            self.has_side,
            self._tab,
            tabs,
            devices,
            bool(self._session.plugging.missed),
            self._compares_times(),
            self._session.stopwatch.caveat(),
        )

    def build(
        self, widgets: Widgets, size: tuple[int, int], words: Callable[[], tuple[str, str, str]]
    ) -> list[Pane[Any]]:
        """The picture is the first."""
        if self.is_full_screen:
            return self._stage(widgets, size)
        px, places = widgets.pen.px, layout.workbench(size, widgets.pen.scale, self.has_side)
        self._toolbar(widgets, places.toolbar.inflate(-px(12), -px(8)).move(0, px(2)))
        lamps = Rect(places.status.topleft, (px(100), places.status.height))
        status = Rect(lamps.topright, (size[0] - lamps.width, lamps.height))
        return [
            PicturePane(widgets, places.picture),
            Transport(widgets, places.transport),
            CurrentNotes(widgets, places.notes),
            Lamps(widgets, lamps),
            Status(widgets, status, words),
            *(self._side(widgets, places.side) if self.has_side else ()),
        ]

    def _compares_times(self) -> bool:
        """Not over the Life tab, or its grid would move at the first stroke."""
        return self._tab != LIFE and self._session.stopwatch.has_published_time

    def _tabs(self) -> dict[str, str]:
        tabs = {VARIABLES: tr("Variables"), PALETTE: tr("Characters"), NOTES: tr("Notes")}
        tabs |= {PINS: tr("Pins")} if self._had_pins or self._asked_for_pins else {}
        tabs |= {WIRES: tr("Wires")} | ({DEVICES: tr("Devices")} if self._devices else {})
        return tabs | ({LIFE: tr("Life")} if self._session.life.cells is not None else {})

    def _run_and_stop(self) -> list[Button]:
        return [
            Button(
                tr("▶ Run"), self._session.run, tr("Run the program from its start  (F5)"), "@go"
            ),
            Button(tr("■ Stop"), self._session.stop, tr("Stop the program  (Esc)"), "@main"),
        ]

    def _toolbar(self, widgets: Widgets, room: Rect) -> None:
        session, pacer, button = self._session, self._session.pacer, widgets.for_key
        pause = button(
            lambda: tr("Go on") if pacer.paused else tr("Pause"),
            "p",
            max(tr("Go on"), tr("Pause"), key=len),
        )
        side = button(tr("Panes"), "g")
        pause.is_on, side.is_on = lambda: pacer.paused, lambda: self.has_side
        files = {
            "o": tr("Open"),
            "e": tr("Examples"),
            "s": tr("Save"),
            "l": tr("Share"),
            "u": tr("Recover"),
        }
        for group in (
            [button(label, key) for key, label in files.items()],
            [*self._run_and_stop(), pause],
            [button("−", "d"), button(lambda: pacer.label, "n", "×1000"), button("+", "f")],
            [button(lambda: session.machine.look.firmware.name, "k", "1.4.3")],
        ):
            room = widgets.row(group, room)
            room.left += widgets.pen.px(10)
            room.width -= widgets.pen.px(10)
        keys = Button("?", widgets.shortcuts["F10"].action, tr("List the keys  (F10)"))
        widgets.row([side, button(tr("Full screen"), "ENTER"), keys], room, from_right=True)

    def _side(self, widgets: Widgets, room: Rect) -> list[Pane[Any]]:
        px = widgets.pen.px
        rows = self._compares_times(), bool(self._session.stopwatch.caveat())
        watch = Rect(room.topleft, (room.width, px(stopwatch.height_for(*rows))))
        kind, wanted = _TABS[self._tab]
        free = room.height - watch.height - px(6) - px(32)
        height = min(max(px(wanted), free // 3), free - px(_LEAST_LISTING))
        tab = Rect(room.left, room.bottom - height, room.width, height)
        buttons = [
            Button(
                label,
                partial(self._show, name),
                style="@tab",
                is_on=partial(self._tab.__eq__, name),
            )
            for name, label in self._tabs().items()
        ]
        widgets.row(buttons, Rect(room.left, tab.top - px(28), room.width, px(26)))
        listing = Rect(room.left, watch.bottom + px(6), room.width, free - height)
        return [
            stopwatch.StopwatchPane(widgets, watch),
            ListingPane(widgets, listing),
            kind(widgets, tab),
        ]

    def _show(self, tab: str) -> None:
        self._tab = tab

    def _stage(self, widgets: Widgets, size: tuple[int, int]) -> list[Pane[Any]]:
        px = widgets.pen.px
        picture, strip = layout.stage(size, widgets.pen.scale)
        strip = strip.inflate(-px(16), -px(16))
        leave = widgets.for_key(tr("Leave full screen"), "ENTER")
        widgets.place(leave, Rect(strip.topleft, (strip.width, px(30))))
        for index, button in enumerate(self._run_and_stop()):
            widgets.place(
                button,
                Rect(
                    strip.left + index * (strip.width + px(4)) // 2,
                    strip.top + px(36),
                    (strip.width - px(4)) // 2,
                    px(30),
                ),
            )
        lamps = Rect(
            strip.left,
            strip.top + px(74),
            strip.width,
            min(strip.width + px(40), strip.height // 2),
        )
        notes = Rect(
            strip.left, lamps.bottom + px(8), strip.width, strip.bottom - lamps.bottom - px(8)
        )
        return [BarePicture(widgets, picture), Lamps(widgets, lamps), CurrentNotes(widgets, notes)]
