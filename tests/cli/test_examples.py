import re

import pytest
from helpers import ROOT, answer, started

NAMES = sorted(path.stem for path in (ROOT / "programs").glob("*.bas"))


def example(name):
    return started((ROOT / "programs" / f"{name}.bas").read_text())


def test_all_are_listed(cli):
    assert [line.split()[0] for line in cli("examples")[1].splitlines()] == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_each_is_clean_and_runs_by_name(cli, name):
    assert cli("check", name)[0] == 0
    assert cli("run", name, "--headless", "--seconds", 20)[0] == 0


@pytest.mark.parametrize(("held", "flips"), [(False, 4), (True, 20)])
def test_blink(held, flips):
    machine, seen = example("blink"), [False]
    machine.pins.button = held
    for _ in range(120):
        machine.advance(1 / 60)
        seen += [machine.pins.led] * (machine.pins.led != seen[-1])
    assert len(seen) - 1 == flips


def test_dodge_steers_and_ends_with_a_score():
    machine = example("dodge")
    machine.run(0.2)
    machine.press("LEFT")
    machine.run(1.3)
    assert machine.variables["X"] < 3
    assert answer(machine, "").endswith(f"SCORE {machine.variables['S']}\nOK\n")


def test_tune_lasts_its_24_beats():
    machine = example("tune")
    machine.run(600)
    assert machine.seconds == pytest.approx(24 * 60 / 160, abs=0.35)


def test_pcg_rolls_one_glyph_over_the_whole_screen():
    machine, glyphs = example("pcg"), set()
    for _ in range(40):
        machine.advance(1 / 15)
        glyphs.add(machine.peek(0x700, 8))
    assert machine.peek(0x900, 768) == b"\xe0" * 768
    assert {bytes.fromhex("1824428181422418" * 2)[n : n + 8] for n in range(8)} <= glyphs


def test_draw_puts_a_hollow_sun_over_the_horizon():
    machine = example("draw")
    machine.run()
    rim, middle, ray, horizon = (40, 20), (32, 20), (48, 20), (5, 40)
    asked = ",".join(f"POINT{place}" for place in (rim, middle, ray, horizon))
    machine.load_text(f"1 LET[0],{asked}")
    machine.enter(b"RUN")
    machine.run()
    assert [machine.variables[n] for n in range(4)] == [1, 0, 1, 1]


def test_usr_fills_the_screen_far_faster_than_basic():
    machine = example("usr")
    machine.run(2.5)
    assert machine.peek(0x900, 768) == b"\x02" * 768
    assert machine.variables["B"] > 100 * machine.variables["M"] > 0


def test_their_titles_are_in_the_readers_language(cli):
    assert not any(line.isascii() for line in cli("examples", "--lang", "ja")[1].splitlines())


@pytest.mark.parametrize("name", ["blink", "dodge", "draw", "pcg", "tune", "usr", "thermometer"])
def test_in_japanese_an_examples_comments_and_texts_are_kana(cli, name):
    status, text, notes = cli("convert", name, "-", "--lang", "ja")
    free_text = " ".join(re.findall(r"'.*|(?:PRINT |\?|;)\"[^\"]*", text))
    words = set(re.findall("[A-Za-z]{3,}", free_text)) - {"PRINT", "LED", "UFO", "BASIC"}
    assert (status, notes, words) == (0, "", set())
