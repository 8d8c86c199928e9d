"""Screenshots and animated GIFs."""

import io
from typing import TYPE_CHECKING, Any

from .picture import HEIGHT, WIDTH, Picture

if TYPE_CHECKING:
    from PIL.Image import Image

FRAME_SECONDS = 0.05
MOST_FRAMES = 1000  # Pillow holds them all in memory while it writes
_SCALE = 2
_LONGEST_FRAME_MS = 60_000
_LAST_FRAME_MS = 100


def _image(picture: Picture) -> "Image":
    from PIL import Image  # slow to import, and most runs take no picture

    image = Image.frombytes("P", picture.size, bytes(picture.dots()))
    image.putpalette([0, 0, 0, 255, 255, 255])
    return image.resize((WIDTH * _SCALE, HEIGHT * _SCALE), Image.Resampling.NEAREST)


def _encoded(image: "Image", kind: str, **options: Any) -> bytes:
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def as_png(picture: Picture) -> bytes:
    return _encoded(_image(picture), "PNG")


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
        if self.is_full:
            return
        self._seconds += seconds_later
        since, last = self._frames[-1] if self._frames else (-1.0, None)
        if picture != last and self._seconds - since >= FRAME_SECONDS - 1e-6:
            self._frames.append((self._seconds, picture))

    def as_gif(self, final: Picture) -> bytes:
        self.add(final, FRAME_SECONDS)
        starts = [round(seconds * 100) * 10 for seconds, _ in self._frames]
        ends = [*starts[1:], max(round(self._seconds * 1000), starts[-1] + _LAST_FRAME_MS)]
        durations = [
            min(end - start, _LONGEST_FRAME_MS) for start, end in zip(starts, ends, strict=True)
        ]
        images = (_image(picture) for _, picture in self._frames)
        options = {"save_all": True, "append_images": images, "duration": durations, "loop": 0}
        return _encoded(next(images), "GIF", **options)
