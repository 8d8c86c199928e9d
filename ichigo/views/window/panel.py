"""The pins beside the picture: what the program drives, and sliders for what it reads."""

import pygame

from ...machine import FULL_SCALE, Pin, Pins
from . import theme

WIDTH = 230
_NAMES = ("OUT1", "OUT2", "OUT3", "OUT4", "OUT5", "OUT6", "IN1", "IN2", "IN3", "IN4", "BTN")
_TOP, _ROW = 36, 28
_LEDS_A_ROW, _MOST_LEDS = 10, 60


class Panel:
    def __init__(self, pins: Pins) -> None:
        self._pins = pins
        self._dragging: str | None = None
        self.rect = pygame.Rect(0, 0, 0, 0)

    def state(self) -> object:
        """Differs whenever the drawing would."""
        pins = (self._pins[name] for name in _NAMES)
        return [(pin.is_output, pin.level, pin.pwm) for pin in pins], self._pins.colours[
            :_MOST_LEDS
        ]

    def draw(self, surface: pygame.Surface) -> None:
        surface.fill(theme.BAR, self.rect)
        left = self.rect.left + 12
        theme.write(surface, "Pins: click or drag an input", theme.DIM, topleft=(left, 12))
        for name in _NAMES:
            self._draw_pin(surface, name, self._pins[name])
        top = _TOP + _ROW * len(_NAMES) + 12
        count = len(self._pins.colours)
        theme.write(surface, f"WS.LED: {count or 'none lit'}", theme.DIM, topleft=(left, top))
        for index, colour in enumerate(self._pins.colours[:_MOST_LEDS]):
            row, column = divmod(index, _LEDS_A_ROW)
            centre = (left + 9 + 21 * column, top + 34 + 21 * row)
            pygame.draw.circle(surface, theme.OFF, centre, 9)
            pygame.draw.circle(surface, colour, centre, 8)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and (name := self._input_at(event.pos)):
            on_lamp = event.pos[0] <= self._lamp(name).right + 4
            if event.button == pygame.BUTTON_RIGHT:
                self._pins.set_input(name, None)
            elif event.button == pygame.BUTTON_LEFT and on_lamp:
                self._pins.set_input(name, not self._pins[name].high)
            elif event.button == pygame.BUTTON_LEFT:
                self._dragging = name
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._dragging = None
        if self._dragging and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            slider = self._slider(self._dragging)
            share = pygame.math.clamp((event.pos[0] - slider.left) / slider.width, 0, 1)
            self._pins.set_analogue(self._dragging, round(share * FULL_SCALE))

    def _input_at(self, point: tuple[int, int]) -> str | None:
        if self.rect.collidepoint(point):
            for name in _NAMES:
                controls = self._lamp(name).union(self._slider(name)).inflate(8, 8)
                if controls.collidepoint(point) and not self._pins[name].is_output:
                    return name
        return None

    def _lamp(self, name: str) -> pygame.Rect:
        return pygame.Rect(self.rect.left + 60, _TOP + _ROW * _NAMES.index(name) + 4, 18, 18)

    def _slider(self, name: str) -> pygame.Rect:
        return pygame.Rect(self.rect.left + 90, self._lamp(name).top + 4, 92, 10)

    def _draw_pin(self, surface: pygame.Surface, name: str, pin: Pin) -> None:
        lamp, slider = self._lamp(name), self._slider(name)
        theme.write(surface, name, midleft=(self.rect.left + 12, lamp.centery))
        lit = theme.RED if pin.is_output else theme.GREEN
        colour = lit if pin.high or pin.pwm else theme.OFF
        pygame.draw.rect(surface, colour, lamp, border_radius=9 if pin.is_output else 3)
        if pin.pwm:
            label = f"{pin.pwm.width_ms:.3g} of {pin.pwm.period_ms:.3g} ms"
            theme.write(surface, label, midleft=slider.midleft)
        elif pin.is_output:
            label = str(int(pin.high)) if pin.dac is None else f"DAC {pin.dac}"
            theme.write(surface, label, theme.DIM, midleft=slider.midleft)
        else:
            surface.fill(theme.OFF, slider)
            surface.fill(
                lit, (slider.topleft, (slider.width * pin.level // FULL_SCALE, slider.height))
            )
            theme.write(
                surface, str(pin.level), theme.DIM, midright=(self.rect.right - 8, lamp.centery)
            )
