"""The words that a person reads, in English or from a gettext catalogue beside this file."""

import gettext
import io
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from polib import POFile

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


def translations(code: str) -> dict[str, str]:
    """For the web page's own words."""
    return {it.msgid: it.msgstr for it in _entries(code)} if code != "en" else {}


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(_entries(code).to_binary()))


def _entries(code: str) -> "POFile":
    import polib

    return polib.pofile(files(__package__).joinpath(f"{code}.po").read_text(encoding="utf-8"))
