"""The BASIC programs against a Life written in Python."""

import re
from collections import Counter

import pytest
from helpers import POST, ROOT, fresh, needs_post, some_of

from ichigo.files.patterns import built_in_patterns, parse_pattern
from ichigo.files.reading import decode

BUILT_IN = built_in_patterns()
GALAXY = "OOOOOO.OO OOOOOO.OO .......OO OO.....OO OO.....OO OO.....OO OO....... OO.OOOOOO OO.OOOOOO"
LISTINGS = [
    ROOT / "programs/life.bas",
    ROOT / "programs/life-fast.bas",
    pytest.param(POST, marks=needs_post),
]
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def evolved(cells, generations=1):
    for _ in range(generations):
        around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        counts = Counter(((x + dx) % 32, (y + dy) % 24) for x, y in cells for dx, dy in around)
        cells = {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}
    return cells


def cells_in(rows, alive="█", left=0, top=0):
    return {
        (x, y) for y, row in enumerate(rows, top) for x, it in enumerate(row, left) if it == alive
    }


@pytest.fixture
def generation(cli):
    def run(number, *words):
        status, out, _ = cli("life", *words, "--headless", "--generations", number)
        assert status == 0
        return cells_in(out.split("\n"))

    return run


@pytest.mark.parametrize("path", LISTINGS)
def test_the_unmodified_listing_turns_the_galaxy_in_eight_generations(path):
    machine = fresh()
    machine.load(path)
    machine.type("RUN\n")
    expected = [evolved(cells_in(GALAXY.split(), "O", 11, 8), n) for n in range(9)]
    assert expected[8] == expected[0] != expected[4]
    while expected and machine.seconds < 300:
        machine.run(0.5)
        if cells_in(machine.screen_text().split("\n")) == expected[0]:
            expected.pop(0)
    assert not expected


@pytest.mark.parametrize("name", some_of(BUILT_IN))
@pytest.mark.parametrize("program", ["life", "life-fast"])
def test_each_built_in_pattern(generation, name, program):
    start = generation(0, name, "--listing", program)
    left, top = min(x for x, _ in start), min(y for _, y in start)
    pattern = BUILT_IN[name]
    assert {(x - left, y - top) for x, y in start} == pattern.cells
    assert abs(2 * left + pattern.width - 32) <= 1
    assert abs(2 * top + pattern.height - 24) <= 1
    assert generation(7, name, "--listing", program) == evolved(start, 7)


@pytest.mark.parametrize(
    ("name", "period"),
    [
        ("galaxy", 8),
        ("figure-eight", 8),
        ("pulsar", 3),
        ("pentadecathlon", 15),
        ("queen-bee-shuttle", 30),
    ],
)
def test_the_oscillators_are_what_they_are_called(name, period):
    start = evolved(BUILT_IN[name].centred(), period)  # past any lead-in
    assert [n for n in range(1, period + 1) if evolved(start, n) == start] == [period]


@pytest.mark.parametrize("path", LISTINGS)
def test_a_glider_crosses_both_edges(generation, path):
    start = generation(0, "glider", "--listing", path)
    for number in (46, 62, 80):
        assert generation(number, "glider", "--listing", path) == evolved(start, number)


@pytest.mark.parametrize(
    "content",
    [
        "#N Glider\nx = 3, y = 3, rule = B3/S23\nbob$2b\no$3o!\ntrailing words",
        "x=90,y=90,rule=23/3\r\n40$50bo$51bo$49b3o!",
        "bo$2bo$3o!",
        "#Life 1.05\n#D Glider\n#R 23/3\n#P 4 1\n***\n#P 5 -1\n*\n.*\n",
        "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
        "!Name: Glider!\n!\n.O\n..O\nOOO\n",
        "･････\n･･O･･\n･･･O･\n･OOO･\n".encode("shift_jis"),
        "･････\n･･O･･\n･･･O･\n･OOO･\n".encode("utf-16"),
    ],
)
def test_pattern_files(content):
    assert parse_pattern(decode(content) if isinstance(content, bytes) else content).cells == GLIDER


def test_an_empty_row_in_a_cells_file_counts():
    assert parse_pattern("O\n\nO").cells == {(0, 0), (0, 2)}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("O" + "." * 34 + "O", "36x1"),
        ("x = 1000000000, y = 1\n1000000000o!", "1000000000x1"),
        ("x = 1, y = 1\no999999999$o!", "1x1000000000"),
        ("x = 3, y = 1, rule = B36/S23\n3o!", "B36/S23"),
        ("#Life 1.05\n#R 23/36\n***", "23/36"),
        ("#Life 1.05\n#P 0 0\n*\n#P 40 0\n*", "41x1"),
        ("#Life 1.05\n#P here\n*", "row 2 of the file"),
        ("...", "no live cells"),
        ("O.O\nhello", "row 2 of the file"),
    ],
)
def test_refusals(cli, listing, content, cause):
    status, _, err = cli("life", listing(content), "--headless")
    assert (status, err.count("\n")) == (2, 1)
    assert cause in err


def test_list_shows_14_patterns_with_their_sizes(cli):
    sizes = dict(line.split() for line in cli("life", "--list")[1].splitlines())
    assert (len(sizes), sizes["galaxy"], sizes["pulsar"]) == (14, "9x9", "13x13")


def test_export_changes_only_hex_digits(cli, tmp_path):
    assert cli("life", "pulsar", "--export", "out.bas")[0] == 0
    exported, original = (
        it.read_text() for it in (tmp_path / "out.bas", ROOT / "programs/life.bas")
    )
    assert exported != original
    assert re.sub("#[0-9A-F]{4}", "", exported) == re.sub("#[0-9A-F]{4}", "", original)


def test_a_listing_without_the_array_is_refused(cli):
    status, _, err = cli("life", "--listing", "blink", "--headless")
    assert status == 2
    assert "LET[0]" in err


def test_a_listing_that_never_shows_the_pattern_is_refused(cli, listing):
    path = listing(f"10 LET[0]{',#0000' * 24}\n20 LET[24]{',#0000' * 24}\n30 GOTO 30")
    status, _, notes = cli("life", "--listing", path, "--headless", "--generations", 1)
    assert (status, "never shows the pattern" in notes) == (1, True)
