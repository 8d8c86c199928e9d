"""Each expected listing was worked out from the language's rules."""

import random
import re
from pathlib import Path
from statistics import median

import pytest
import random_programs
from benchmarks.shrinking import shrunk_listings
from helpers import POST, fresh, needs_post

from ichigo.files.listing import Listing
from ichigo.files.reading import Source
from ichigo.files.writing import as_text
from ichigo.tools.debug.rewind import finished
from ichigo.tools.shrinking import rewriting, shrinking


def shrunk(text):
    machine = fresh()
    return finished(shrinking(machine.read(Source("", text)), machine.spare_board()))


def text_of(text):
    return as_text(shrunk(text).listing.image).rstrip()


@pytest.mark.parametrize(
    ("program", "smallest"),
    [
        ("10 ' Title\n20 REM no\n30 PRINT \"A B\":'no", "1 ' Title\n2 ?\"A B"),
        ("10 @ARUN\n20 CLS\n30 LED 1", "1 @ARUN\n2 CLS:LED1"),
        ('10 LOCATE #0A,`11:A=(B*2)+(C+1)*ASC("A")', "1 LC10,3:A=B*2+(C+1)*65"),
        ("10 A=#FFFF:B=#700+8*2:C=BTN(LEFT)", "1 A=-1:B=1808:C=BTN(28)"),
        ("10 IF A=0 THEN B=1 ELSE B=2\n20 END", "1 IF!AB=1ELSEB=2\n2 END"),
        ("10 IF (F) OR G THEN ?1", "1 IF(F)ORG?1"),
        ("10 IF A=#12 THEN LED 1", "1 IFA=18LED1"),
        ("10 IF A THEN 'x\n20 ?1", "1 IFA\n2 ?1"),
        ("10 IF L THEN C=1", "1 IFL:C=1"),  # LC is a keyword
        ("10 A=1\n20 A=A+1:IF A<9 CONT\n30 ?A", "1 A=1\n2 A=A+1:IFA<9CONT\n3 ?A"),
        ("10 GOSUB @S:END\n20 @S\n30 ?1\n40 RETURN", "1 GSB2:END\n2 ?1:RTN"),
        ("10 [0]=1\n20 LET[1],2,3\n30 [3]=4:[5]=6", "1 LET[0],1,2,3,4:[5]=6"),
        ("10 POKE #700,1,2\n20 POKE #702,3", "1 POKE1792,1,2,3"),
        ('10 ?"A\n20 S="B"\n30 ?ASC(S+1)', '1 ?"A":S="B":?ASC(S+1)'),
        ("10 ?1:GOTO 30\n20 ?2\n30 'end", "1 ?1:GOTO3\n2 ?2\n3 '"),
        ("10 GOTO 20 + 10\n20 'x\n30 PRINT 1", "10 GOTO30\n20 '\n30 ?1"),
        ("10 PRINT LINE()\n20 PRINT 2", "10 ?LINE()\n20 ?2"),
        ("10 A = 1\n20 B = 2\n30 PRNIT  A\n40 END", "10 A=1:B=2\n30 PRNIT  A\n40 END"),
        ("10 A = 1\n20 B = 2\n30 GOOT 20", "10 A=1\n20 B=2\n30 GOOT 20"),
    ],
)
def test_the_smallest_form(program, smallest):
    assert text_of(program) == smallest


@pytest.mark.parametrize(
    ("program", "why"),
    [
        ("10 'DATA\n20 PRINT PEEK(#C04)", "#C04"),
        ("10 PRINT FREE()", "FREE()"),
        ("10 LIST 10", "LIST"),
    ],
)
def test_a_program_that_sees_its_own_text_is_left_alone(program, why):
    assert text_of(program) == program
    assert why in shrunk(program).remarks[0]


def test_data_after_the_end_stays_at_its_address():
    image = shrunk("10 PRINT PEEK(#F00)\nPOKE #F00,77").listing.image
    assert (image[3:14], image[0x300]) == (b"?ASC(3840)\0", 77)


def test_no_line_passes_200_characters():
    lines = text_of("".join(f'{n} ?"{"A" * 60}"\n' for n in range(1, 9))).split("\n")
    assert [line.count("?") for line in lines] == [3, 3, 2]


def test_a_hidden_dependence_makes_the_check_fall_back():
    result = shrunk("10 A=1536\n20 PRINT PEEK(A*2)")
    assert result.listing.image[0] == 10
    assert any("taken back" in it for it in result.remarks)


@pytest.mark.parametrize(
    "effect",
    [
        "?7",
        "POKE 2304,7",
        "BEEP 7",
        'PLAY "N7"',
        "OUT 7",
        "PWM 2,7",
        "IF BTN(30) ?7",
        "?INKEY()=7+21",
    ],
)
def test_the_check_catches_a_rewrite_that_is_wrong(monkeypatch, effect):
    monkeypatch.setattr(rewriting, "in_decimal", lambda text, _: text.replace(b"7", b"8"))
    monkeypatch.setattr("ichigo.tools.shrinking._STATEMENTS_CHECKED", 2000)
    result = shrunk(f"10 FOR I=1 TO 99\n20 {effect}\n30 NEXT")
    assert "8" not in as_text(result.listing.image).replace("28", "")
    assert any("taken back" in it for it in result.remarks)


def test_a_quicker_version_meets_the_same_keys_and_ticks():
    result = shrunk("10 FOR I=1 TO 300\n20 PRINT (TICK(1)),INKEY(),BTN(-1),RND(9),ANA(2)\n30 NEXT")
    assert not any("taken back" in it for it in result.remarks)
    assert b"?TICK(1)," in result.listing.image


def test_lines_that_never_ran_are_named():
    assert shrunk("10 END\n20 PRINT 1\n30 PRINT 2").remarks[-1].endswith(": 20, 30")


def ending_of(image):
    machine = fresh()
    machine.install(Listing(image))
    machine.type("RUN\n")
    machine.run(5)
    failure = machine.look.failure
    printed = machine.read_serial()
    if failure:
        printed = printed.partition(failure.message.encode())[0]
    return machine.waiting_for and (printed, failure and failure.message, machine.peek(0x800, 256))


def test_generated_programs_end_with_the_same_output_and_variables(monkeypatch):
    """The product's own check is turned off, so that it cannot hide a wrong rewrite."""
    monkeypatch.setattr("ichigo.tools.shrinking._STATEMENTS_CHECKED", 0)
    compared = 0
    for seed in range(80):
        text = random_programs.program(random.Random(seed)) + "110 Z=Z+1:IF Z<4 GOTO 20\n120 END"
        text = re.sub(r"TICK\(1?\)|SOUND\(\)", "7", text)  # a quicker version sees other times
        if seed % 4:  # with no computed jump, lines may be joined
            text = text.replace("+RND(2)*10", "").replace("-RND(3)*10", "")
        if expected := ending_of(fresh().read(Source("", text)).image):
            assert ending_of(shrunk(text).listing.image) == expected, text
            compared += 1
    assert compared > 25


@needs_post
def test_the_post_fits_in_640_bytes_with_the_same_generations_and_no_slower(cli):
    assert cli("shrink", POST, "small.bas")[0] == 0
    assert len(fresh().read(Source("", Path("small.bas").read_text())).image.rstrip(b"\0")) <= 640
    report = cli("timing", POST, "small.bas")[1]
    assert "show the same" in report
    assert "small.bas is quicker" in report


@needs_post
def test_public_listings_save_a_fifth_and_none_runs_differently():
    results = [it for _, _, it, _ in shrunk_listings(POST.parents[1] / "listings")]
    assert median(1 - it.listing.size / it.before for it in results if it.before >= 500) >= 0.2
    assert not [text for it in results for text in it.remarks if "taken back" in text]
