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
from .panes.grids import GlyphPane, LifePane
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

# Each tab's pane, and the share of the side that it takes. The listing has the rest.
_TABS: dict[str, tuple[type[Pane[Any]], float]] = {
    "variables": (VariablesPane, 0.36),
    "life": (LifePane, 0.62),
    "glyph": (GlyphPane, 0.45),
    "palette": (PalettePane, 0.42),
    "pins": (PinsPane, 0.4),
    "history": (AllNotesPane, 0.4),
    "devices": (DevicesPane, 0.6),
    "wires": (WiresPane, 0.45),
}
_LEAST_LISTING = 150
_ROW_OF_CARDS = 2


class Arrangement:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.is_full_screen = False
        self.stage_has_listing = False

    def toggle_full_screen(self) -> None:
        self.is_full_screen = not self.is_full_screen

    def toggle_listing(self) -> None:
        self.stage_has_listing = not self.stage_has_listing

    def key(self) -> object:
        """Return something that differs whenever the arrangement would."""
        session = self._session
        return (
            self.is_full_screen,
            self.stage_has_listing,
            session.tabs.show(),
            listed_devices(session.machine),
            stopwatch.height_for(session.stopwatch.show()),
        )

    def build(
        self, widgets: Widgets, size: tuple[int, int], words: Callable[[], tuple[str, str, str]]
    ) -> list[Pane[Any]]:
        """Make the panes, the picture first."""
        if self.is_full_screen:
            return self._stage(widgets, size)
        px, is_debugging = widgets.pen.px, self._session.debugging.is_on
        places = layout.places_in(size, widgets.pen.scale, is_debugging)
        self._toolbar(widgets, places.toolbar.inflate(-px(12), -px(8)).move(0, px(2)))
        return [
            PicturePane(widgets, places.picture),
            *([Transport(widgets, places.transport)] if is_debugging else ()),
            Lamps(widgets, places.lamps),
            CurrentNotesPane(widgets, places.notes),
            Status(widgets, places.status, words),
            *self._side(widgets, places.side),
        ]

    def _toolbar(self, widgets: Widgets, room: Rect) -> None:
        room = widgets.row(widgets.buttons("debug", "full_screen", "help"), room, from_right=True)
        for names in (
            ("open", "examples", "save", "share", "recover", "slots"),
            ("run", "stop", "pause"),
            ("slower", "real_speed", "faster", "firmware"),
        ):
            room = widgets.row(widgets.buttons(*names), room)
            room.left += widgets.pen.px(10)
            room.width -= widgets.pen.px(10)

    def _side(self, widgets: Widgets, room: Rect) -> list[Pane[Any]]:
        """Build it from the foot up, so that neither the tabs nor the listing's lines move."""
        px, tabs, room = widgets.pen.px, self._session.tabs.show(), room.copy()
        buttons = []
        for name, label in tabs.labels.items():
            action = Action(
                partial(widgets.actions["tab"].perform, name),
                label,
                is_possible=partial(tabs.present.__contains__, name),
                is_on=partial(name.__eq__, tabs.open),
            )
            buttons.append(Button(action, "@tab", hides=True))
        room.height -= px(28)
        widgets.row(buttons, Rect(room.left, room.bottom + px(2), room.width, px(26)))
        watch = px(stopwatch.height_for(self._session.stopwatch.show()))
        stack: list[tuple[type[Pane[Any]], int]] = (
            [(stopwatch.StopwatchPane, watch)] if watch else []
        )
        if tabs.open:
            kind, share = _TABS[tabs.open]
            if kind is DevicesPane and len(listed_devices(self._session.machine)) <= _ROW_OF_CARDS:
                share *= 0.6
            stack.insert(
                0, (kind, min(round(share * room.height), room.height - watch - px(_LEAST_LISTING)))
            )
        panes = []
        for kind, height in stack:
            panes.append(kind(widgets, Rect(room.left, room.bottom - height, room.width, height)))
            room.height -= height + px(6)
        return [ListingPane(widgets, room), *panes]

    def _stage(self, widgets: Widgets, size: tuple[int, int]) -> list[Pane[Any]]:
        px = widgets.pen.px
        picture, strip = layout.stage(size, widgets.pen.scale, self.stage_has_listing)
        strip.inflate_ip(-px(16), -px(16))
        rows = [("full_screen",), ("run", "stop"), ("listing",)]
        for names in [sum(rows, ())] if self.stage_has_listing else rows:
            widgets.row(widgets.buttons(*names), Rect(strip.topleft, (strip.width, px(30))))
            strip.top += px(36)
            strip.height -= px(36)
        panes: list[Pane[Any]] = [BarePicture(widgets, picture)]
        lamps = Rect(strip.topleft, (strip.width, min(strip.width + px(40), strip.height // 2)))
        notes = Rect(
            lamps.left, lamps.bottom + px(8), strip.width, strip.bottom - lamps.bottom - px(8)
        )
        if self.stage_has_listing:
            lamps = Rect(strip.left, strip.bottom - px(70), px(130), px(70))
            notes = Rect(lamps.topright, (strip.width - lamps.width, lamps.height))
            strip.height -= lamps.height + px(6)
            panes.append(ListingPane(widgets, strip))
        return [*panes, Lamps(widgets, lamps), CurrentNotesPane(widgets, notes)]
