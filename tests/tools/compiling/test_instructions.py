"""The instructions that a translation promises, held to those that the processor runs."""

from collections import Counter

import pytest
from helpers import POST, fresh, needs_post

from ichigo.basic.costs import COPIED_BYTE
from ichigo.files.listing import Listing
from ichigo.host.processors.core import Core
from ichigo.tools.comparing.subject import Subject, Trial, Version
from ichigo.tools.compiling.building import Builder
from ichigo.tools.compiling.loops import loops_of
from ichigo.tools.compiling.routines import USUAL_INSTRUCTIONS
from ichigo.tools.compiling.translating import Translation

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
def counts(monkeypatch):
    """Gives the promised and the true count, for a program with its largest loop compiled."""
    bursts, run = [], Core.run
    monkeypatch.setattr(Core, "run", lambda core: bursts.append(run(core)) or bursts[-1])

    def count(text):
        (machine := fresh(large=True)).load_text(text)
        image, board = machine.look.program.image, machine.spare_board()
        builder = Builder(Listing(image), board)
        possible = [it for it in loops_of(builder.outline) if not builder.obstacle_to(it)]
        loops = [max(possible, key=lambda it: len(it.ways))]
        build, each = builder.build(loops), Translation(builder.outline, loops).instructions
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


CALLERS = {
    "lap": "A=I",
    "peek": "A=PEEK(#900+I)",
    "cell": "A=SCR(I&31,I&15)",
    "poke": "POKE #900+I,I",
    "copy": "COPY A,B,0",
    "shift_right": "A=I>>(I&7)",
    "shift_left": "A=I<<(I&7)",
    "divide": "A=I*9/7",
    "check_step": "FOR J=I TO I+3:NEXT",
    "next": "FOR J=I TO I+9 STEP 1+A:NEXT",
}


@pytest.mark.parametrize("routine", USUAL_INSTRUCTIONS)
def test_a_routines_count_is_near_the_true_one(counts, routine):
    promised, true = counts(f"10 FOR I=0 TO 500:{CALLERS[routine]}:NEXT")
    assert promised == pytest.approx(true, rel=0.1)


def test_a_copied_byte_costs_about_what_it_does_in_basic(counts):
    promised, true = counts("10 FOR I=1 TO 9:COPY #900,#A00,100:NEXT")
    assert 2 * (true - promised) / 900 == pytest.approx(COPIED_BYTE, rel=0.25)
