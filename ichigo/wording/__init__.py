"""The words that a person reads, in English or from a gettext catalogue beside this file."""

import gettext
import io
from functools import cache
from importlib.resources import files

LANGUAGES = ("en", "ja")

_language = "en"


def tr(english: str, /, **values: object) -> str:
    """The text in the chosen language, with each {name} filled in."""
    return _catalogue(_language).gettext(english).format(**values)


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    import polib

    source = files(__package__).joinpath(f"{code}.po").read_text(encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(source).to_binary()))
