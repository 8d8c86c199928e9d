"""Screenshots and animated GIFs."""

import io
from typing import TYPE_CHECKING, Any

from .picture import HEIGHT, WIDTH, Picture

if TYPE_CHECKING:
    from PIL.Image import Image

FRAME_SECONDS = 0.05
MOST_FRAMES = 1000  # Pillow holds them all in memory while it writes
_SCALE, _PANCAKE_SCALE = 2, 6
_LONGEST_FRAME_MS = 60_000
_LAST_FRAME_MS = 100


def _is_double(picture: Picture) -> bool:
    return picture.is_on and picture.pancake is not None


def _image(picture: Picture, is_double: bool) -> "Image":
    """Draw the picture. PanCake's is beside the board's, or in its place when that is off."""
    from PIL import Image  # slow to import, and most runs take no picture

    width, height = WIDTH * _SCALE, HEIGHT * _SCALE
    image, palette = Image.new("P", (width * (1 + is_double), height)), [0, 0, 0, 255, 255, 255]
    board = Image.frombytes("P", picture.size, bytes(picture.dots()))
    image.paste(board.resize((width, height), Image.Resampling.NEAREST))
    if pancake := picture.pancake:
        colours = Image.frombytes("P", pancake.size, bytes(it + 2 for it in pancake.dots))
        size = colours.width * _PANCAKE_SCALE, colours.height * _PANCAKE_SCALE
        corner = width * picture.is_on + (width - size[0]) // 2, (height - size[1]) // 2
        image.paste(colours.resize(size, Image.Resampling.NEAREST), corner)
        palette += [level for colour in pancake.palette for level in colour]
    image.putpalette(palette)
    return image


def _encoded(image: "Image", kind: str, **options: Any) -> bytes:
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def as_png(picture: Picture) -> bytes:
    return _encoded(_image(picture, _is_double(picture)), "PNG")


class Film:
    """Keeps each picture that differs from the last, with the viewer's time when it appeared."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._frames: list[tuple[float, Picture]] = []
        self._seconds = 0.0

    @property
    def is_full(self) -> bool:
        return len(self._frames) >= MOST_FRAMES

    def add(self, picture: Picture, seconds_later: float) -> None:
        """Move the film's time on, and keep the picture if it is new and a frame is due."""
        if self.is_full:
            return
        self._seconds += seconds_later
        since, last = self._frames[-1] if self._frames else (-1.0, None)
        if picture != last and self._seconds - since >= FRAME_SECONDS - 1e-6:
            self._frames.append((self._seconds, picture))

    def as_gif(self, final: Picture) -> bytes:
        """Return the bytes of a looping GIF that ends with that picture."""
        self.add(final, FRAME_SECONDS)
        starts = [round(seconds * 100) * 10 for seconds, _ in self._frames]
        ends = [*starts[1:], max(round(self._seconds * 1000), starts[-1] + _LAST_FRAME_MS)]
        durations = [
            min(end - start, _LONGEST_FRAME_MS) for start, end in zip(starts, ends, strict=True)
        ]
        is_double = any(_is_double(picture) for _, picture in self._frames)
        images = (_image(picture, is_double) for _, picture in self._frames)
        options = {"save_all": True, "append_images": images, "duration": durations, "loop": 0}
        return _encoded(next(images), "GIF", **options)
