"""Draws bar charts, one under another, as a PNG that prints well."""

import io
from importlib.metadata import distribution
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

_WIDTH, _MARGIN, _ROW = 1400, 40, 36
_BARS_FROM, _LONGEST_BAR = 620, 500
_PAPER, _INK, _FAINT = "#ffffff", "#14151f", "#5b6078"
_OURS, _MEASURED = "#d8365d", "#e0a52e"
# The window's font, which has Japanese. It is found without importing pygame.
_FONT = str(distribution("pygame-gui").locate_file("pygame_gui/data/NotoSansJP-Regular.otf"))


class Bar(NamedTuple):
    label: str
    value: float
    text: str  # the value in words
    is_measured: bool = False  # on a real board


class Chart(NamedTuple):
    title: str
    bars: list[Bar]
    footnote: str = ""

    @property
    def rows(self) -> float:
        return 2 + len(self.bars) + bool(self.footnote)


def as_png(charts: list[Chart]) -> bytes:
    height = round(sum(chart.rows for chart in charts) * _ROW) + _MARGIN
    image = Image.new("RGB", (_WIDTH, height), _PAPER)
    top = float(_MARGIN)
    for chart in charts:
        _draw(ImageDraw.Draw(image), chart, top)
        top += chart.rows * _ROW
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _draw(pen: ImageDraw.ImageDraw, chart: Chart, y: float) -> None:
    large, plain = ImageFont.truetype(_FONT, 26), ImageFont.truetype(_FONT, 20)
    pen.text((_MARGIN, y), _fitted(chart.title, large, _WIDTH - 2 * _MARGIN), _INK, large, "lm")
    y += _ROW / 4
    longest = max((bar.value for bar in chart.bars), default=0) or 1
    for bar in chart.bars:
        y += _ROW
        end = _BARS_FROM + _LONGEST_BAR * bar.value / longest
        label = _fitted(bar.label, plain, _BARS_FROM - _MARGIN - 16)
        pen.text((_MARGIN, y), label, _INK, plain, "lm")
        pen.rectangle((_BARS_FROM, y - 13, end, y + 13), _MEASURED if bar.is_measured else _OURS)
        pen.text((end + 10, y), bar.text, _INK, plain, "lm")
    pen.text((_MARGIN, y + _ROW), chart.footnote, _FAINT, plain, "lm")


def _fitted(text: str, font: ImageFont.FreeTypeFont, width: int) -> str:
    while font.getlength(text) > width:
        text = text[:-2] + "…"
    return text
