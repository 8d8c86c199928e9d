"""What a compiled loop does by itself must be just what the console and the clock would do."""

import pytest
from helpers import fresh, started, state

from ichigo.basic.probe import Probe
from ichigo.board.clock import instants

BODIES = [
    'LC I%40-4,I/7%28-2:?"*";',
    'LC I&3,2,1:LC I&3,2:?"AB";:POKE #800,POS()',
    'LC 99,99:?"*";:LC I&7,99:?"ABCDEFGH";:?',
    'LC 0,99:POKE #900+POS(3)*POS(4)-1,I&1:?"*"',
    'LC 0,-1:?"*";"AB";I',
    '?CHR$(21);"!";"!";CHR$(21);"!!";CHR$(21);I&7:?CHR$(21)',
    "?CHR$(I&127,I|128,7,8,31,32,127);",
    "?DEC$(I*I-900,3);DEC$(I,0);DEC$(-I,7);DEC$(I,-2);DEC$(I,I&3),I*999",
    "?I;:S=S*3+SCR(I%37-2,I%27-1)+SCR(I&3,I&1)+SCR(3,30)+SCR()",
    '?"ABC":LC 1:?I:CLS:?"ABC";:SCROLL 0:?STR$("AB",I&3):?"ABC";:?:?HEX$(I)',
    "WAIT I&1,I&2:FOR J=0 TO I&31:NEXT:WAIT 1:S=S+TICK()",
    "FOR J=0 TO I&31:NEXT:S=S+TICK()+TICK(1):CLT",
    "WAIT I&3:WAIT -I:WAIT I%3-1:S=S+TICK(1)",
    "X=I&1:Y=I&2>0:A=#8FC+I&7:Z=I:S=S*3+PEEK(A-1+4*X-6*Y)+PEEK(A+2)+PEEK(#8FE*X)",
    "X=I&1:A=32766+X:S=S^(A+1+3*X)/5^(A-7*(I>9)-2*X)/3^(4*X+I)^(5-9*X)",
]


@pytest.mark.parametrize(
    "mode",
    [
        *("", "VIDEO 3", "VIDEO 5", "VIDEO 7", "VIDEO 0,3", "BPS 2400", "BPS -30000"),
        *("UART 0", "UART 1", "UART 3", "UART 10", "BPS 9600:UART 3"),
    ],
)
@pytest.mark.parametrize("body", BODIES)
@pytest.mark.usefixtures("compiling_at_once")
def test_a_compiled_loop_does_what_a_stepped_one_does(mode, body):
    text = f"10 CLS:{mode}\n20 FOR I=0 TO 250:{body}:NEXT"
    compiled, stepped = started(text), started(text)
    compiled.run()
    stepped.history.run(probe=Probe())
    assert compiled.variables["I"] == 250
    assert state(compiled) == state(stepped)


@pytest.mark.usefixtures("compiling_at_once")
def test_a_loop_follows_a_change_of_mode():
    text = '10 FOR J=0 TO 11:VIDEO 1+J%4*2:UART J:FOR I=0 TO 99:LC I%9,I%7:?"*":NEXT:NEXT'
    compiled, stepped = started(text), started(text)
    compiled.run()
    stepped.history.run(probe=Probe())
    assert state(compiled) == state(stepped)


def test_a_wait_does_not_end_the_grant():
    machine, grants = started("10 FOR I=1 TO 1200:WAIT 1:NEXT"), []
    machine.history.run(governor=lambda now: grants.append(now) or instants(100))
    assert machine.seconds == pytest.approx(20, abs=0.01)
    assert len(grants) < 20


@pytest.mark.parametrize(("count", "seconds"), [(1, 1 / 60), (-3, 3 / 15660)])
def test_a_wait_within_the_grant_ends_when_one_across_grants_does(count, seconds):
    text = f"10 WAIT {count}"
    whole, sliced = started(text), started(text)
    whole.run()
    sliced.history.run(governor=lambda _: instants(seconds / 7))
    assert whole.seconds == sliced.seconds


def test_an_esc_that_came_first_cuts_a_wait_short():
    machine = fresh()
    machine.type("WAIT 600:A=1\n")
    machine.history.run(probe=type("Halt", (Probe,), {"before": lambda *_: True})())
    machine.press("ESC")
    machine.run()
    assert (machine.error, machine.seconds < 1) == ("Break", True)


def test_rnd_is_xorshift128_across_batches():
    x, y, z, w, expected = 77, 362436069, 521288629, 88675123, []
    for _ in range(1000):
        t = (x ^ x << 11) % 2**32
        x, y, z, w = y, z, w, w ^ w >> 19 ^ t ^ t >> 8
        expected.append(w // 2 % 30011)
    machine = started("10 SRND 77:FOR I=1 TO 1000:?RND(30011):NEXT")
    machine.run()
    assert list(map(int, machine.read_serial().split()[:-1])) == expected
