"""The serial line both ways, and the last I2C transfers."""

import pygame

from ....session.panels.wires import WireRow, wire_rows
from .. import theme
from .pane import Pane

_COLOURS = {"heading": theme.DIM, "sent": theme.TEXT, "received": theme.GREEN}


class WiresPane(Pane[list[WireRow]]):
    def state(self) -> list[WireRow]:
        return wire_rows(self.session.machine, max(self.inner.height // self.pen.px(17), 4))

    def draw(self, surface: pygame.Surface, state: list[WireRow]) -> None:
        pen = self.pen
        for index, (kind, text) in enumerate(state):
            place = self.inner.left, self.inner.top + index * pen.px(17)
            text = pen.fitted(text, self.inner.width, pen.small)
            pen.write(surface, text, _COLOURS.get(kind, theme.AMBER), pen.small, topleft=place)
