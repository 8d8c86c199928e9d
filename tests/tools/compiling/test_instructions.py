"""The instructions that a translation promises, held to those that the processor runs."""

from collections import Counter

import pytest
from helpers import POST, answer, fresh, needs_post

from ichigo.basic.costs import COPIED_BYTE
from ichigo.files.listing import Listing
from ichigo.host.processors.core import Core
from ichigo.tools.comparing.subject import Subject, Trial, Version
from ichigo.tools.compiling.assembler import assemble, rows_of
from ichigo.tools.compiling.building import Builder
from ichigo.tools.compiling.loops import loops_of
from ichigo.tools.compiling.routines import START, USUAL_INSTRUCTIONS, routines_for
from ichigo.tools.compiling.translating import Translation
from ichigo.tools.debug.rewind import finished

pytest.importorskip("unicorn")


class Tally(Subject):
    """Counts the runs of each statement, until the program ends or comes to its third station."""

    def __init__(self, image, board, stations):
        super().__init__(Version(Listing(image)), board)
        self.runs, self._stations = Counter(), stations
        self.begin(Trial(seed=1))
        while not self.is_over:
            self.run_a_little()

    def before(self, site):
        self.runs[site.address] += 1
        self.is_over = sum(self.runs[it] for it in self._stations) == 3
        return self.is_over or super().before(site)


@pytest.fixture
def bursts(monkeypatch):
    """Collects the result of each run of the processor, which starts with its instructions."""
    results, run = [], Core.run
    monkeypatch.setattr(Core, "run", lambda core: results.append(run(core)) or results[-1])
    return results


@pytest.fixture
def counts(bursts):
    """Gives the promised and the true count, for a program with its largest loop compiled."""

    def count(text):
        (machine := fresh(large=True)).load_text(text)
        image, board = machine.look.program.image, machine.spare_board()
        builder = Builder(Listing(image), board)
        possible = [it for it in loops_of(builder.outline) if not builder.obstacle_to(it)]
        loops = [max(possible, key=lambda it: len(it.ways))]
        build = finished(builder.building(loops))
        each = Translation(builder.outline, loops).instructions
        assert set(each) == {place.address for place in loops[0].ways}
        runs = Tally(image, board, build.stations).runs
        bursts.clear()
        Tally(build.image, board, build.stations.values())
        return sum(each[it] * runs[it] for it in each), sum(done for done, _ in bursts)

    return count


@pytest.mark.parametrize(
    "text",
    [
        "10 FOR J=1 TO 5:FOR I=1 TO 300:A=A+1:NEXT:NEXT",
        "10 A=A+1:IF A<999 GOTO 10",
        "10 FOR I=0 TO 30:FOR J=I+1 TO 31:[J]=J*J%17\n"
        "20 IF [J]<[I] T=[I]:[I]=[J]:[J]=T\n30 NEXT:NEXT",
        "10 FOR I=2 TO 255:IF !PEEK(#900+I) GOSUB 30\n20 NEXT:END\n30 K=I+I\n"
        "40 IF K<256 POKE #900+K,1:K=K+I:GOTO 40\n50 RETURN",
        '10 FOR I=0 TO 300:IF I>9 AND I&1 OR I=3 A=A+PEEK("A LONG STRING"+I&7) ELSE B=B+1\n20 NEXT',
        "10 FOR I=0 TO 300:IF I&1 AND PEEK(#900+I)+I/7=9 A=A+1\n20 NEXT",
        "10 FOR I=0 TO 99:IF [I]/7=9 A=A+1\n20 NEXT",
        f'10 FOR I=0 TO 99:A=PEEK("{"X" * 100}"+I):NEXT',
    ],
)
def test_a_programs_count_is_near_the_true_one(counts, text):
    promised, true = counts(text)
    assert promised == pytest.approx(true, rel=0.15)


@needs_post
@pytest.mark.parametrize("path", [POST, POST.parents[1] / "faults/mole.bas"], ids=["life", "mole"])
def test_a_games_count_is_near_the_true_one(counts, path):
    promised, true = counts(path.read_bytes())
    assert promised == pytest.approx(true, rel=0.15)


SCREEN = "movs r0, #9; lsls r0, r0, #8"
ARGUMENTS = {
    "lap": "",
    "peek": SCREEN,
    "cell": "movs r0, #5; movs r1, #5",
    "poke": SCREEN,
    "copy": "movs r2, #0",
    "shift_right": "movs r1, #3",
    "shift_left": "movs r1, #3",
    "divide": "movs r0, #200; movs r1, #7",
    "check_step": "movs r1, #0; movs r2, #9; movs r3, #1",
    "next": "movs r0, r7; movs r1, #0; movs r2, #9; movs r3, #1",
}


@pytest.mark.parametrize("routine", USUAL_INSTRUCTIONS)
def test_a_routines_count_is_the_true_one(bursts, routine):
    for call in ("movs r0, r0", f"bl {routine}"):
        ending = "paused: DIVIDE_BY_ZERO: ILLEGAL_ARGUMENT: b leave"
        rows = rows_of(f"start: {ARGUMENTS[routine]}; {call}; {ending}")
        content, labels = assemble([*START, *rows, *routines_for(rows)])
        (machine := fresh()).poke(0x700, content)
        assert answer(machine, f"B=USR(#700,{labels['start'] - labels['origin']})\n") == "OK\n"
    (without, _), (with_call, _) = bursts
    assert USUAL_INSTRUCTIONS[routine] == pytest.approx(with_call - without, rel=0.03)


def test_a_copied_byte_costs_about_what_it_does_in_basic(counts):
    promised, true = counts("10 FOR I=1 TO 9:COPY #900,#A00,100:NEXT")
    assert 2 * (true - promised) / 900 == pytest.approx(COPIED_BYTE, rel=0.25)
