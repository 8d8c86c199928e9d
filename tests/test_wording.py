"""Every text that is marked for translation has one, and it can be filled in."""

import ast
import errno
import os
import re
from string import Formatter

import polib
import pytest
from helpers import ROOT

from ichigo.host.environment import system_language
from ichigo.wording import said, tr
from ichigo.wording.system_errors import reason_for

PAGE = ROOT / "ichigo/views/web/static"


def marked_texts():
    for path in sorted((ROOT / "ichigo").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr":
                yield node.args[0].value
    for path in PAGE.glob("*.js"):
        yield from re.findall(r'\btr\(\s*"([^"]+)"', path.read_text(encoding="utf-8"))
    body = (PAGE / "index.html").read_text(encoding="utf-8").partition("<body>")[2]
    body = re.sub(r'<!--.*?-->|<(\w+) [^>]*translate="no".*?</\1>', "", body)
    texts = re.findall(r'(?:title|aria-label)="([^"]+)"|>([^<>]*[a-z][^<>]*)<', body)
    yield from map("".join, texts)


def blanks(text):
    return {(name, form, how) for _, name, form, how in Formatter().parse(text) if name}


def test_the_japanese_catalogue_has_every_text_and_no_other():
    catalogue = {it.msgid: it.msgstr for it in polib.pofile(ROOT / "ichigo/wording/ja.po")}
    assert {text for text, japanese in catalogue.items() if japanese} == set(marked_texts())
    assert [it for it, japanese in catalogue.items() if blanks(it) != blanks(japanese)] == []


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:ja:en"}, "ja"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
    ],
)
def test_the_systems_language(monkeypatch, variables, language):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == language


def test_commands_stay_english_unless_asked(cli, listing, monkeypatch):
    monkeypatch.setenv("LANG", "ja_JP.UTF-8")
    path = listing("10 NEXT I")
    assert "Syntax error: NEXT に変数はつけません" in cli("check", path, "--lang", "ja")[1]
    assert "Syntax error: NEXT takes no variable" in cli("check", path)[1]


def test_a_missing_file_is_reported_in_one_language(cli, tmp_path):
    path = tmp_path / "none.bas"
    assert "ファイルやフォルダーが見つかりません" in cli("check", path, "--lang", "ja")[2]
    assert os.strerror(errno.ENOENT) in cli("check", path)[2]


@pytest.mark.parametrize("name", ["ENOENT", "EACCES", "EISDIR", "ENOSPC", "EROFS"])
def test_a_common_system_error_follows_the_language(monkeypatch, name):
    number = getattr(errno, name)
    reason = reason_for(OSError(number, os.strerror(number)))
    assert said(reason) == os.strerror(number)
    monkeypatch.setattr("ichigo.wording._language", "ja")
    assert not re.search("[A-Za-z]", said(reason))


def test_a_rare_error_and_one_of_ours_keep_their_words(monkeypatch):
    monkeypatch.setattr("ichigo.wording._language", "ja")
    assert reason_for(OSError(errno.EIO, "Input/output error")) == "Input/output error"
    assert reason_for(OSError(errno.ENOSPC, tr("it is blocked"))) == tr("it is blocked")
