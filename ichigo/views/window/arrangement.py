"""Which panes and buttons the window has: the workbench, or the stage of full screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Rect

from ...session.actions import Action
from ...session.panels.devices import listed_devices
from ...session.session import Session
from . import layout
from .panes import stopwatch
from .panes.devices import DevicesPane
from .panes.life import LifePane
from .panes.listing import ListingPane
from .panes.notes import AllNotesPane, CurrentNotesPane
from .panes.palette import PalettePane
from .panes.pane import Pane
from .panes.picture import BarePicture, PicturePane
from .panes.pins import PinsPane
from .panes.status import Lamps, Status
from .panes.transport import Transport
from .panes.variables import VariablesPane
from .panes.wires import WiresPane
from .widgets import Button, Widgets

# Each tab's pane, and the height that it would like; the listing has the rest.
_TABS: dict[str, tuple[type[Pane[Any]], int]] = {
    "variables": (VariablesPane, 158),
    "life": (LifePane, 1000),
    "palette": (PalettePane, 210),
    "pins": (PinsPane, 180),
    "history": (AllNotesPane, 210),
    "devices": (DevicesPane, 1000),
    "wires": (WiresPane, 280),
}
_LEAST_LISTING = 86


class Arrangement:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.is_full_screen = False
        self.has_side = True

    def toggle_side(self) -> None:
        self.has_side = not self.has_side

    def toggle_full_screen(self) -> None:
        self.is_full_screen = not self.is_full_screen

    def toggle_tab(self, tab: str) -> None:
        tabs = self._session.tabs
        tabs.open("variables" if self.has_side and tab == tabs.show().open else tab)
        self.has_side = True

    def key(self) -> object:
        """Return something that differs whenever the arrangement would."""
        session = self._session
        return (
            self.is_full_screen,
            self.has_side,
            session.tabs.show(),
            listed_devices(session.machine),
            self._stopwatch_rows(),
        )

    def build(
        self, widgets: Widgets, size: tuple[int, int], words: Callable[[], tuple[str, str, str]]
    ) -> list[Pane[Any]]:
        """Make the panes, the picture first."""
        if self.is_full_screen:
            return self._stage(widgets, size)
        px, places = widgets.pen.px, layout.places_in(size, widgets.pen.scale, self.has_side)
        self._toolbar(widgets, places.toolbar.inflate(-px(12), -px(8)).move(0, px(2)))
        lamps = Rect(places.status.topleft, (px(100), places.status.height))
        status = Rect(lamps.topright, (size[0] - lamps.width, lamps.height))
        return [
            PicturePane(widgets, places.picture),
            Transport(widgets, places.transport),
            CurrentNotesPane(widgets, places.notes),
            Lamps(widgets, lamps),
            Status(widgets, status, words),
            *(self._side(widgets, places.side) if self.has_side else ()),
        ]

    def _stopwatch_rows(self) -> tuple[bool, bool]:
        """It compares no times over the Life tab, or the grid would move at the first stroke."""
        times, tab = self._session.stopwatch.show(), self._session.tabs.show().open
        return times.has_published_time and tab != "life", bool(times.caveat)

    def _toolbar(self, widgets: Widgets, room: Rect) -> None:
        for names in (
            ("open", "examples", "save", "share", "recover"),
            ("run", "stop", "pause"),
            ("slower", "real_speed", "faster"),
            ("firmware",),
        ):
            room = widgets.row(widgets.buttons(*names), room)
            room.left += widgets.pen.px(10)
            room.width -= widgets.pen.px(10)
        widgets.row(widgets.buttons("panes", "full_screen", "keys"), room, from_right=True)

    def _side(self, widgets: Widgets, room: Rect) -> list[Pane[Any]]:
        px, tabs, rows = widgets.pen.px, self._session.tabs.show(), self._stopwatch_rows()
        watch = Rect(room.topleft, (room.width, px(stopwatch.height_for(*rows))))
        kind, wanted = _TABS[tabs.open]
        free = room.height - watch.height - px(6) - px(32)
        height = min(max(px(wanted), free // 3), free - px(_LEAST_LISTING))
        tab = Rect(room.left, room.bottom - height, room.width, height)
        buttons = []
        for name, label in tabs.labels.items():
            opening = partial(self._session.tabs.open, name)
            is_open = partial(name.__eq__, tabs.open)
            buttons.append(Button(Action(opening, label, is_on=is_open), "@tab"))
        widgets.row(buttons, Rect(room.left, tab.top - px(28), room.width, px(26)))
        listing = Rect(room.left, watch.bottom + px(6), room.width, free - height)
        return [
            stopwatch.StopwatchPane(widgets, watch),
            ListingPane(widgets, listing),
            kind(widgets, tab),
        ]

    def _stage(self, widgets: Widgets, size: tuple[int, int]) -> list[Pane[Any]]:
        px = widgets.pen.px
        picture, strip = layout.stage(size, widgets.pen.scale)
        strip = strip.inflate(-px(16), -px(16))
        (leave,) = widgets.buttons("full_screen")
        widgets.place(leave, Rect(strip.topleft, (strip.width, px(30))))
        for index, button in enumerate(widgets.buttons("run", "stop")):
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
        return [
            BarePicture(widgets, picture),
            Lamps(widgets, lamps),
            CurrentNotesPane(widgets, notes),
        ]
