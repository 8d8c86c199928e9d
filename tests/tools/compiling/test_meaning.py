"""Compiled loops leave the whole memory as the interpreter does."""

from itertools import product

import pytest
from helpers import POST, fresh, needs_post, some_of
from random_loops import NUMBERS, OPERATORS, random_loops

from ichigo.files.listing import Listing
from ichigo.tools.compiling.building import Builder
from ichigo.tools.compiling.loops import loops_of
from ichigo.tools.compiling.rewriting import NoRoom
from ichigo.tools.debug.rewind import finished

pytest.importorskip("unicorn")


def outcome(image, firmware, seconds=60):
    """All memory but the program's, what was printed, and the error. Messages are kept quiet."""
    machine = fresh(firmware, large=True)
    machine.install(Listing(image))
    machine.poke(0x8FE, 1)  # Z, so that a run that never began is not taken for one alike
    machine.type("OK 2\nCLS:Z=0:RUN\n")
    machine.run(seconds)
    assert machine.variables["Z"] == 0
    memory = machine.peek(0, 0xC00), machine.peek(0x1000, 0x180)
    error = machine.error and machine.error.split(" in ")[0]
    return machine.waiting_for and (memory, machine.read_serial(), error, machine.read_notes())


def builder_for(text):
    machine = fresh(large=True)
    machine.load_text(text)
    return machine.look.program.image, Builder(
        Listing(machine.look.program.image), machine.spare_board()
    )


def count_compiled_alike(text):
    """Compile each loop alone, all together, and all a lap at a time. Count those that fit."""
    image, builder = builder_for(text)
    loops = [it for it in loops_of(builder.outline) if not builder.obstacle_to(it)]
    if builder.refusal or not (expected := outcome(image, "1.4.3")):
        return 0
    count, together = 0, list({it.head: it for it in loops}.values())
    for choice in [*([it] for it in loops), together, [it.lap_by_lap() for it in together]]:
        if not choice:
            continue
        try:
            build = finished(builder.building(choice))
        except NoRoom:
            continue
        if build.size > 1024:
            continue
        count += 1
        assert outcome(build.image, ["1.2.3", "1.4.3"][count % 2]) == expected, text
    return count


@pytest.mark.parametrize("batch", some_of(range(16), 16))
def test_random_programs(batch):
    seeds = range(25 * batch, 25 * (batch + 1))
    assert sum(count_compiled_alike(random_loops(seed)) > 0 for seed in seeds) >= 10


SIDES = ["A{}B", "(A+0*I){}-B", "[I]{}ABS(B)", "(A&B){}([I]|B)"]


def on_every_pair(expression, guard=""):
    """A program that sums the expression, and tests it, for each A and B among the edge values."""
    values = sorted({*NUMBERS})
    return (
        f"10 LET[0],{','.join(map(str, values))}\n"
        f"20 FOR I=0 TO {len(values) - 1}:FOR J=0 TO {len(values) - 1}:A=[I]:B=[J]\n"
        f"30 {guard}S=S*31+({expression}):IF {expression} THEN T=T*3+1\n40 T=T*5:NEXT:NEXT"
    )


@pytest.mark.parametrize(("operator", "sides"), some_of(product(OPERATORS, SIDES), 7))
def test_each_operator_on_every_pair_of_edge_values(operator, sides):
    guard = "IF B*([I]|B)||B=-32768 " if operator in "/%" else ""
    assert count_compiled_alike(on_every_pair(sides.format(operator), guard))


@pytest.mark.parametrize("operator", some_of(OPERATORS))
@pytest.mark.parametrize(
    "numbers",  # 0 stands alone, since a division by it ends the run
    [[0], [1, 2, 15, 16], [31, 32, 255, 256], [768, -1, "#8000", "#FFFF"]],
)
def test_each_operator_with_a_constant(operator, numbers):
    values = [*sorted({*NUMBERS} - {0}), 0]
    lines = (
        f"{30 + 2 * at} S=S*31+(A{operator}{number}):U=U*31+(-A{operator}{number})"
        f":IF A{operator}{number} THEN V=V*3+I\n{31 + 2 * at} T=T*31+({number}{operator}A)\n"
        for at, number in enumerate(numbers)
    )
    assert count_compiled_alike(
        f"10 LET[0],{','.join(map(str, values))}\n20 FOR I=0 TO {len(values) - 1}:A=[I]\n"
        f"{''.join(lines)}90 NEXT"
    )


FORMULAS = [
    # The harder side goes first, or the first waits in a register or on the stack.
    "A-PEEK(B&255)",
    "A<B*B-A",
    "PEEK(A&255)-PEEK(B&255)*(A-B*3)",
    "PEEK(A&255)-PEEK((A*B-A*3)&255)-PEEK((A*5-B*3)&255)",
    "PEEK(A&255)>SCR(B&1,PEEK(A&255)&1)",
    "A/7-B/9",
    "A/7-(A<<(B&B-A*B))",
    # A span shows that a register needs no extending, or just fails to.
    "(A&#3FFF)+(B&#4000)<0",
    "(A&#4000)+(B&#4000)<0",
    "(A&#7FFF)-(B&#7FFF)-2<0",
    "((A&255)-255)*(B&255)<0",
    "(A&#4000|B&#2000)+#2000<0",
    "(A>>1)+1<0",
    "A+1=0",
    "(A&#4000)*(B&4)=0",
    "A<B",
    "A=[J]",
    "A&B=A",
    "(-A|B&1)>>1",
    # A count that cannot be negative needs no routine.
    "-A>>(15-B&15)",
    "A>>(14-B&15)",
    "A>>(B&#1FF)<0",
    "A<<(B&#1FF)",
    # Nor does a power of two.
    "A/2+B/16384+A/-4+B/#8000",
    "A%2+B%16384+A%-4+B%#8000",
    # A test stops at the side that decides it.
    "A<0 AND B<0 OR A=B",
    "(A<0 OR B<0) AND (A&1 OR !B)",
    "A AND B&1 AND !(A>9 OR B>9)",
]


@pytest.mark.parametrize("formula", some_of(FORMULAS))
def test_each_short_cut_on_every_pair_of_edge_values(formula):
    assert count_compiled_alike(on_every_pair(formula))


BOUNDS = ["-9 TO 900", "900 TO -9", "5 TO 5", "9 TO -32768", "9 TO 32767"]
STEPS = [1, -1, 3, -3, 300, -300, 0, -32768]


@pytest.mark.parametrize(("bounds", "step"), some_of(product(BOUNDS, STEPS)))
@pytest.mark.parametrize("start", [5, 32767, -32768])
def test_next_with_constant_bounds_from_any_value(bounds, step, start):
    assert count_compiled_alike(
        f"10 FOR I={bounds} STEP {step}:N=N+1:S=S*3+I:IF N=1 I={start}\n20 IF N<9 NEXT"
    )


@needs_post
def test_the_posts_copy_takes_at_most_830_bytes():
    _, builder = builder_for(POST.read_bytes())
    loop = max(loops_of(builder.outline), key=lambda it: len(it.ways))
    assert finished(builder.building([loop])).size <= 830


ODD_PROGRAMS = [
    # NEXT reads its FOR again, and the variable may wrap or be changed.
    "10 N=9:FOR I=0 TO N:N=N-1:S=S+I:NEXT",
    "10 S=1:FOR I=0 TO 99 STEP S:S=S+1:NEXT",
    "10 FOR I=A TO 5:A=A+2:NEXT",
    "10 FOR I=32760 TO 32767 STEP 5:N=N+1:IF N=40 I=32767\n20 NEXT",
    "10 FOR I=-32760 TO -32768 STEP -5:N=N+1:IF N=40 I=-32768\n20 NEXT",
    "10 FOR I=0 TO 3 STEP 0:N=N+1:I=N/9:NEXT",
    "10 FOR [J]=0 TO 9:J=J+30:NEXT",
    "10 D=3:FOR I=0 TO 30/D:D=D-1:NEXT",
    "10 FOR I=5 TO I+1 STEP 1-N/3*2:N=N+1:IF N<9 NEXT",
    "10 FOR J=-3 TO 3:A=J:FOR I=J TO 0:NEXT:NEXT",
    "10 FOR J=3 TO -3 STEP -1:A=J:FOR I=J TO 0 STEP -1:NEXT:NEXT",
    "10 FOR J=0 TO 3:FOR I=1 TO 0:NEXT:NEXT",
    "10 FOR I=0 TO 9:IF I&1 A=A+1:NEXT ELSE B=B+1:NEXT",
    # Memory.
    "10 FOR I=0 TO 200:POKE #8DC,I+3:N=N+1:NEXT",
    "10 FOR I=0 TO 3:A=#8CC:POKE A&#8FF,I,A,A>>8,A:NEXT",
    "10 FOR I=-5 TO #BFF:S=S*3+PEEK(I):NEXT",
    "10 A=#1040:FOR I=0 TO 65:POKE A+I,I:S=S*3+PEEK(A+I):NEXT",
    "10 FOR I=#6F0 TO #710:POKE I,I:POKE I+#8000,1:NEXT",
    "10 POKE #900,1,2,3:FOR I=1 TO 3:COPY #900+I,#900,99:COPY #B00,#B00+I,-300:NEXT",
    "10 FOR I=0 TO 3:COPY #6F8,I*8,300:COPY #900,-4,20:COPY #800,0,0:NEXT",
    "10 COPY #900,0,768:FOR Y=-1 TO 24:FOR X=-1 TO 32:S=S*3+SCR(X,Y):NEXT:NEXT",
    "10 FOR I=95 TO 105:LET[I],1,[I]+1,3:NEXT",
    "10 FOR I=0 TO 3:[200]=1/A:NEXT",
    "10 FOR I=0 TO 3:A=1/A+[200]:NEXT",
    "10 FOR I=0 TO 3:A=0&&[-1]:NEXT",
    "10 FOR I=0 TO 3:A=[200]+1/A:NEXT",
    "10 FOR I=0 TO 3:A=[200]+1/0:NEXT",
    "10 FOR I=0 TO 3:IF 0&&[-1] A=1\n20 NEXT",
    "10 FOR I=0 TO 3:IF 1||1/A A=1\n20 NEXT",
    "10 FOR I=0 TO 200:[I]=PEEK(I)+[I/2]:NEXT",
    "10 FOR I=0 TO 9:LET[I],PEEK(I+300),I:NEXT",
    "10 FOR I=0 TO 200:A=[(I&63)+39]:NEXT",
    "10 FOR I=0 TO 200:A=[62-(I&63)]:NEXT",
    "10 FOR I=0 TO 3\n20 A=" + "+".join("I" * 97) + "\n30 NEXT",
    '10 S="HELLO":FOR I=0 TO 4:[I]=PEEK(S+I):NEXT:S=0',
    '10 FOR I=0 TO ASC("5")&5:[I]=PEEK("HELLO"+I)*ASC("")+PEEK(I%2+"AB"):NEXT:?"A  ',
    # Ways in and out.
    "10 FOR I=0 TO 99:IF I=7 GOTO 30\n20 NEXT\n30 ?I:GOSUB 40:END\n40 RETURN",
    "10 FOR I=0 TO 9:FOR J=0 TO 9:IF I*J=12 GOTO 30\n20 NEXT:NEXT\n30 ?I,J",
    "10 FOR I=0 TO 9:IF I=3 GOTO 30\n20 NEXT\n30 ?I:N=N+1:GOTO 10",
    "10 GOSUB 20:?I:NEXT:END\n20 FOR I=0 TO 9:IF I=3 RETURN\n30 NEXT:END",
    "10 FOR I=0 TO 9\n20 IF I=3 GOTO 40\n30 NEXT\n40 ?I:FOR J=0 TO 1:?J:NEXT",
    "10 GOTO 30\n20 A=A+2\n30 A=A+1:IF A<50 GOTO 20",
    "10 FOR K=0 TO 2\n20 A=A+1:IF A%5 GOTO 20 ELSE ?A:NEXT",
    "1 IF !A FOR I=0 TO 9:A=A+I:NEXT:?1 ELSE ?2:END\n2 GOTO 1",
    "1 ?N:FOR I=0 TO 9:A=A+I:NEXT:N=N+1:IF N<3 CONT\n2 ?A",
    "10 FOR I=0 TO 9:GOSUB 30:GOSUB 30:NEXT:GOSUB 30:?A:END\n30 GOSUB 40\n40 A=A*3+1:RETURN",
    "10 FOR I=0 TO 9:GOSUB 30:NEXT\n30 A=A+1:RETURN",
    "10 FOR I=0 TO 9:GOTO 40\n20 NEXT:?A:END\n40 A=A+I:GOTO 20",
    "10 GOSUB 30:A=A+1:NEXT:END\n30 FOR I=0 TO 5:FOR J=0 TO 5:B=B+1:NEXT:RETURN",
    "10 @A:A=A+1:IF A<9 GOTO @A\n20 B=B+1:IF B<3 GOTO 10+0*B\n30 ?@A",
    "10 FOR I=0 TO 9\n20 'A COMMENT\n30 REM ANOTHER\n40 @L\n50 NEXT\n60 'THE END",
    '10 FOR I=0 TO 9:NEXT:?"UNCLOSED',
    "10 FOR I=0 TO 9:IF I=#1ELSE A=A+LEFT\n20 NEXT:PWM 12345,12345,0",
    # They outlast many pauses, in a subroutine too.
    "10 FOR I=0 TO 4500:GOSUB 20:NEXT:END\n20 A=A*3+I/7:RETURN",
    "10 FOR I=0 TO 2:COPY #7FF,#BFF-A,-5000:A=A+8:NEXT",
]


@pytest.mark.parametrize("text", some_of(ODD_PROGRAMS))
def test_odd_programs(text):
    assert count_compiled_alike(text)
