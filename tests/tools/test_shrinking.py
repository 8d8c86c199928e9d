"""Each expected listing was worked out from the language's rules."""

import random
import re
from pathlib import Path
from statistics import median

import pytest
import random_programs
from benchmarks.shrinking import shrunk_listings
from helpers import FAULTS, POST, answer, examples, fresh, needs_post, rows

from ichigo.files.listing import Listing
from ichigo.files.reading import Source
from ichigo.files.writing import as_text
from ichigo.tools.debug.rewind import finished
from ichigo.tools.shrinking import arranging, shrinking


def shrunk(text, checks=True):
    machine = fresh(large=True)
    return finished(shrinking(machine.read(Source("", text)), machine.spare_board(), checks))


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
        ("10 GOTO 20 + 10\n20 'x\n30 PRINT 1", "1 GOTO2\n2 ?1"),
        ("10 GOTO 20 + A\n20 'x\n30 PRINT 1", "10 GOTO20+A\n20 '\n30 ?1"),
        ("10 A=A+1:IF A&#3 GOTO 10", "1 A=A+1:IFA&3CONT"),
        ('10 IF INKEY()<>#20 GOTO 10\n20 PRINT "GO"', '1 IFINKEY()<>32CONT\n2 ?"GO'),
        ("10 IF A THEN BEEP:ELSE PRINT 1", "1 IFABEEP:ELSE?1"),  # 1.2.3 needs that colon
        ("10 PRINT PEEK(520+I)", "1 ?PEEK(520+I)"),  # and its ASC may not read the font
        ("10 A=0\n20 IF A=0 STOP\n30 ?A", "1 A=0\n2 IF!ASTOP\n3 ?A"),  # CONT restarts line 2
        ("5 CLS\n10 PRINT @A\n20 @A:PRINT 2", "5 CLS\n10 ?@A\n20 @A:?2"),
        ("10 @ARUN:CLS\n20 LED 1", "1 @ARUN:CLS:LED1"),
        ('10 S="A"\n20 \'B C\n30 PRINT PEEK(S + 8)', '10 S="A"\n20 \'B C\n30 ?PEEK(S+8)'),
        ('10 PLAY "C":\'the tune', '1 PLAY"C'),
        ("10 PRINT LINE()\n20 PRINT 2", "10 ?LINE()\n20 ?2"),
        ("10 A = 1\n20 B = 2\n30 PRNIT  A\n40 END", "10 A=1:B=2\n30 PRNIT  A\n40 END"),
        ("10 ?ABS(ABS(ABS(ABS(B=0))))", "1 ?ABS(ABS(ABS(ABS(B=0))))"),  # !B would nest deeper
        ("10 ?ABS(ABS(#FFFF)),ABS(B=0)", "1 ?ABS(ABS(65535)),ABS(!B)"),
        ("10 S=1\n20 WAIT 9\n30 S=S+1\n40 INPUT A", "1 S=1:WAIT9:S=S+1\n2 INPUTA"),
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
        ("10 A=1536\n20 PRINT PEEK(A*2)", "#C00"),
        ("10 INPUT I\n20 PRINT PEEK(#BFF+I)", "#C00"),
        (
            "10 POKE #700,5,12\n20 PRINT PEEK(PEEK(#700)+PEEK(#701)<<8)",
            "line 20 works out an address",
        ),
        ("10 GOTO 30\n20 PRINT PEEK(A):END\n30 A=#C04:GOTO 20", "#C04"),
    ],
)
def test_a_program_that_sees_its_own_text_is_left_alone(program, why):
    assert text_of(program) == program
    assert why in shrunk(program).kept[0]


def test_a_label_that_is_used_as_a_value_keeps_the_lines_numbers():
    result = shrunk("10 A=@A\n20 END\n30 B=1\n40 C=1\n50 END\n60 @A:END")
    assert "line 10 takes a label's number" in result.kept[0]
    assert as_text(result.listing.image).count("\n") == 6


def test_data_after_the_end_stays_at_its_address():
    image = shrunk("10 PRINT PEEK(#F00)\nPOKE #F00,77").listing.image
    assert (image[3:15], image[0x300]) == (b"?PEEK(3840)\0", 77)


def test_no_line_passes_200_characters():
    lines = text_of("".join(f'{n} ?"{"A" * 60}"\n' for n in range(1, 9))).split("\n")
    assert [line.count("?") for line in lines] == [3, 3, 2]


@pytest.mark.parametrize("case", rows("data/faults/shrinking.jsonl"), ids=lambda it: it["name"])
@pytest.mark.parametrize("checks", [True, False])
def test_the_copy_prints_what_the_firmware_prints_for_the_source(case, checks):
    machine = fresh()
    machine.install(shrunk(case["program"], checks).listing)
    assert answer(machine, "Z=12345:RUN\n") == case["serial"]


@pytest.mark.parametrize(
    "program",
    [
        "10 S=3100\n20 POKE #900,S",
        "10 FOR I=0 TO 767:A=#900+I:Y=I<32\n20 C=PEEK(A-32+768*Y):NEXT",
        "10 LET[0],#0C30,#0C08\n20 POKE #900,[0]>>8",
        "10 X=32:Y=24:X=1:Y=2:GOSUB 30:X=32:Y=24\n20 END\n30 POKE #900+Y*32+X,1:RETURN",
        "10 POKE #BE0+RND(32),1",
        "10 N = 2:M = 3000\n20 A = I2CW(79,#880,N)",  # with N=3000 it would send all of the text
        "10 Y = 0\n20 A = PEEK(#900 + Y * 770)",  # only a start at 20 with Y=1 would read the text
    ],
)
def test_work_on_the_screen_is_no_reason_to_leave_a_program(program):
    assert shrunk(program).kept == []


@pytest.mark.parametrize(
    ("program", "kept"),
    [
        ('10 A="LOSE" : B="WIN!"\n20 INPUT K\n30 PRINT STR$(A + (K = 1234) * 11, 4)', [10]),
        ('10 A = "CAT"\n20 B = "DOG"\n30 INPUT K\n40 PRINT STR$(A + (K = 999) * 14)', [10, 20]),
        ('10 A = "CAT"\n20 FOR I = 0 TO 3:PRINT PEEK(A + I):NEXT', []),
        ('10 LET[0], "CAT", "HORSE"\n20 PRINT STR$([RND(2)] + 1)', []),
    ],
)
def test_text_that_is_reached_from_a_strings_address_stays(program, kept):
    assert [int(it.split()[1]) for it in shrunk(program, checks=False).kept] == kept


def test_a_dependence_that_only_a_run_shows_leaves_the_source():
    result = shrunk("10 FOR A=0 TO 768 STEP 768\n20 PRINT PEEK(#900+A):NEXT")
    assert result.listing.image[0] == 10
    assert "differed in what is on the screen, at line 20" in result.kept[0]


@pytest.mark.parametrize(
    "line",
    [
        "?7",
        "POKE 2304,7",
        "POKE 1792,7",
        "A=7",
        "BEEP 7",
        'PLAY "N7"',
        "TEMPO 7",
        "OUT 7",
        "PWM 2,7",
        "IF BTN(30) ?7",
        "IF INKEY()=28 ?7",
        "IF Z=12345 THEN A=7",  # no run from the top gets to these
        "IF I>0 THEN A=1 ELSE A=7",
    ],
)
def test_the_check_catches_an_edit_that_is_wrong(monkeypatch, line):
    def spoiling(draft):
        draft.lines = {n // 10: text.replace(b"7", b"8") for n, text in draft.lines.items()}
        yield

    monkeypatch.setattr(arranging, "renumbering", spoiling)
    result = shrunk(f"10 FOR I=1 TO 99\n20 {line}\n30 NEXT")
    assert line in as_text(result.listing.image)
    assert "the two versions differed" in result.kept[0]


def test_a_quicker_version_meets_the_same_keys_and_ticks():
    result = shrunk("10 FOR I=1 TO 300\n20 PRINT (TICK(1)),INKEY(),BTN(-1),RND(9),ANA(2)\n30 NEXT")
    assert b"?TICK(1)," in result.listing.image


def test_statements_that_never_ran_are_named():
    assert shrunk("10 PRINT 1:END:PRINT 2\n20 PRINT 3").check[-1].endswith("(1): 10 PRINT 2")


def test_an_error_in_both_versions_is_reported():
    report = "\n".join(shrunk("10 GOSUB @NOWHERE\n20 PRINT 1").report())
    assert "both versions stop with this error: Line error in 10" in report
    assert "computed" not in report


def test_a_large_source_is_itself_checked_and_its_lines_share_the_copys_bytes():
    result = shrunk((FAULTS / "blocks.bas").read_text())
    assert (result.before, result.fits, result.kept) == (1964, True, [])
    assert "too large to run" not in "".join(result.check)
    assert sum(result.costs.values()) == result.listing.size
    assert (result.costs[10], 300 in result.costs) == (4 + 30, False)  # the title, and a comment


def test_machine_code_that_is_slow_or_never_returns_is_answered():
    assert shrunk((FAULTS / "usr-slow.bas").read_text()).listing.size < 84
    assert shrunk("10 POKE #700,254,231\n20 A = USR(#700,0)").listing.size < 40


def ending_of(image, start):
    machine = fresh()
    machine.install(Listing(image))
    machine.type(f"{start}:RUN\n")
    machine.run(5)
    failure = machine.look.failure
    printed = machine.read_serial()
    if failure:
        printed = printed.partition(failure.message.encode())[0]
    return machine.waiting_for and (printed, failure and failure.message, machine.peek(0x800, 256))


def assert_shrunk_alike(texts, starts):
    """The product's own check is left out, so that it cannot hide a wrong edit."""
    compared = 0
    for text in texts:
        source, copy = fresh().read(Source("", text)).image, shrunk(text, checks=False)
        for start in starts:
            if expected := ending_of(source, start):
                assert ending_of(copy.listing.image, start) == expected, text
                compared += 1
    assert compared > len(texts) / 4


def test_generated_programs_end_with_the_same_output_and_variables():
    texts = []
    for seed in range(examples(80)):
        text = random_programs.program(random.Random(seed)) + "110 Z=Z+1:IF Z<4 GOTO 20\n120 END"
        text = re.sub(r"TICK\(1?\)|SOUND\(\)", "7", text)  # a quicker version sees other times
        if seed % 4:  # with no computed jump, lines may be joined
            text = text.replace("+RND(2)*10", "").replace("-RND(3)*10", "")
        texts.append(text)
    assert_shrunk_alike(texts, ["Z=0"])


def test_generated_jumps_labels_and_hex_numbers_keep_their_meaning():
    texts = [random_programs.tangled_program(random.Random(it)) for it in range(examples(400))]
    assert_shrunk_alike(texts, ["Z=0", "Z=12345", "Z=12345:A=3"])


@needs_post
def test_the_post_fits_in_560_bytes_with_the_same_generations_and_no_slower(cli):
    assert cli("shrink", POST, "small.bas")[0] == 0
    assert len(fresh().read(Source("", Path("small.bas").read_text())).image.rstrip(b"\0")) <= 560
    report = cli("timing", POST, "small.bas")[1]
    assert "show the same" in report
    assert "small.bas is quicker" in report


@needs_post
def test_public_listings_save_20_percent_and_none_runs_differently():
    results = [it for _, _, it, _ in shrunk_listings(POST.parents[1] / "listings")]
    assert median(1 - it.listing.size / it.before for it in results if it.before >= 500) >= 0.2
    assert not [text for it in results for text in it.kept if "differed" in text]
