"""What a program may address. Each expected span was worked out from the language's rules."""

from itertools import product
from random import Random

import pytest
from helpers import answer, examples, fresh, image_of

from ichigo.basic.own_text import follower_of, use_of_text
from ichigo.basic.spans import Span, combined


def follower_for(*lines):
    numbered = ((10 * place, text.encode()) for place, text in enumerate(lines, 1))
    return follower_of(image_of(*numbered), fresh().look.table)


@pytest.mark.parametrize(
    ("lines", "span"),
    [
        (["A=900:A=5:?PEEK(A)"], (5, 5)),
        (["FOR I=9 TO 3 STEP -1:?PEEK(I*2):NEXT"], (6, 18)),
        (["A=1:FOR I=0 TO 1:?PEEK(A):A=7:NEXT"], (1, 7)),
        (["I=0", "?PEEK(I):I=I+1:IF I<10 CONT"], (0, 9)),
        (["I=0", "?PEEK(I):I=I+1:IF I=4 I=0", "GOTO 20"], (0, 3)),
        (["I=0", "?PEEK(I):I=(I+1)&7:CONT"], (0, 7)),
        (["I=5", "?PEEK(I):I=I+1:CONT"], (5, 32767)),
        (["INPUT A:IF A>2 AND A<=8 ?PEEK(A)"], (3, 8)),
        (["A=1:GOSUB 20:?PEEK(A):A=99:GOSUB 20:END", "B=0:RETURN"], (1, 1)),
        (["A=1:GOSUB 20:?PEEK(A):END", "A=40:RETURN"], (40, 40)),
        (["A=3:GOTO B", "A=4", "?PEEK(A)"], (3, 4)),
        (["LET[0],10,20,30:?PEEK([RND(2)+1])"], (0, 30)),
        (["?PEEK(A):A=50"], (0, 50)),  # a second RUN keeps A
        (["A=9:CLV:?PEEK(A)"], (0, 0)),
        (["INPUT X:POKE #900+X,1"], (0x900, 0xBFF)),
        (["INPUT X:POKE #F00+X,1"], (0xF00, 0xF1F)),
        (["COPY #900,0,769"], (0x900, 0xC00)),
        (["COPY 20,0,-5"], (16, 20)),
        (["A=I2CR(80,0,2,#800,9)"], (0x800, 0x808)),
    ],
)
def test_the_first_address_that_is_used(lines, span):
    reaches = follower_for(*lines).reaches()
    own = [it.span for it in reaches if it.access == reaches[0].access]
    assert (min(it.low for it in own), max(it.high for it in own)) == span


@pytest.mark.parametrize(
    ("lines", "kept"),
    [
        (['S="ABC":FOR I=0 TO LEN(S)-1:?PEEK(S+I):NEXT', "'"], []),
        (["'", 'S="ABC"', "'", "?PEEK(S+9)", "'"], [20, 30]),
        (["'", 'S="ABC"', "?PEEK(S):S=S+1:CONT", "'"], [20, 30, 40]),
        (["'", 'S="ABC"', "?PEEK(S):S=S-1:CONT", "'"], [10, 20]),
        (["GOSUB 30:?STR$(S+1):END", "'", 'S="ABC":RETURN'], []),
        (['A=USR(#700,"ABC")', "'"], [10, 20]),
    ],
)
def test_the_lines_that_are_read_from_a_strings_address(lines, kept):
    use = use_of_text(follower_for(*lines))
    assert (sorted(use.lines), use.inside) == (kept, None)


def test_where_it_gives_up_any_worked_out_address_may_be_in_the_text(monkeypatch):
    monkeypatch.setattr("ichigo.basic.following._MOST_STEPS", 1)
    assert use_of_text(follower_for("A=123:B=4", "?PEEK(7)", "?PEEK(A)")).inside.line == 30


@pytest.mark.parametrize("operator", [*"+-*/%&|^", "<<", ">>"])
def test_an_operators_span_holds_what_the_machine_gives(operator):
    machine, chance = fresh(), Random(operator)
    for _ in range(examples(40)):
        left = Span(*sorted(chance.choices(range(-40, 90), k=2)))
        right = Span(*sorted(chance.choices(range(-3, 8), k=2)))
        pairs = [it for it in product([*left, sum(left) // 2], [*right, sum(right) // 2]) if it[1]]
        printed = answer(machine, "?" + ",".join(f"{a}{operator}{b}" for a, b in pairs) + "\n")
        low, high = combined(operator, left, right)
        assert all(low <= int(it) <= high for it in printed.split()[:-1]), (left, right)
