"""What each keyword means, from the table in keywords.toml."""

import re
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from . import Words, language


class Keyword(NamedTuple):
    section: str
    form: str
    en: str
    ja: str
    example: list[str]  # lines to type
    prints: list[str]
    firmware: str | None = None  # the only one that has it
    ja_form: str | None = None  # if it has arguments to name

    @property
    def syntax(self) -> str:
        """The form, with its arguments named in the reader's language."""
        return Words(lambda _: self.ja_form if language() == "ja" and self.ja_form else self.form)

    @property
    def names(self) -> tuple[str, ...]:
        """The words and signs that it describes, without their arguments."""
        return tuple(re.findall(r"[A-Z][A-Z0-9.$]+|[^\w\s(),.\"]+", self.form))

    @property
    def everyday_words(self) -> tuple[str, ...]:
        """The words that a person who does not know it may look for, in any language."""
        table = table_in("everyday.toml")
        return tuple(word for name in self.names for word in table.get(name, "").split())

    @property
    def meaning(self) -> str:
        return Words(lambda _: getattr(self, language()))


@cache
def table_in(name: str) -> dict[str, Any]:
    """Return the contents of a TOML file beside this one."""
    import tomllib  # a first screen does not need it

    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))


@cache
def keywords() -> list[Keyword]:
    table = table_in("keywords.toml")
    return [Keyword(section, **row) for section, rows in table.items() for row in rows]


@cache
def keyword_for(word: str) -> Keyword | None:
    """Find the row whose form has that word, given without any brackets."""
    return next((it for it in keywords() if word in re.findall(r"[A-Z][A-Z0-9.$]+", it.form)), None)
