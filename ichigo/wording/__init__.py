"""The words that a person reads, in English or from a gettext catalogue beside this file."""

import gettext
import io
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from polib import POFile

LANGUAGES = ("en", "ja")

_language = "en"


class Words(str):
    """Words that can be said again in another language. Adding to them keeps that."""

    say: Callable[[bool], str]  # given whether the reader has a command line

    def __new__(cls, say: Callable[[bool], str]) -> "Words":
        text = super().__new__(cls, say(True))
        text.say = say
        return text

    def __str__(self) -> str:
        return self  # so it survives being an exception's message

    def __add__(self, other: str) -> "Words":
        return Words(lambda options: said(self, options) + said(other, options))

    def __radd__(self, other: str) -> "Words":
        return Words(lambda options: other + said(self, options))

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (self[:],)


def tr(english: str, /, **values: object) -> str:
    """Return the text in the chosen language, with each {name} filled in."""

    def say(options: bool) -> str:
        filled = {name: _value(it, options) for name, it in values.items()}
        return _catalogue(_language).gettext(english).format(**filled)

    return Words(say)


def option_advice(text: str) -> str:
    """Mark words that name a command-line option. A view with buttons leaves them out."""
    return Words(lambda options: said(text) if options else "")


def said(text: str, with_options: bool = True) -> str:
    """Return the text as a plain string, in the language that is chosen now."""
    return text.say(with_options)[:] if isinstance(text, Words) else text


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code


def translations(code: str) -> dict[str, str]:
    """Return a whole catalogue, from which the web page takes its own words."""
    return {it.msgid: it.msgstr for it in _entries(code)} if code != "en" else {}


def _value(value: object, with_options: bool) -> object:
    return said(str(value), with_options) if isinstance(value, Words | Exception) else value


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(_entries(code).to_binary()))


def _entries(code: str) -> "POFile":
    from importlib.resources import files  # English starts sooner without these

    import polib

    return polib.pofile(files(__package__).joinpath(f"{code}.po").read_text(encoding="utf-8"))
