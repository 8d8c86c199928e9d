import pytest
from helpers import answer, fresh, started

from ichigo.host.copies import CopyFolder

pytestmark = pytest.mark.usefixtures("short_look_ahead")


@pytest.mark.parametrize("command", ["NEW", "LOAD 1", "LOAD 3", "LRUN 1", "RESET", "20 NEW\nRUN"])
def test_an_unsaved_program_is_kept_before_it_goes(sit, tmp_path, command):
    it = sit(fresh(slots=tmp_path))
    answer(it.machine, f"10 ?2\nSAVE 1\n10 ?3\n{command}\nNEW\n")
    assert it.copies == ["10 ?3\n" + "20 NEW\n" * ("20" in command)]
    assert "kept as unsaved-1.bas" in it.told[0]


def test_one_copy_follows_the_edits_and_goes_when_they_are_saved(sit, tmp_path):
    it = sit(fresh(slots=tmp_path))
    it.type("10 ?1\n")
    it.type("20 GOTO 20\nRUN\n")
    assert (it.copies, it.told) == (["10 ?1\n20 GOTO 20\n"], [])
    it.machine.tap("\x1b")
    it.type("SAVE 1\n")
    it.session.close()
    assert it.copies == []


def test_a_game_that_pokes_itself_and_chains_on_leaves_no_copies(sit):
    it = sit(started("10 POKE #F00,PEEK(#F00)+1:SAVE 1:POKE #F01,9:WAIT 9:LRUN 1"))
    it.frames(200)
    assert (it.copies, it.machine.peek(0xF00)[0] > 9) == ([], True)


def test_a_save_that_will_not_last_does_not_count(sit, tmp_path, listing):
    for machine in (fresh(), fresh(slots=tmp_path)):
        machine.fill_slot(1, listing("10 ?9"))
        it = sit(machine)
        answer(machine, "LOAD 1\nNEW\n10 ?8\nSAVE 1\n")
        it.session.close()
        assert it.copies == ["10 ?8\n"]


def test_a_program_saved_over_by_another_emulator_counts_as_unsaved(sit, tmp_path):
    it = sit(fresh(slots=tmp_path))
    it.type("10 ?3\nSAVE 1\n")
    answer(fresh(slots=tmp_path), "10 ?4\nSAVE 1\n10 ?5\nSAVE 1\n")
    it.session.close()
    assert it.copies == ["10 ?3\n"]


def test_the_last_20_are_kept_and_none_twice(tmp_path):
    copies = CopyFolder(tmp_path)
    for n in [*range(25), 24, 24]:
        copies.write(f"10 A={n}\n")
    kept = [path.read_text() for path in sorted(tmp_path.glob("unsaved-*.bas"))]
    assert kept == [f"10 A={n}\n" for n in range(5, 25)]


def test_if_it_cannot_be_kept_the_user_is_given_the_listing(sit, listing):
    it = sit()
    it.host.copies = CopyFolder(listing("a file") / "slots")
    it.type("10 ?1\n")
    it.type("20 ?2\n")
    it.session.close()
    assert [text[:31] for text in it.told] == ["cannot keep the unsaved program"] * 2 + [
        "10 ?1",
        "20 ?2",
    ]
