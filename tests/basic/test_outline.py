"""The table of keywords and the outline. Each expected value follows from the language's rules."""

import pytest
from helpers import image_of

from ichigo.basic.grammar import terminals
from ichigo.basic.keywords import ADDRESS_ARGUMENTS, KEYWORDS
from ichigo.basic.outline import Outline, Place, closure
from ichigo.basic.reader import table_of
from ichigo.basic.syntax import Element, Number, String, Variable
from ichigo.board.firmware import FIRMWARES


def outline_of(*lines):
    numbered = ((10 * place, text.encode()) for place, text in enumerate(lines, 1))
    return Outline(image_of(*numbered), table_of(FIRMWARES["1.4.3"]))


def texts(outline, addresses):
    return " ".join(outline.text_of(it).decode().strip() for it in sorted(addresses))


def test_each_keyword_has_a_row_and_each_row_a_keyword():
    words = {it.rstrip("()") for it in terminals() if it[0].isalpha()}
    assert {*words, "REM", "ELSE"} == set(KEYWORDS) >= set(ADDRESS_ARGUMENTS)


def test_nodes_of_different_kinds_differ():
    assert len({Number(10), Variable(10), String(10), Number(10)}) == 3
    assert Element(Number(10)) != Element(Variable(10))


@pytest.mark.parametrize(
    ("lines", "reached"),
    [
        (["?1:GOTO30:?2", "?3", "'x", "@A:?4"], "?1 GOTO30 ?4"),
        (["IFA?1:ENDELSE?2:CONT", "?3"], "IFA ?1 END ?2 CONT"),
        (["IFASTOP", "LRUN1:?1"], "IFA STOP LRUN1"),
        (["GSB@A:?1:RUN", "?2", "@A:?3:RTN:?4"], "GSB@A ?1 RUN ?3 RTN"),
        (["?1:?(:?2", "?3"], "?1 ?("),
        (["GOTO15", "?1"], "GOTO15"),
        (["'x"], ""),
    ],
)
def test_what_a_run_may_reach(lines, reached):
    outline = outline_of(*lines)
    found = outline.reachable(outline.start)
    assert (texts(outline, found), outline.is_sure_of(found)) == (reached, True)


def test_it_says_that_it_cannot_tell_where_a_variable_leads():
    outline = outline_of("GOTO K")  # K is the letter with the number 10
    assert (outline.target(outline.start), outline.is_sure_of(outline.addresses)) == (None, False)


def test_subroutines_and_their_callers():
    outline = outline_of("GSB30:GOSUB20:END", "'x", "?1:RTN")
    ((entry, callers),) = outline.subroutines.items()
    assert (texts(outline, [entry]), texts(outline, callers)) == ("?1", "GSB30 GOSUB20")
    main = outline.reachable(outline.start, enters_calls=False)
    assert texts(outline, main) == "GSB30 GOSUB20 END"


def test_a_loop_is_a_for_or_a_jump_back():
    outline = outline_of("FORI=1TO2:GOTO20", "?1:GOSUB10:IFACONT", "GOTOA:RUN", "RUN")
    found = [(texts(outline, [a]), texts(outline, [b])) for a, b in outline.loops.items()]
    assert found == [("FORI=1TO2", "FORI=1TO2"), ("CONT", "?1"), ("RUN", "FORI=1TO2")]


def test_with_the_stacks_a_return_goes_to_its_own_caller_and_a_next_to_its_own_for():
    outline = outline_of("FORI=1TO2:GSB30:NEXT:GOSUB30:?1", "RETURN:?2", "?3:RTN")
    places = closure([Place(outline.start)], outline.following)
    rows = [" / ".join(texts(outline, it) for it in ([at], *stacks)) for at, *stacks in places]
    assert sorted(rows) == [
        "?1 /  / ",
        "?3 /  / GOSUB30",
        "?3 / FORI=1TO2 / GSB30",
        "FORI=1TO2 /  / ",
        "GOSUB30 /  / ",
        "GSB30 / FORI=1TO2 / ",
        "NEXT / FORI=1TO2 / ",
        "RETURN /  / ",
        "RTN /  / GOSUB30",
        "RTN / FORI=1TO2 / GSB30",
    ]
