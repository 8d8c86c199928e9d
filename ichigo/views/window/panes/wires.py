"""The serial line both ways, and the last I2C transfers."""

import pygame

from ....session.wires import i2c_lines, serial_lines
from ....wording import tr
from .. import theme
from .pane import Pane

_Rows = list[tuple[str, str]]  # text and colour


class WiresPane(Pane[_Rows]):
    def state(self) -> _Rows:
        machine, count = self.session.machine, max(self.inner.height // self.pen.px(17), 4)
        bus = [(it, theme.AMBER) for it in i2c_lines(machine, count // 2 - 1)]
        bus = [("I2C", theme.DIM), *bus] if bus else []
        serial = [
            (f"→ {text}", theme.TEXT) if is_sent else (f"← {text}", theme.GREEN)
            for is_sent, text in serial_lines(machine, count - 1 - len(bus))
        ]
        return [(tr("Serial line:   → sent   ← received"), theme.DIM), *serial, *bus]

    def draw(self, surface: pygame.Surface, state: _Rows) -> None:
        pen = self.pen
        for index, (text, colour) in enumerate(state):
            place = self.inner.left, self.inner.top + index * pen.px(17)
            pen.write(
                surface,
                pen.fitted(text, self.inner.width, pen.small),
                colour,
                pen.small,
                topleft=place,
            )
