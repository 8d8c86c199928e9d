"""The colours and lettering of the window around the board's picture."""

from functools import cache

import pygame

Colour = tuple[int, int, int]

BACKGROUND: Colour = (24, 24, 28)
BAR: Colour = (44, 44, 52)
OFF: Colour = (78, 78, 88)
DIM: Colour = (165, 165, 178)
TEXT: Colour = (235, 235, 240)
NOTE: Colour = (255, 222, 130)
RED: Colour = (255, 64, 80)
GREEN: Colour = (96, 214, 128)

LINE_HEIGHT = 20


@cache
def font() -> pygame.font.Font:
    return pygame.font.Font(None, 21)


def write(
    surface: pygame.Surface, text: str, colour: Colour = TEXT, **place: object
) -> pygame.Rect:
    """`place` is one of a Rect's attributes, such as `midleft=(0, 0)`."""
    image = font().render(text, True, colour)
    return surface.blit(image, image.get_rect(**place))
