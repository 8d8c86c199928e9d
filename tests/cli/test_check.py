import json

import pytest
from helpers import image_of


@pytest.mark.parametrize(
    ("line", "column", "advice"),
    [
        ("10 FOR I=1 TO 2:NEXT I", 22, "write NEXT alone"),
        ("10 IF A THEN 30", 14, "write GOTO 30"),
        ("10 A=1 'one", 8, "needs a colon"),
        ("10 IF F OR G END", 7, "reads as FOR"),
        ("10 A=(1)+T OR 0", 10, "reads as TO"),
        ("10 IF A=#12 LED1", 9, "loses its last digit"),
        ("  10 GOSUB 99", 12, "there is no line 99"),
        ("10 GOTO @X", 9, "label"),
        ("10 IF A ?1 ELSE ?(1", 20, "a ( has no )"),
        ("10 ?1 20 ?2 30 GOTO 5", 21, "there is no line 5"),
    ],
)
def test_a_fault_is_placed_and_explained(cli, listing, line, column, advice):
    status, out, _ = cli("check", listing(f"Some prose\n{line}").name)
    report, shown, caret = out.splitlines()[:3]
    assert status == 1
    assert report.startswith(f"program.bas:2:{column}: ")
    assert advice in report
    assert (shown, caret) == (line, " " * (column - 1) + "^")


def test_a_clean_program_gets_only_its_size(cli, listing):
    path = listing("10 IF A=#1ELSE?#FAND1:'NEXT I\n20 @A:GOTO @A:REM THEN 30")
    assert cli("check", path.name) == (0, "program.bas: 56 of 1024 bytes used\n", "")


@pytest.mark.parametrize(
    "text",
    ["DRAW 1,1", "?POS()", "?POINT()", "?SIN(1)", "?COS(1)", "WS.LED 1", "IOT.OUT 1", "?IOT.IN()"],
)
def test_keywords_that_1_2_3_lacks(cli, listing, text):
    path = listing(f"10 {text}")
    assert cli("check", path)[0] == 0
    status, out, _ = cli("check", path, "--firmware", "1.2.3")
    assert status == 1
    assert "1.2.3 has no" in out


def test_the_caret_allows_for_wide_and_voiced_kana(cli, listing):
    report, _, caret = cli("check", listing('10 ?"がが"X').name)[1].splitlines()[:3]
    assert report.startswith("program.bas:1:9:")
    assert caret == " " * 10 + "^"


def test_every_file_is_checked_even_after_a_missing_one(cli, listing):
    status, out, err = cli("check", "missing", listing(image_of((5, b"?1"), (7, b"?\x1b"))).name)
    assert status == 2
    assert "missing" in err
    assert "program.bas:2:4: Syntax error" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10 A=1\n20 IF A≠1 END\n30 END", "line 20 is damaged, and was left out: '≠' (U+2260)"),
        ("10 A=1\n20 IF A≠1 END", "line 20 is damaged"),
        ("10 A=1\n20. END\n30 END", "'.' (U+002E)"),
        ("10 END\nPOKE #F00.7", "mistyped set-up line"),
        ("10 END\nPOKE #F00、7", "mistyped set-up line"),
        ("1 10 CLS\n2 20 END", "margin"),
        ("1\t10 CLS", "margin"),
    ],
)
def test_damage_fails(cli, listing, text, cause):
    status, _, err = cli("check", listing(text))
    assert status == 1
    assert cause in err


@pytest.mark.parametrize(
    "prose",
    [
        "Let me see 2 things",
        "For 2 players",
        "[1] - [9]",
        "POKE #700 で書く",
        "20 行目です",
        "Next.",
    ],
)
def test_prose_is_no_damage(cli, listing, prose):
    assert cli("check", listing(f"10 END\n{prose}"))[0] == 0


def test_usr_needs_two_arguments_on_1_2_3(cli, listing):
    path = listing("10 ?USR(#700,USR([SCR(1,2)])),USR(#700,0)")
    status, out, _ = cli("check", path, "--firmware", "1.2.3")
    assert (status, out.count("needs two arguments"), cli("check", path)[0]) == (1, 1, 0)
    assert ":1:14: " in out
    assert "10 ?USR(#700,USR([SCR(1,2)],0)),USR(#700,0)" in out


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("Prose\n10 CLS:FOR I=1 TO 3:BEEP", "program.bas:2:8: warning: no NEXT is ever reached"),
        ("10 ?1\n20 ?2\n10 ?3", "program.bas:3:1: warning: it replaces the program's line 10"),
        ('10 ?1\nPRINT "B"\n20 ?2', "program.bas:2:1: warning: a line with no number runs at once"),
    ],
)
def test_a_warning_has_a_row_and_leaves_the_status(cli, listing, text, row):
    status, out, _ = cli("check", listing(text).name)
    assert (status, out.startswith(row), out.count("warning")) == (0, True, 1)


@pytest.mark.parametrize("row", ["RUN", "LIST", "Help", "Type the rest", "\nPRINT 1\n"])
def test_a_command_or_prose_between_lines_is_no_lost_line(cli, listing, row):
    assert "warning" not in cli("check", listing(f"10 ?1\n{row}\n20 ?2").name)[1]


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [
        ("POKE #700,1\nA=1\nIF A PRINT A", 1, "row 3 of the file: this is BASIC with no line"),
        ("A=1\nprint a", 2, "row 2 of the file: this is BASIC with no line"),
        ("10 ?1\n\x1b[32m20 ?2\x1b[0m\n30 ?3", 1, "row 2 of the file: the line is inside a term"),
        ("\x1b[1;33m10\x1b[0m CLS", 2, "colour codes"),
        ("POKE #700,1\n?CHR$(224)", 0, "skipped 1 row"),
    ],
)
def test_lines_that_have_lost_their_numbers_fail(cli, listing, text, status, cause):
    found, _, err = cli("check", listing(text))
    assert (found, cause in err, "\x1b" in err) == (status, True, False)


@pytest.fixture
def pupils(tmp_path):
    """A line takes 4 bytes and its text, rounded up to an even number."""
    large = "".join(f"{n} '{'A' * 99}\n" for n in range(11, 21))
    texts = {
        "a": "10 ?1",
        "b": "10 PRNT 1\n20 WAITS=4\n25 É\n30 ?1",
        "c": "10 ?1\n" + large,
        "d": "?",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return list(texts)


def test_several_files_end_with_a_row_for_each(cli, pupils):
    status, out, _ = cli("check", *pupils)
    assert (status, out.splitlines()[-5:]) == (
        2,
        [
            "bytes  on the board  faults  warnings  file",
            "    6             6       0         0  a",
            "   28            28       2         1  b",
            " 1046             6       0         0  c",
            "    -             -       -         -  d",
        ],
    )


def test_json_gives_all_of_it(cli, pupils):
    status, out, err = cli("check", "--json", *pupils)
    a, b, c, d = files = json.loads(out)["files"]
    assert (status, err, [it["status"] for it in files]) == (2, "", [0, 1, 0, 2])
    assert (a["file"], c["bytes"], c["board_bytes"], d["bytes"]) == ("a", 1046, 6, None)
    assert [(it["row"], it["column"], it["line"], it["meant"]) for it in b["faults"]] == [
        (3, 1, None, None),
        (1, 4, 10, "10 PRINT 1"),
    ]
    assert [(it["line"], "WAIT S=4" in it["message"]) for it in b["warnings"]] == [(20, True)]
    assert "no program" in d["notes"][0]
