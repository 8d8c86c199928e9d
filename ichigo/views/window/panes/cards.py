"""How each device is drawn, and how a sensor is set by mouse."""

from typing import Any

import pygame
from pygame.math import clamp

from ....session.parts import COLDEST, HOTTEST, device_lines, device_title, tilted
from .. import theme
from ..pen import draw_bitmap
from ..widgets import Widgets
from .pane import Point


class Card:
    is_sensor = False

    def __init__(self, widgets: Widgets, name: str, rect: pygame.Rect) -> None:
        self._session, self._name, self.pen, self.rect = widgets.session, name, widgets.pen, rect
        self.room = rect.inflate(-self.pen.px(8), -self.pen.px(24)).move(0, self.pen.px(9))

    @property
    def device(self) -> Any:
        return self._session.machine.devices[self._name]

    def title(self) -> str:
        return device_title(self._session.machine, self._name)

    def state(self) -> Any:
        return device_lines(self._session.machine, self._name)

    def draw(self, surface: pygame.Surface, state: Any) -> None:
        """By default, the state is lines of text."""
        lines = [it for text in state for it in self.pen.wrapped(text, self.room.width)]
        for index, text in enumerate(lines):
            y = self.room.centery + (2 * index + 1 - len(lines)) * self.pen.line // 2
            self.pen.write(surface, text, center=(self.room.centerx, y))

    def drag(self, at: Point) -> None:
        pass


class Display(Card):
    def state(self) -> Any:
        return self.device.bitmap()

    def draw(self, surface: pygame.Surface, state: Any) -> None:
        draw_bitmap(surface, state, self.room)


class Matrix(Display):
    def draw(self, surface: pygame.Surface, state: Any) -> None:
        pitch = min(self.room.size) / 8
        for index, dot in enumerate(state.dots):
            y, x = divmod(index, 8)
            centre = pygame.Vector2(x - 3.5, y - 3.5) * pitch + self.room.center
            pygame.draw.aacircle(surface, state.palette[dot], centre, pitch * 0.42)


class Thermometer(Card):
    is_sensor = True

    def state(self) -> Any:
        return self.device.celsius

    def draw(self, surface: pygame.Surface, state: float) -> None:
        track = self._track()
        filled = track.width * clamp((state - COLDEST) / (HOTTEST - COLDEST), 0, 1)
        self.pen.box(surface, theme.OFF, track)
        self.pen.box(surface, theme.AMBER, pygame.Rect(track.topleft, (filled, track.height)))
        pygame.draw.aacircle(
            surface, theme.AMBER, (track.left + filled, track.centery), self.pen.px(9)
        )

    def drag(self, at: Point) -> None:
        share = clamp((at[0] - self._track().left) / self._track().width, 0, 1)
        if (celsius := round(2 * (COLDEST + share * (HOTTEST - COLDEST))) / 2) != self.state():
            self.device.celsius = celsius

    def _track(self) -> pygame.Rect:
        track = self.room.inflate(-self.pen.px(20), self.pen.px(8) - self.room.height)
        track.top = min(track.top, self.room.top + self.pen.px(16))
        return track


class Accelerometer(Card):
    """A pad: its rim is the board on edge."""

    is_sensor = True

    def state(self) -> Any:
        return self.device.g

    def draw(self, surface: pygame.Surface, state: tuple[float, ...]) -> None:
        radius, centre = self._radius(), pygame.Vector2(self.room.center)
        pygame.draw.aacircle(surface, theme.RAISED, centre, radius)
        for arm in (pygame.Vector2(radius, 0), pygame.Vector2(0, radius)):
            pygame.draw.line(surface, theme.OFF, centre - arm, centre + arm)
        tilt = pygame.Vector2(clamp(state[0], -1, 1), -clamp(state[1], -1, 1))
        pygame.draw.aacircle(surface, theme.GREEN, centre + tilt * radius, self.pen.px(7))

    def drag(self, at: Point) -> None:
        x, y = (
            (at[0] - self.room.centerx) / self._radius(),
            (self.room.centery - at[1]) / self._radius(),
        )
        if (g := tilted(x, y)) != self.state():
            self.device.g = g

    def _radius(self) -> float:
        return max(min(self.room.size) / 2 - self.pen.px(5), 1)


class Servos(Card):
    def state(self) -> dict[str, int]:
        return {pin: round(self.device.angle(pin)) for pin in self.device.pins}

    def draw(self, surface: pygame.Surface, state: dict[str, int]) -> None:
        pen, width = self.pen, self.room.width / len(state)
        length = min(width / 2 - pen.px(2), self.room.height - pen.px(40))
        for index, (pin, angle) in enumerate(state.items()):
            x, y = (
                self.room.left + (index + 0.5) * width,
                self.room.centery + length / 2 - pen.px(18),
            )
            tip = pygame.Vector2(0, -length).rotate(angle) + pygame.Vector2(x, y)
            pygame.draw.line(surface, theme.TEXT, (x, y), tip, pen.px(3))
            pygame.draw.aacircle(surface, theme.BLUE, (x, y), pen.px(5))
            label = pin if pen.small.size(pin)[0] + pen.px(6) < width else pin[-1]
            pen.write(surface, label, theme.DIM, pen.small, midtop=(x, y + pen.px(4)))
            pen.write(surface, f"{angle}°", font=pen.small, midtop=(x, y + pen.px(18)))


CARDS: dict[str, type[Card]] = {
    "matrix": Matrix,
    "clock": Card,
    "mixjuice": Card,
    "thermometer": Thermometer,
    "accelerometer": Accelerometer,
    "servo": Servos,
}
