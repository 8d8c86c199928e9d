"""What a mistyped line was meant to be."""

import random
import re
from collections import Counter

import pytest
from helpers import FAULTS, ROOT, fresh
from hypothesis import given
from hypothesis import strategies as st
from random_slips import slipped

from ichigo.board.firmware import FIRMWARES
from ichigo.tools.check import setting_of
from ichigo.tools.debug.rewind import finished
from ichigo.tools.mending import Setting, finding_faults

SETTING = Setting(FIRMWARES["1.4.3"], frozenset((10, 20, 50, 100)), ())
TYPOS = [it.split("\t") for it in (FAULTS / "typos.tsv").read_text().splitlines()[1:]]


def faults(text, setting=SETTING):
    return finished(finding_faults(text.encode("latin-1"), setting))


@pytest.mark.parametrize(("typed", "meant"), TYPOS)
def test_check_prints_the_whole_mended_line(cli, listing, typed, meant):
    status, out, _ = cli("check", listing(f"10 END\n20 END\n50 {typed}\n100 END"))
    assert (status, out.splitlines()[3]) == (1, f"did you mean: 50 {meant}")


@pytest.mark.parametrize(
    ("typed", "marked", "why"),
    [
        ('CLS:PRNIT "HI"', "PRNIT", "PRNIT is not a command. Did you mean PRINT?"),
        ("GOTO 2O", "2O", "a letter in place of a digit"),
        ("PRINT HELLO", "HELLO", 'text goes between two " marks'),
        ("WATE 30", "WATE", "WATE is not a command. Did you mean WAIT?"),
        ("BEPP", "BEPP", "BEPP is not a command. Did you mean BEEP?"),
        ("LC 3.4", ".", "write , here, not ."),
    ],
)
def test_the_one_explanation_is_of_the_change(typed, marked, why):
    (it,) = faults(typed)
    assert (typed[it.start : it.end], why in it.message) == (marked, True)


@pytest.mark.parametrize(
    "typed",
    ["SCORE=0", "LEV=5", "HELLO", "WAIT", "LC 1,", "?RND(6+1", "X=2Y", "PRINT A+", "A=B+1)*2"],
)
def test_nothing_is_offered_where_it_would_be_a_guess(typed):
    assert [it.mended for it in faults(typed)] == [None]


@pytest.mark.parametrize(
    "typed",
    [
        "WAVE 1",
        "NOW",
        "FEW",
        "REST",
        "LOD 1",
        "LRUM 1",
        "LRUN 1O",
        "SLEPE",
        "SAVE 1O",
        "LED 1:NEWW",
        "RENUN",
        "PRINT NEW",
        "?NEW",
    ],
)
def test_a_command_that_loses_work_is_never_guessed(typed):
    assert faults(typed)[-1].mended in (None, b'PRINT "NEW"', b'?"NEW"')


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("RUN 10", "GOTO 10"),
        ("PRINT 10\xf72", "PRINT 10/2"),
        ("PRINT 3X4", "PRINT 3*4"),
        ("LED ON:WAIT 9:LED OFF", "LED 1:WAIT 9:LED 0"),
        ("BEEB", "BEEP"),
        ("LET A=2", "A=2"),
        ("BEEP 10.5", "BEEP 10,5"),
        ("IF K=LEFY END", "IF K=LEFT END"),
        ("IFF A=1 GOTO 10", "IF A=1 GOTO 10"),
        ("LED 1;SAVE 1", "LED 1:SAVE 1"),
        ("LRUN PEK(1)", "LRUN PEEK(1)"),
    ],
)
def test_a_habit_from_school_or_another_basic_is_mended(typed, meant):
    assert faults(typed)[-1].mended == meant.encode()


@pytest.mark.parametrize(
    ("typed", "marked", "why"),
    [
        ("?3.14", "3.14", "no decimals"),
        ("PRINT 1.5", "1.5", "no decimals"),
        ("WAIT 0.5", "0.5", "no decimals"),
        ("X=A*1.5+2", "1.5", "no decimals"),
        ("LET A=2.5", "2.5", "no decimals"),
        ("BEEP 0.5", "0.5", "no decimals"),
        ("?AGE+1", "AGE", "only one letter"),
        ("MY_X=1", "MY_X", "only one letter"),
        ("HI SCORE=3", "HI SCORE", "only one letter"),
        ("UP=1", "UP", "only one letter"),
        ("GOTO START", "START", "a label such as"),
        ("X++", "X++", "A=A+1"),
        ("X+=2", "X+=", "A=A+1"),
        ("A(1)=5", "A(1)", "[1]=5"),
        ("X=INT(Y)", "INT", "whole already"),
        ("X=INT Y", "INT", "whole already"),
        ("X=TAN(3)", "TAN", "other BASICs have TAN"),
        ("WEND", "WEND", "IF and GOTO"),
        ("WHILE A<3", "WHILE", "IF and GOTO"),
        ("DIM A(9)", "DIM", "always there"),
        ("DATA 1,2", "DATA", "LET[0]"),
        ("INPUT NAME", "NAME", "only one letter"),
        ('A$="HI"', "A$", "no variables with $"),
    ],
)
def test_what_this_basic_lacks_is_explained_and_not_mended(typed, marked, why):
    (it,) = faults(typed)
    assert (typed[it.start : it.end], why in it.message, it.mended) == (marked, True, None)


@pytest.mark.parametrize(
    "name", ["LIFE", "TOTAL", "STEPS", "PLAYER", "LETTER", "FORM", "GIFT", "NEXTX", "HP", "X1"]
)
@pytest.mark.parametrize(
    "line", ["{}=3", "CLS:{0}={0}-1", "IF A=1 {}=2", "?{}+1", "LC 1,{}", "INPUT {}", "A=RND({})"]
)
def test_a_long_name_is_known_wherever_it_stands(name, line):
    (it,) = faults(typed := line.format(name))
    assert (typed[it.start : it.end], it.mended) == (name, None)
    assert it.message.endswith("a variable's name has only one letter, as in A=1")


@pytest.mark.parametrize("first", ["SCORE=5", "CLS:A=1:LIFE=3:SCORE=5", "INPUT SCORE", "S=5"])
def test_a_name_that_the_program_sets_is_not_printed_as_a_word(cli, listing, first):
    out = cli("check", listing(f"10 {first}\n20 PRINT SCORE"))[1]
    assert ":2:10: Syntax error: a variable's name has only one letter" in out
    assert "did you mean" not in out


@pytest.mark.parametrize("typed", ["PRNTA", "A=INK", "IF HP=0 GOTP 10", "PRINT X1", "LIFE=3+"])
def test_no_mend_cuts_a_word_in_two(typed):
    assert faults(typed)[-1].mended is None


def test_letters_make_no_words_for_a_writer_who_leaves_out_spaces(cli, listing):
    assert "did you mean: 20 PRINTA" in cli("check", listing("10 FORI=0TO9:NEXT\n20 PRNTA"))[1]


@pytest.mark.parametrize(
    ("typed", "why", "meant"),
    [
        ("1O PRINT 1", "1O has the letter O", "10 PRINT 1"),
        ("6O WAIT 5", "6O has the letter O", "60 WAIT 5"),
        ("1o5 ?1", "1o5 has the letter O", "105 ?1"),
        ("2O ?1", "2O has the letter O", ""),  # there is a line 20 already
        ("9OOOO ?1", "9OOOO has the letter O", ""),
        ("10. PRINT 1", "no . comes after a line's number", "10 PRINT 1"),
        ("10+5", "write ?10+5", ""),
        ("7*8=", "write ?7*8", ""),
        ("10 OOUT 1", "Did you mean OUT?", "10 OUT 1"),
    ],
)
def test_a_slip_in_the_lines_number(typed, why, meant):
    number, text = re.match("([0-9]+) ?(.*)", typed).groups()
    setting = SETTING._replace(numbers=frozenset((20, int(number))))
    (it,) = finished(finding_faults(text.encode(), setting, int(number)))
    assert (why in it.message, it.meant(int(number))) == (True, meant)


def test_nine_in_ten_fresh_slips_are_mended_and_few_wrongly():
    rng, lines, results = random.Random(5), [], Counter()
    for path in sorted([*ROOT.glob("programs/*.bas"), *ROOT.glob("tests/speed/*.bas")]):
        (machine := fresh()).load(path)
        setting = setting_of(machine.look.program.lines, machine.look.firmware)
        lines += [(it.text.decode("latin-1"), setting) for it in machine.look.program.lines]
    while results.total() < 400:
        right, setting = rng.choice(lines)
        if (slip := slipped(right, rng)) and (found := faults(slip[1], setting)):
            mended = (found[-1].mended or b"").decode("latin-1").replace(" ", "")
            results[mended and mended == right.replace(" ", "")] += 1
    assert (results[True] >= 360, results[False] < 20) == (True, True)


@given(st.text(" \"'():;,.#$=?0O1ILPRNTAE\xb1", max_size=200))
def test_the_search_is_bounded_and_what_it_offers_can_be_read(text):
    assert len([*finding_faults(text.encode("latin-1"), SETTING)]) <= 300
    for mended in filter(None, (it.mended for it in faults(text))):
        assert not any("Syntax" in it.message for it in faults(mended.decode("latin-1")))
