"""The attached devices, a card each."""

import pygame

from ....session.parts import devices_in_tab
from ....wording import tr
from .. import theme
from .cards import CARDS, Card, Display
from .pane import Pane, Point


class DevicesPane(Pane[list[object]]):
    is_live = True

    def set_up(self) -> None:
        names, room = devices_in_tab(self.session.machine), self.inner
        columns = 1 if len(names) < 3 else 2 if len(names) < 7 else 3
        width, height = room.width // columns, room.height // max(-(-len(names) // columns), 1)
        self._cards: list[Card] = []
        for index, name in enumerate(names):
            row, column = divmod(index, columns)
            rect = pygame.Rect(room.left + column * width, room.top + row * height, width, height)
            self._cards.append(CARDS.get(name, Display)(self.widgets, name, rect))
        self._held: Card | None = None

    def state(self) -> list[object]:
        return [card.state() for card in self._cards]

    def draw(self, surface: pygame.Surface, state: list[object]) -> None:
        for card, own in zip(self._cards, state, strict=True):
            title = self.pen.fitted(card.title(), card.rect.width, self.pen.small)
            self.pen.write(surface, title, theme.DIM, self.pen.small, midtop=card.rect.midtop)
            card.draw(surface, own)

    def press(self, at: Point, button: int) -> None:
        self._held = next((it for it in self._cards if it.rect.collidepoint(at)), None)

    def drag(self, at: Point) -> None:
        if self._held:
            self._held.drag(at)

    def hint(self, at: Point) -> str:
        card = next((it for it in self._cards if it.rect.collidepoint(at)), None)
        return tr("Drag to change what it measures") if card and card.is_sensor else ""
