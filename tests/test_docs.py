"""The examples in the docs are run."""

import inspect
import re
import shutil
import subprocess
import sys

import pytest
from helpers import FAULTS, POST, ROOT, fresh, needs_post
from language_page import PAGE, up_to_date_page
from lessons import typed_in

from ichigo.basic.reader import table_of
from ichigo.board.firmware import FIRMWARES
from ichigo.files.transcript import Transcript
from ichigo.wording.keywords import keyword_for, keywords


def code_in(cell):
    return [text.replace("\\|", "|") for text in re.findall("`([^`]*)`", cell)]


EXAMPLES = [(it.example, it.prints, [it.firmware] if it.firmware else []) for it in keywords()]


def test_the_language_page_has_the_table_that_help_has():
    assert PAGE.read_text("utf-8") == up_to_date_page()


@pytest.mark.parametrize(
    ("typed", "printed", "firmware"), EXAMPLES, ids=[it[0][0] for it in EXAMPLES]
)
def test_an_example_of_the_language(typed, printed, firmware):
    machine = fresh(*firmware)
    machine.type("\n".join(typed) + "\n")
    machine.run(10)
    lines = Transcript().text(machine.read_serial()).splitlines()
    assert [line for line in lines if line != "OK"] == printed


def test_every_keyword_has_an_example():
    typed = " ".join(line for lines, _, _ in EXAMPLES for line in lines)
    words = {word for firmware in FIRMWARES.values() for word in table_of(firmware).spellings}
    assert [word for word in words if word not in typed] == []
    assert [it for it in words if it[0].isalpha() and not keyword_for(it.rstrip("()"))] == []


def test_the_pytest_example(tmp_path):
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    (tmp_path / "test_game.py").write_text(page.split("```python")[1].split("```")[0])
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], capture_output=True, text=True)
    assert "3 passed" in done.stdout


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda it: it.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings
            ]


@needs_post
def test_the_hunt_in_the_posted_life(tmp_path):
    _, code, _, printed, _ = (ROOT / "docs/debugging.md").read_text("utf-8").split("```")[2:]
    shutil.copy(POST, tmp_path)
    done = subprocess.run(
        [sys.executable, "-c", code.removeprefix("python")], capture_output=True, text=True
    )
    assert done.stdout == printed.lstrip()


def test_the_device_of_your_own(capsys):
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    exec(page.split("```python")[-1].split("```")[0], {})
    assert capsys.readouterr().out == "42\n"


@pytest.mark.parametrize("page", ["docs/api.md", "tests/data/released-api.md"])
def test_a_machine_has_every_member_and_argument_that_the_page_gives(page):
    """The second is the released page's list, which every later release must keep."""
    machine, text = fresh(), (ROOT / page).read_text(encoding="utf-8").split("## Snapshots")[0]
    members = [it for row in re.findall(r"^\| (`.*?) \|", text, re.M) for it in code_in(row)]
    assert len(members) > 25
    for member in members:
        name, _, arguments = member.partition("(")
        if name.startswith("."):
            name = 'pins["OUT1"]' + name
        found = eval("machine." + name, {"machine": machine})
        if "=" in arguments:
            given = inspect.signature(eval(f"lambda {arguments[:-1]}: 0")).parameters.values()
            real = inspect.signature(found).parameters.values()
            assert [(it.name, it.default) for it in given] == [
                (it.name, it.default) for it in real
            ][: len(given)]


@pytest.mark.parametrize("is_large", [False, True])
def test_the_commands_that_take_a_game_to_the_board(cli, listing, is_large):
    game = (FAULTS / "blocks.bas").read_text() if is_large else typed_in("making.md")[0]
    listing(game, "stars.bas")
    page = (ROOT / "docs/making.md").read_text("utf-8")
    commands = re.findall(r"(?:^|`)ichigo ((?:check|shrink|timing|share) [^`#\n]*)", page, re.M)
    check, shrink, timing, share = (cli(*it.split()) for it in commands)
    assert [it[0] for it in (check, shrink, timing, share)] == [0] * 4
    assert "show the same" in timing[1]
