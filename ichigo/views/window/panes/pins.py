"""The pins: what the program drives, and sliders for what it reads."""

from typing import NamedTuple

import pygame

from ....machine import FULL_SCALE, Pin
from ....session.parts import PIN_NAMES, is_lit, pin_reading
from ....wording import tr
from .. import theme
from .pane import Pane, Point

_ROWS, _MOST_LEDS = 6, 60


class _Place(NamedTuple):
    row: pygame.Rect
    lamp: pygame.Rect
    slider: pygame.Rect


class PinsPane(Pane[object]):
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
        self._holds_button = False

    def state(self) -> object:
        pins = self.session.machine.pins
        return [
            (pins[it].is_output, pins[it].level, pins[it].pwm) for it in PIN_NAMES
        ], pins.colours[:_MOST_LEDS]

    def draw(self, surface: pygame.Surface, state: object) -> None:
        pen, pins = self.pen, self.session.machine.pins
        for name, place in self._places.items():
            pen.write(surface, name, midleft=place.row.midleft)
            self._draw_pin(surface, pins[name], place, is_lit(self.session.machine, name))
        size = min(self.inner.width // 30, pen.px(17))
        for index, colour in enumerate(pins.colours[:_MOST_LEDS]):
            centre = (
                self.inner.left + (index % 30 + 0.5) * size,
                self._leds_top + (index // 30 + 0.5) * size,
            )
            pygame.draw.aacircle(surface, theme.OFF, centre, size / 2 - 1)
            pygame.draw.aacircle(surface, colour, centre, size / 2 - 2)

    def press(self, at: Point, button: int) -> None:
        pins = self.session.machine.pins
        if not (name := self._input_at(at)):
            return
        if button == pygame.BUTTON_RIGHT:
            pins.set_input(name, None)
        elif at[0] > self._places[name].lamp.right + self.pen.px(4):
            self._dragging = name
        elif name == "BTN":
            pins.button = self._holds_button = True
        else:
            pins.set_input(name, not pins[name].high)

    def drag(self, at: Point) -> None:
        if self._dragging:
            slider = self._places[self._dragging].slider
            share = pygame.math.clamp((at[0] - slider.left) / slider.width, 0, 1)
            self.session.machine.pins.set_analogue(self._dragging, round(share * FULL_SCALE))

    def let_go(self) -> None:
        if self._holds_button:
            self.session.machine.pins.button = False
        self._dragging, self._holds_button = None, False

    def hint(self, at: Point) -> str:
        return (
            tr("Click the lamp or drag the slider; right-click to disconnect")
            if self._input_at(at)
            else ""
        )

    def _input_at(self, at: Point) -> str | None:
        pins = self.session.machine.pins
        return next(
            (
                name
                for name, it in self._places.items()
                if it.row.collidepoint(at) and not pins[name].is_output
            ),
            None,
        )

    def _draw_pin(self, surface: pygame.Surface, pin: Pin, place: _Place, is_on: bool) -> None:
        pen, slider = self.pen, place.slider
        if pin.is_output:
            pygame.draw.aacircle(
                surface,
                theme.AMBER if is_on else theme.OFF,
                place.lamp.center,
                place.lamp.width / 2,
            )
            pen.write(surface, pin_reading(pin), theme.DIM, midleft=slider.midleft)
        else:
            pen.box(surface, theme.GREEN if is_on else theme.OFF, place.lamp)
            surface.fill(theme.OFF, slider)
            surface.fill(
                theme.BLUE,
                (slider.topleft, (slider.width * pin.level // FULL_SCALE, slider.height)),
            )
            pen.write(surface, pin_reading(pin), theme.DIM, midright=place.row.midright)
