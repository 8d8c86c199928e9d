"""The comparison of two versions. Each pair was written to differ in one way, or in none."""

import pytest
from helpers import fresh

from ichigo.files.reading import Source
from ichigo.tools.comparing import Effect
from ichigo.tools.comparing.trial import Version, comparing
from ichigo.tools.debug.rewind import finished


def verdict_on(*texts, stations=(), starts=(), budget=4000, **options):
    """The stations and the starts are lines' numbers."""
    machine, versions = fresh(), []
    for text in texts:
        machine.load_text(text)
        at = {line.number: line.start for line in machine.look.program.lines}
        places = ([at[it] for it in numbers] for numbers in (stations, starts))
        versions.append(Version(machine.read(Source("", text)), *places))
    return finished(comparing(*versions, machine.spare_board(), budget=budget, **options))


@pytest.mark.parametrize(
    ("source", "copy", "effect"),
    [
        ("POKE #900,1", "POKE #900,2", Effect.SCREEN),
        ("VIDEO 1", "VIDEO 2", Effect.SCREEN),
        ("POKE #700,1", "POKE #700,2", Effect.GLYPHS),
        ("UART 9:?1", "UART 9:?2", Effect.PRINT),
        ("BEEP 10", "BEEP 11", Effect.SOUND),
        ("TEMPO 100", "TEMPO 101", Effect.SOUND),
        ("LED 1", "LED 0", Effect.PINS),
        ("A=I2CW(9,1)", "A=I2CW(9,2)", Effect.PINS),
        ("[5]=1", "[5]=2", Effect.VARIABLES),
        ("A=1/0", "A=[200]", Effect.PATH),
        ("LRUN 1", "END", Effect.PATH),
        ("END", "CONT", Effect.PATH),  # the copy never gets to its end
        ("FOR I=0 TO 99:A=A+BTN(UP):NEXT", "FOR I=0 TO 99:A=A+BTN(DOWN):NEXT", Effect.VARIABLES),
        ('A="X":?STR$(A)', '   A="X":?STR$(A)', None),
        ("?TICK(1),RND(99),INKEY()", "FOR A=0 TO 0:NEXT:?TICK(1),RND(99),INKEY()", None),
    ],
)
def test_it_names_what_differs_and_the_sources_line(source, copy, effect):
    verdict = verdict_on(f"10 CLS\n20 {source}", f"1 CLS\n2 {copy}")
    assert (verdict.difference, verdict.line) == (effect, 20 if effect else 0)


def test_a_station_shows_a_difference_that_is_gone_by_the_end():
    texts = "10 A=1\n20 A=0", "10 A=2\n20 A=0"
    found = [verdict_on(*texts, stations=it).difference for it in ([], [20])]
    assert found == [None, Effect.VARIABLES]


def test_a_start_in_the_middle_shows_what_no_run_gets_to():
    texts = "10 END\n20 ?1", "10 END\n20 ?2"
    assert [verdict_on(*texts, starts=it).difference for it in ([], [20])] == [None, Effect.SCREEN]


def test_a_start_in_the_middle_stops_short_of_the_text_itself():
    texts = "10 END\n20 ?PEEK(#C03)", "10 end\n20 ?PEEK(#C03)"
    assert verdict_on(*texts, starts=[20]).difference is None


def test_the_keys_steer_the_first_run():
    texts = (f"10 INPUT A:IF A=1234 ?{it}" for it in (1, 2))
    assert verdict_on(*texts, keys=b"1234\n").difference is Effect.SCREEN


def test_the_budget_alone_decides_how_far_it_goes():
    texts = [f"10 A=A+1:LED A=900&&{it}:CONT" for it in (0, 1)]  # 2,700 statements
    found = [verdict_on(*texts, budget=it).difference for it in (2500, 3000)]
    assert found == [None, Effect.PINS]


def test_an_error_in_both_is_no_difference():
    verdict = verdict_on("10 ?1/0", "1 ?1/0")
    assert (verdict.difference, verdict.error) == (None, "Divide by 0 in 10")
