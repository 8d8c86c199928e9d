"""Where everything goes, in a window of any size."""

from dataclasses import dataclass

from pygame import Rect

from ...session.media.picture import HEIGHT, WIDTH

_PLAIN_SIZE = (1024, 600)  # at which lengths here are pixels
_FIRST_SIZES = ((1700, 1010), (1340, 770), _PLAIN_SIZE)
SMALLEST = (640, 400)
_BAR, _STATUS, _TRANSPORT, _NOTES, _SIDE, _GAP, _FRAMES = 36, 30, 30, 64, 420, 6, 14
_LAMPS = 124
_COLUMNS, _ROWS = WIDTH // 8, HEIGHT // 8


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


def _picture_in(width: float, height: float) -> Rect:
    """Each cell is a whole number of pixels, so that every character is drawn alike."""
    cell = max(int(min(width / _COLUMNS, height / _ROWS)), 4)
    return Rect(0, 0, _COLUMNS * cell, _ROWS * cell)


@dataclass
class Places:
    toolbar: Rect
    picture: Rect  # with its frame
    transport: Rect
    lamps: Rect
    notes: Rect
    side: Rect
    status: Rect


def places_in(size: tuple[int, int], scale: float, is_debugging: bool) -> Places:
    width, height = size
    bar, status, notes, side, gap, frame, lamps = (
        round(it * scale) for it in (_BAR, _STATUS, _NOTES, _SIDE, _GAP, _FRAMES, _LAMPS)
    )
    transport = round(_TRANSPORT * scale) if is_debugging else 0
    room = Rect(0, bar, width, height - bar - status).inflate(-2 * gap, -2 * gap)
    widest = room.width - side - gap
    picture = _picture_in(widest - frame, room.height - transport - notes - gap - frame)
    picture.inflate_ip(frame, frame)
    left = Rect(room.topleft, (min(max(picture.width, round(480 * scale)), widest), room.height))
    picture.midtop = left.midtop
    steps = Rect(left.left, picture.bottom + gap // 2, left.width, transport)
    foot = Rect(left.left, steps.bottom + gap // 2, left.width, left.bottom - steps.bottom)
    return Places(
        Rect(0, 0, width, bar),
        picture,
        steps,
        Rect(foot.topleft, (lamps, notes)),
        Rect(foot.left + lamps, foot.top, foot.width - lamps, foot.height),
        Rect(left.right + gap, room.top, room.right - left.right - gap, room.height),
        Rect(0, height - status, width, status),
    )


def stage(size: tuple[int, int], scale: float, has_listing: bool) -> tuple[Rect, Rect]:
    """Place full screen's picture, as high as it will go, and the strip beside it."""
    margin = round(2 * _GAP * scale)
    strip = (_SIDE if has_listing else 190) * scale
    picture = _picture_in(size[0] - strip - margin, size[1] - 2 * margin)
    picture.midleft = margin, size[1] // 2
    return picture, Rect(picture.right, 0, size[0] - picture.right, size[1])
