"""The glyphs, drawn as text art in font.txt."""

from functools import cache
from pkgutil import get_data

FONT_SIZE = 2048
_DOTS = str.maketrans(".@", "01")


@cache
def built_in_font() -> bytes:
    """Eight bytes a glyph, top row first, high bit leftmost."""
    art = (get_data(__name__, "font.txt") or b"").decode()
    rows = [line.translate(_DOTS).split() for line in art.splitlines() if line[:1] in (".", "@")]
    bands = (rows[top : top + 8] for top in range(0, len(rows), 8))
    return bytes(
        int(row, 2) for band in bands for glyph in zip(*band, strict=True) for row in glyph
    )
