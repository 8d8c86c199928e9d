"""Draws a device's card, and sets a sensor by mouse. Two sliders are drawn as one round pad."""

import pygame
from pygame.math import clamp

from ....machine import Bitmap, Card
from .. import theme
from ..pen import Pen, draw_bitmap
from .pane import Point


def draw_card(surface: pygame.Surface, pen: Pen, card: Card, room: pygame.Rect) -> None:
    if card.bitmap:
        (_draw_leds if card.has_round_dots else draw_bitmap)(surface, card.bitmap, room)
    elif len(card.sliders) == 1:
        _draw_slider(surface, pen, card, _track_in(pen, room))
    elif card.sliders:
        _draw_pad(surface, pen, card, room)
    elif card.arms:
        _draw_arms(surface, pen, card, room)
    lines = [it for text in card.lines for it in pen.wrapped(text, room.width)]
    for index, text in enumerate(lines):
        y = room.centery + (2 * index + 1 - len(lines)) * pen.line // 2
        pen.write(surface, text, center=(room.centerx, y))


def values_at(pen: Pen, card: Card, room: pygame.Rect, at: Point) -> list[float]:
    """Return what the card's sliders are set to by a mouse there."""
    if len(card.sliders) > 1:
        radius = _radius_in(pen, room)
        return [(at[0] - room.centerx) / radius, (room.centery - at[1]) / radius]
    (_, lowest, highest, step, _), track = card.sliders[0], _track_in(pen, room)
    share = clamp((at[0] - track.left) / track.width, 0, 1)
    return [round((lowest + share * (highest - lowest)) / step) * step]


def _draw_leds(surface: pygame.Surface, bitmap: Bitmap, room: pygame.Rect) -> None:
    side = bitmap.size[0]
    pitch, middle = min(room.size) / side, (side - 1) / 2
    for index, dot in enumerate(bitmap.dots):
        y, x = divmod(index, side)
        centre = pygame.Vector2(x - middle, y - middle) * pitch + room.center
        pygame.draw.aacircle(surface, bitmap.palette[dot], centre, pitch * 0.42)


def _track_in(pen: Pen, room: pygame.Rect) -> pygame.Rect:
    track = room.inflate(-pen.px(20), pen.px(8) - room.height)
    track.top = min(track.top, room.top + pen.px(16))
    return track


def _draw_slider(surface: pygame.Surface, pen: Pen, card: Card, track: pygame.Rect) -> None:
    _, lowest, highest, _, value = card.sliders[0]
    filled = track.width * clamp((value - lowest) / (highest - lowest), 0, 1)
    pen.box(surface, theme.OFF, track)
    pen.box(surface, theme.AMBER, pygame.Rect(track.topleft, (filled, track.height)))
    pygame.draw.aacircle(surface, theme.AMBER, (track.left + filled, track.centery), pen.px(9))


def _radius_in(pen: Pen, room: pygame.Rect) -> float:
    return max(min(room.size) / 2 - pen.px(5), 1)


def _draw_pad(surface: pygame.Surface, pen: Pen, card: Card, room: pygame.Rect) -> None:
    radius, centre = _radius_in(pen, room), pygame.Vector2(room.center)
    pygame.draw.aacircle(surface, theme.RAISED, centre, radius)
    for arm in (pygame.Vector2(radius, 0), pygame.Vector2(0, radius)):
        pygame.draw.line(surface, theme.OFF, centre - arm, centre + arm)
    x, y = (clamp(it.value, -1, 1) for it in card.sliders)
    pygame.draw.aacircle(surface, theme.GREEN, centre + pygame.Vector2(x, -y) * radius, pen.px(7))


def _draw_arms(surface: pygame.Surface, pen: Pen, card: Card, room: pygame.Rect) -> None:
    width = room.width / len(card.arms)
    length = min(width / 2 - pen.px(2), room.height - pen.px(40))
    for index, (pin, angle) in enumerate(card.arms):
        x = room.left + (index + 0.5) * width
        y = room.centery + length / 2 - pen.px(18)
        tip = pygame.Vector2(0, -length).rotate(angle) + pygame.Vector2(x, y)
        pygame.draw.line(surface, theme.TEXT, (x, y), tip, pen.px(3))
        pygame.draw.aacircle(surface, theme.BLUE, (x, y), pen.px(5))
        label = pin if pen.small.size(pin)[0] + pen.px(6) < width else pin[-1]
        pen.write(surface, label, theme.DIM, pen.small, midtop=(x, y + pen.px(4)))
        pen.write(surface, f"{angle}°", font=pen.small, midtop=(x, y + pen.px(18)))
