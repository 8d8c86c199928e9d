"""Turns what the panels give into JSON for the page's scripts."""

from collections.abc import Mapping
from typing import Any

from ...host.browser.port import encoded
from ...machine import Bitmap
from ...session.dialogs.question import Question
from ...session.media.picture import Picture
from ...session.panels.colouring import Tip


def plain(value: Any) -> Any:
    """A NamedTuple becomes an object, bytes become Base64, and a picture becomes its dots."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, bytes):
        return encoded(value)
    if isinstance(value, Picture):
        return plain(value.bitmap())
    if isinstance(value, Question):
        return plain(_asked(value))
    if isinstance(value, Tip):
        return {"start": value.start, "end": value.end, "text": value.text}
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, Mapping):
        return {name: plain(it) for name, it in value.items()}
    return [*map(plain, value)]


def _asked(question: Question) -> dict[str, object]:
    dots, side = b"".join(map(bytes, question.code)), len(question.code)
    return vars(question) | {
        "closing": question.closing,
        "buttons": [{"label": it.label, "destroys": it.destroys} for it in question.buttons],
        "items": [{"label": it.label, "detail": it.detail} for it in question.items],
        "code": Bitmap((side, side), dots, ((255, 255, 255), (0, 0, 0))) if dots else None,
    }
