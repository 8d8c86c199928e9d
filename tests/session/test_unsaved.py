import pytest
from helpers import answer, fresh, started
from sitting import on_disk

from ichigo.host.system import System


@pytest.mark.parametrize("command", ["NEW", "LOAD 1", "LOAD 3", "LRUN 1", "RESET", "20 NEW\nRUN"])
def test_an_unsaved_program_is_kept_before_it_goes(sit, tmp_path, command):
    it = sit(host=on_disk(tmp_path))
    answer(it.machine, f"10 ?2\nSAVE 1\n10 ?3\n{command}\nNEW\n")
    assert it.copies == ["10 ?3\n" + "20 NEW\n" * ("20" in command)]
    assert f"kept as {next(tmp_path.glob('unsaved-*')).name}" in it.told[0]


def test_one_copy_follows_the_edits_and_goes_when_they_are_saved(sit, tmp_path):
    it = sit(host=on_disk(tmp_path))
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
    it = sit(host=on_disk(tmp_path))
    it.type("10 ?3\nSAVE 1\n")
    answer(fresh(slots=tmp_path), "10 ?4\nSAVE 1\n10 ?5\nSAVE 1\n")
    it.session.close()
    assert it.copies == ["10 ?3\n"]


def test_the_last_20_are_kept_and_none_is_offered_twice(tmp_path):
    work = System(tmp_path).kept
    for n in [*range(25), 24, 24]:
        work.keep_unsaved(b"10 A=%d\n" % n)
    wanted = [b"10 A=%d\n" % n for n in range(24, 4, -1)]
    assert [it.content for it in work.copies()] == wanted
    assert {path.read_bytes() for path in tmp_path.glob("unsaved-*.bas")} == set(wanted)


def test_if_it_cannot_be_kept_the_user_is_given_the_listing(sit, listing):
    it = sit(fresh(), on_disk(listing("a file") / "slots"))
    it.type("10 ?1\n")
    it.type("20 ?2\n")
    it.session.close()
    assert [text[:31] for text in it.told] == ["cannot keep the unsaved program"] * 2 + [
        "10 ?1",
        "20 ?2",
    ]
