"""Where everything goes, in a window of any size."""

from dataclasses import dataclass

from pygame import Rect

from ...session.media.picture import HEIGHT, WIDTH

_PLAIN_SIZE = (1024, 600)  # at which lengths here are pixels
_FIRST_SIZES = ((1700, 1010), (1340, 770), _PLAIN_SIZE)
SMALLEST = (640, 400)
_BAR, _TRANSPORT, _NOTES, _SIDE, _GAP, _FRAMES = 36, 30, 44, 420, 6, 10


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    fitting = (it for it in _FIRST_SIZES if it[0] <= desktop[0] and it[1] <= 0.88 * desktop[1])
    return next(
        fitting, (min(desktop[0], _PLAIN_SIZE[0]), min(desktop[1] * 88 // 100, _PLAIN_SIZE[1]))
    )


def scale_for(size: tuple[int, int]) -> float:
    """Lettering grows more slowly than the window, and shrinks as fast."""
    ratio = min(size[0] / _PLAIN_SIZE[0], size[1] / _PLAIN_SIZE[1] * 1.1)
    ratio = min(ratio, max(size[1] / _PLAIN_SIZE[1], 1))
    return int(14 * min(ratio, ratio**0.65) + 0.2) / 14


def _picture_in(width: int, height: int) -> Rect:
    """Each dot is a whole number of pixels, unless that would make the picture tiny."""
    zoom = min(width / WIDTH, height / HEIGHT)
    zoom = int(zoom) if zoom >= 2 else max(zoom, 0.5)
    return Rect(0, 0, WIDTH * zoom, HEIGHT * zoom)


@dataclass
class Places:
    toolbar: Rect
    picture: Rect  # with its frame
    transport: Rect
    notes: Rect
    side: Rect
    status: Rect


def places_in(size: tuple[int, int], scale: float, with_side: bool) -> Places:
    width, height = size
    bar, transport, notes, side, gap = (
        round(it * scale) for it in (_BAR, _TRANSPORT, _NOTES, _SIDE, _GAP)
    )
    room = Rect(0, bar, width, height - 2 * bar).inflate(-2 * gap, -2 * gap)
    widest = room.width - (side + gap) * with_side
    frame = round(_FRAMES * scale)
    picture = _picture_in(widest - frame, room.height - transport - notes - frame).inflate(
        frame, frame
    )
    left = Rect(
        room.topleft,
        (min(max(picture.width, round(480 * scale)), widest) if with_side else widest, room.height),
    )
    picture.midtop = left.midtop
    below = Rect(left.left, picture.bottom + gap // 2, left.width, transport)
    return Places(
        Rect(0, 0, width, bar),
        picture,
        below,
        Rect(left.left, below.bottom + gap // 2, left.width, left.bottom - below.bottom),
        Rect(left.right + gap, room.top, room.right - left.right - gap, room.height),
        Rect(0, height - bar, width, bar),
    )


def stage(size: tuple[int, int], scale: float) -> tuple[Rect, Rect]:
    """Full screen: the picture as high as it will go, and a strip beside it."""
    zoom = min((size[0] - 190 * scale) / WIDTH, size[1] / HEIGHT)
    picture = Rect(0, 0, WIDTH * zoom, HEIGHT * zoom)
    picture.centery = size[1] // 2
    return picture, Rect(picture.right, 0, size[0] - picture.right, size[1])
