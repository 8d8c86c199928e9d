"""Run this to write the tables of docs/language.md from the table of keywords."""

import re
from itertools import groupby

from helpers import ROOT

from ichigo.wording.keywords import keywords

PAGE = ROOT / "docs/language.md"
HEADING = "| syntax | meaning | example | prints |\n| --- | --- | --- | --- |\n"


def row_of(keyword):
    def code(lines):
        return "<br>".join(f"`{line}`".replace("|", "\\|") for line in lines)

    cells = code([keyword.form]), keyword.en, code(keyword.example), code(keyword.prints)
    return f"| {' | '.join(cells)} |\n"


def up_to_date_page():
    sections = groupby(keywords(), lambda it: it.section)
    tables = (HEADING + "".join(map(row_of, rows)) for _, rows in sections)
    return re.sub(r"\| syntax .*\n(\|.*\n)+", lambda _: next(tables), PAGE.read_text("utf-8"))


if __name__ == "__main__":
    PAGE.write_text(up_to_date_page(), "utf-8")
