"""Valid BASIC that is nearly always a mistake. In a program here, " / " parts the lines."""

import pytest
from helpers import ROOT, answer, fresh

from ichigo.tools.debug.rewind import finished
from ichigo.tools.pitfalls import finding_pitfalls


def loaded(program):
    (machine := fresh(large=True)).load_text(program.replace(" / ", "\n"))
    return machine


def pitfalls(machine):
    """Each one's line, the text from where it starts, and its message."""
    program = machine.look.program
    found = finished(finding_pitfalls(program.image, machine.look.table))
    return [
        (line.number, line.text[start:].decode(), message)
        for line in program.lines
        for start, message in found.get(line.number, ())
    ]


@pytest.mark.parametrize(
    ("program", "line", "marked", "said", "printed"),
    [
        ("10 GOSUB 100 / 20 ?1 / 100 ?2:RETURN", 100, "?2", "END missing", "2\n1\n2\nNot match"),
        ("10 GOTO 100 / 100 ?2:RETURN", 100, "RETURN", "has no GOSUB", "2\nNot match"),
        ("10 ?1:NEXT", 10, "NEXT", "has no FOR", "1\nNot match"),
        ("10 FOR I=1 TO 3:?I", 10, "FOR I=1 TO 3", "no NEXT", "1\nOK"),
        ("10 FOR I=1 TO 3 / 20 FOR J=1 TO 2:?I:NEXT", 10, "FOR I=1 TO 3", "no NEXT", "1\n1\nOK"),
        ("10 FOR I=1 TO 3:?I:END / 20 NEXT", 10, "FOR I=1 TO 3", "no NEXT", "1\nOK"),
        ("10 GOSUB 20:END / 20 FOR I=1 TO 3:?I:RTN", 20, "FOR I=1 TO 3", "no NEXT", "1\nOK"),
        ("10 A=1:GOSUB 10", 10, "GOSUB 10", "pile up", "Stack overflow"),
        ("10 GOSUB 20 / 20 IF A END / 30 GOTO 10", 10, "GOSUB 20", "pile up", "Stack overflow"),
        ("10 GOSUB 30 / 20 ?1:END / 30 ?2", 10, "GOSUB 30", "never comes back", "2\nOK"),
        ("10 FOR I=3 TO 1:NEXT", 10, "FOR I=3 TO 1", "STEP -1", "Illegal argument"),
        ('10 K=65:IF K="A" ?1', 10, 'IF K="A"', "address", "OK"),
        ('10 IF INKEY()="A" ?1', 10, 'IF INKEY()="A"', "address", "OK"),
        ("10 X=99:IF 0<X<31 ?1", 10, "IF 0<X<31", "always true", "1\nOK"),
        ("10 X=9:IF 31>X>5 ?1", 10, "IF 31>X>5", "never true", "OK"),
        ("10 IF A=1 OR 2 ?1", 10, "IF A=1 OR 2", "always true", "1\nOK"),
        ('10 PRINT "HI:GOTO 10', 10, 'PRINT "HI:GOTO 10', ":GOTO 10 is only", "HI:GOTO 10\nOK"),
        ('10 PRINT "A IS ;A', 10, 'PRINT "A IS ;A', ";A is only", "A IS ;A\nOK"),
        ("10 A=1:IF A<>1 OR A<>2 ?1", 10, "IF A<>1 OR A<>2", "write AND", "1\nOK"),
        ("10 IF A=1 THEN / 20 ?1", 10, "IF A=1 THEN", "next line always runs", "1\nOK"),
        ("10 ?2^3", 10, "?2^3", "gives 1", "1\nOK"),
        ("10 X=40000:?X", 10, "X=40000", "becomes -25536", "-25536\nOK"),
        ("10 ?100000", 10, "?100000", "becomes -31072", "-31072\nOK"),
        ("10 [102]=1", 10, "[102]=1", "no [102]", "Index out of range"),
        ("10 WAITS=4:?S", 10, "WAITS=4", "read as WAIT S=4", "0\nOK"),
        ("10 REMAIN=4:?1", 10, "REMAIN=4", "read as REM AIN=4", "OK"),
    ],
)
def test_a_warning_says_what_then_happens(program, line, marked, said, printed):
    ((number, text, message),) = pitfalls(machine := loaded(program))
    assert (number, text[: len(marked)], said in message) == (line, marked, True)
    assert answer(machine, "RUN\n").startswith(printed)


@pytest.mark.parametrize(
    "program",
    [
        "10 GOSUB 100:END / 100 ?1 / 110 ?2:RETURN / 120 GOSUB 110",
        "10 GOSUB 100 / 20 GOTO 10 / 100 IF A RETURN / 110 GOTO 100",
        '10 IF A GOSUB 100 / 20 GOTO 10 / 100 ?"OVER":END',
        "10 GOSUB 100 / 100 WAIT 60:RUN",
        "10 GOSUB 100 / 20 RETURN / 100 END",
        "10 GOSUB 100:END / 100 GOTO 110+A / 110 RETURN",
        "10 GOSUB 100:END / 100 RETRUN",
        "10 GOSUB 100:END / 100 GOTO 999",
        "10 FOR I=1 TO 3:GOTO 20+A / 20 NEXT",
        "10 FOR I=1 TO 3:NXT",
        "10 FOR I=1 TO 3:GOSUB 20:END / 20 NEXT:RETURN",
        "10 FOR I=1 TO 3:FOR J=3 TO 1 STEP -1:IF A NEXT ELSE NEXT / 20 NEXT",
        "10 IF 0<X AND X<31 OR A ?(A<B)=1;(A<B)<(C<D);A<B<1;A=1 OR 0",
        '10 IF K=ASC("A") A="HI":?PEEK("AB"+1)=66',
        '10 ?"SCORE: / 20 ?"TIME:10 / 30 ?"HI :) / 40 ?"A:B=1";"C / 50 REM "A:END',
        "10 [101]=A^2:?32767;-32768;#FFFF;`1000000000000000",
        "10 WAIT S=4 / 20 IFA=1 END",
        "10 FORI=0TO9:LEDI=1:NEXT",
    ],
)
def test_what_may_be_meant_gets_none(program):
    assert pitfalls(loaded(program)) == []


def test_our_own_programs_get_none():
    paths = [*ROOT.glob("programs/*.bas"), *ROOT.glob("tests/speed/*.bas")]
    assert len(paths) > 10
    assert [it for path in paths for it in pitfalls(loaded(path.read_text("utf-8")))] == []
