"""The pins: what the program drives, and sliders for what it reads."""

from typing import NamedTuple

import pygame

from ....machine import FULL_SCALE
from ....session.panels.pins import PIN_NAMES, PinRow, PinRows
from ....wording import tr
from .. import theme
from .pane import Pane, Point

_ROWS = 6


class _Place(NamedTuple):
    row: pygame.Rect
    lamp: pygame.Rect
    slider: pygame.Rect


class PinsPane(Pane[PinRows]):
    is_live = True

    def set_up(self) -> None:
        px, self._places = self.pen.px, {}
        width, height = self.inner.width // 2, min(px(28), (self.inner.height - px(36)) // _ROWS)
        for index, name in enumerate(PIN_NAMES):
            column, row = divmod(index, _ROWS)
            rect = pygame.Rect(
                self.inner.left + column * width,
                self.inner.top + row * height,
                width - px(10),
                height,
            )
            lamp = pygame.Rect(rect.left + px(44), rect.centery - px(8), px(17), px(17))
            slider = pygame.Rect(
                lamp.right + px(10), rect.centery - px(4), rect.width - px(110), px(9)
            )
            self._places[name] = _Place(rect, lamp, slider)
        self._leds_top = self.inner.top + _ROWS * height + px(2)
        self._dragging: str | None = None
        self._pressed: str | None = None

    def state(self) -> PinRows:
        return self.session.pins.show()

    def draw(self, surface: pygame.Surface, state: PinRows) -> None:
        pen = self.pen
        for pin in state.rows:
            pen.write(surface, pin.name, midleft=self._places[pin.name].row.midleft)
            self._draw_pin(surface, pin, self._places[pin.name])
        size = min(self.inner.width // 30, pen.px(17))
        for index, colour in enumerate(state.colours):
            centre = (
                self.inner.left + (index % 30 + 0.5) * size,
                self._leds_top + (index // 30 + 0.5) * size,
            )
            pygame.draw.aacircle(surface, theme.OFF, centre, size / 2 - 1)
            pygame.draw.aacircle(surface, colour, centre, size / 2 - 2)

    def press(self, at: Point, button: int) -> None:
        if not (name := self._input_at(at)):
            return
        if button == pygame.BUTTON_RIGHT:
            self.perform("set_pin", name, None)
        elif at[0] > self._places[name].lamp.right + self.pen.px(4):
            self._dragging = name
        else:
            self._pressed = name
            self.perform("press_pin", name, True)

    def drag(self, at: Point) -> None:
        if self._dragging:
            slider = self._places[self._dragging].slider
            share = pygame.math.clamp((at[0] - slider.left) / slider.width, 0, 1)
            self.perform("set_pin", self._dragging, round(share * FULL_SCALE))

    def let_go(self) -> None:
        if self._pressed:
            self.perform("press_pin", self._pressed, False)
        self._dragging = self._pressed = None

    def hint(self, at: Point) -> str:
        return (
            tr("Click the lamp or drag the slider; right-click to disconnect")
            if self._input_at(at)
            else ""
        )

    def _input_at(self, at: Point) -> str | None:
        inputs = (pin.name for pin in self.state().rows if not pin.is_output)
        return next((it for it in inputs if self._places[it].row.collidepoint(at)), None)

    def _draw_pin(self, surface: pygame.Surface, pin: PinRow, place: _Place) -> None:
        pen, slider = self.pen, place.slider
        if pin.is_output:
            pygame.draw.aacircle(
                surface,
                theme.AMBER if pin.is_lit else theme.OFF,
                place.lamp.center,
                place.lamp.width / 2,
            )
            pen.write(surface, pin.reading, theme.DIM, midleft=slider.midleft)
        else:
            pen.box(surface, theme.GREEN if pin.is_lit else theme.OFF, place.lamp)
            surface.fill(theme.OFF, slider)
            surface.fill(
                theme.BLUE,
                (slider.topleft, (slider.width * pin.level // FULL_SCALE, slider.height)),
            )
            pen.write(surface, pin.reading, theme.DIM, midright=place.row.midright)
