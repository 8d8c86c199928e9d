"""The attached devices, a card each."""

import pygame

from ....machine import Card
from ....session.panels.devices import cards_of
from ....wording import tr
from .. import theme
from .cards import draw_card, values_at
from .pane import Pane, Point


class DevicesPane(Pane[dict[str, Card]]):
    is_live = True

    def set_up(self) -> None:
        names, room, row = self.state(), self.inner.copy(), self.pen.px(26)
        room.height -= row
        self.widgets.row(
            self.widgets.buttons("devices"), pygame.Rect(room.bottomleft, (room.width, row))
        )
        columns = 1 if len(names) < 3 else 2 if len(names) < 7 else 3
        width, height = room.width // columns, room.height // max(-(-len(names) // columns), 1)
        self._places: dict[str, pygame.Rect] = {}
        for index, name in enumerate(names):
            y, x = divmod(index, columns)
            self._places[name] = pygame.Rect(
                room.left + x * width, room.top + y * height, width, height
            )
        self._held: str | None = None

    def state(self) -> dict[str, Card]:
        return cards_of(self.session.machine)

    def draw(self, surface: pygame.Surface, state: dict[str, Card]) -> None:
        for name in self._places.keys() & state:  # a new one has no place until the next look
            card, rect = state[name], self._places[name]
            title = self.pen.fitted(card.title, rect.width, self.pen.small)
            self.pen.write(surface, title, theme.DIM, self.pen.small, midtop=rect.midtop)
            draw_card(surface, self.pen, card, self._room_of(name))

    def press(self, at: Point, button: int) -> None:
        self._held = self._sensor_at(at)

    def drag(self, at: Point) -> None:
        if self._held and (card := self.state().get(self._held)):
            values = values_at(self.pen, card, self._room_of(self._held), at)
            self.perform("sense", self._held, values)

    def hint(self, at: Point) -> str:
        return tr("Drag to change what it measures") if self._sensor_at(at) else ""

    def _room_of(self, name: str) -> pygame.Rect:
        px = self.pen.px
        return self._places[name].inflate(-px(8), -px(24)).move(0, px(9))

    def _sensor_at(self, at: Point) -> str | None:
        sensors = (name for name, card in self.state().items() if card.sliders)
        places = self._places
        return next((it for it in sensors if it in places and places[it].collidepoint(at)), None)
