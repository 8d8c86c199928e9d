"""A view keeps a program that has outgrown the board, and makes the board's copy from it."""

from itertools import count

import pytest
from helpers import FAULTS, answer, fresh

from ichigo.host.system import System

BLOCKS = (FAULTS / "blocks.bas").read_text()
NEARLY_FULL = "".join(f"{n}0 '{'A' * 194}\n" for n in range(1, 6))  # 1000 bytes
LONG_LINE = "60 ?" + "1+" * 12 + "1"


def opened(sit, text, machine=None, host=None):
    it = sit(machine, host, has_buttons=True)
    it.session.opening.take_text(text)
    it.frames(3)
    return it


def test_it_opens_grows_and_is_saved_whole(sit):
    it = sit()
    it.host.files["blocks.bas"] = BLOCKS.encode()
    it.session.opening.open("blocks.bas")
    it.do("edit_line", 0)
    it.session.editor.strike(b"'THE END\n")
    it.do("board")
    it.session.answer(None)
    it.do("save")
    assert it.host.files["blocks.bas"].decode() == BLOCKS + "940 'THE END\n"


def test_the_gauge_gives_both_sizes_and_each_line_its_cost_on_the_board(sit):
    listing = opened(sit, BLOCKS).session.listing.show()
    assert listing.room == "1,964 bytes; 1,000 of 1,024 on the board"
    sizes = {line.number: line.size for line in listing.lines}
    assert (sum(sizes.values()), sizes[300]) == (1000, 0)


def test_what_is_too_large_even_so_is_explained_and_not_saved(sit):
    it = opened(sit, NEARLY_FULL.replace("'", '?"') + "60 ?" + "A/" * 30 + "A")
    assert "too many" in it.session.listing.show().room
    it.type("SAVE 0\n")
    assert it.notes[-1].startswith("File error: The board's copy cannot be")
    assert "cost the most bytes: 10 (200)" in it.notes[-1]
    assert (it.machine.error, it.host.kept.slots()) == ("File error", {})


def test_a_typed_line_is_stored_though_it_passes_the_boards_size(sit):
    it = opened(sit, NEARLY_FULL)
    it.type(LONG_LINE + "\n70 ?2\n")
    assert (it.machine.error, it.program) == (None, f"{NEARLY_FULL}{LONG_LINE}\n70 ?2\n")
    assert ["larger than a board's" in it for it in it.notes] == [True]
    it.frames(1, seconds=11)
    assert it.notes == []


def test_a_line_that_is_retyped_longer_than_the_room_left_replaces_the_old(sit):
    it = opened(sit, NEARLY_FULL + "60 ?1\n")
    it.type(f"60 ?2:'{'B' * 60}\n")
    assert it.program == f"{NEARLY_FULL}60 ?2:'{'B' * 60}\n"


def test_the_heading_has_no_old_size_for_the_board_after_an_edit(sit):
    it = opened(sit, BLOCKS)
    it.session.board_copy._timer = count().__next__  # so that each slice is one step
    it.type("5 CLS\n")
    assert it.session.listing.show().room == "1,972 bytes; … of 1,024 on the board"


@pytest.mark.parametrize("count", [480, 500, 2000])
def test_a_note_is_short_however_many_lines_have_faults(sit, count):
    it = opened(sit, "".join(f"{n} X\n" for n in range(1, count + 1)))
    it.do("board")
    it.session.answer(None)
    it.type("SAVE 0\n")
    assert it.machine.error == "File error"
    assert max(len(note.text) for note in it.session.notes.all) <= 600


def test_board_shows_a_copy_to_take_away_and_leaves_the_program(sit):
    it = sit()
    comments = "".join(f"3{n} '{'X' * 150}\n" for n in range(7))
    it.host.files["a.bas"] = source = b"10 ?1:'one\n20 ?2\n" + comments.encode()
    it.session.opening.open("a.bas")
    it.do("board")
    assert it.session.question.listing == ["1 ?1:?2"]
    it.choose("Copy")
    for name in ("a.bas", "b.bas"):
        it.do("board")
        it.choose("Save a copy")
        it.choose("Save", name)
        if it.session.question:
            it.choose("Overwrite")
    assert (it.host.clipboard.get(), it.host.files["b.bas"]) == ("1 ?1:?2\n", b"1 ?1:?2\n")
    assert (it.program.encode(), it.host.files["a.bas"]) == (source, source)


def test_load_brings_the_source_back_while_the_slot_holds_its_copy(sit, tmp_path):
    def start():
        return sit(host=System(tmp_path))

    def enter(it, keys):
        it.machine.type(keys)
        while it.machine.look.has_keys or it.machine.waiting_for != "prompt":
            it.session.tick()

    (it := start()).session.opening.take_text(BLOCKS)
    enter(it, "SAVE 0\n")
    assert (it.session.document.is_saved, (tmp_path / "0.bin").stat().st_size) == (True, 1024)
    enter(it := start(), "LOAD 0\n")
    assert (it.program, it.session.document.is_saved) == (BLOCKS, True)
    board = fresh(slots=tmp_path)
    assert answer(board, "LOAD 0\nNEW\n1 ?1\nSAVE 0\n").startswith("Loaded 1000byte")
    enter(it := start(), "LOAD 0\n")
    assert it.program == "1 ?1\n"
    it.do("recover")
    it.choose("20")  # the year
    assert it.program == BLOCKS


def test_a_save_that_changes_only_comments_keeps_the_earlier_ones(sit):
    it = opened(sit, BLOCKS)
    it.type("SAVE 0\n300 'CHANGED\nSAVE 0\nNEW\nLOAD 0\n")
    assert "300 'CHANGED" in it.program
    it.do("recover")
    it.choose("")
    assert it.program == BLOCKS


def test_a_save_is_gone_back_over_without_saving_again(sit):
    it = opened(sit, BLOCKS + "1 GOTO 5\n5 WAIT 9:END\n")
    it.type("RUN\nSAVE 0\n")
    it.host.kept.storage.contents.clear()
    it.do("seek", 0)
    it.do("seek", 1)
    assert ("Saved" in it.machine.screen_text(), it.host.kept.slots()) == (True, {})


def test_a_persons_save_is_written_though_a_listing_has_filled_that_slot(sit):
    it = opened(sit, "10 ?1\n20 SAVE 0\nSAVE 0\n")
    it.type("RUN\n")
    assert it.host.kept.slots() == {}
    it.type("30 ?3\nSAVE 0\nNEW\nLOAD 0\n")
    assert (b"?3" in it.host.kept.read(0), "30 ?3" in it.program) == (True, True)


@pytest.mark.parametrize(
    "text",
    [
        "'by me\nPOKE #700,#18,#3C\n10 ?PEEK(#701)\nA=5\n",
        "NEW\n10 ?1\nSAVE 1\n",
        "POKE #708,1,2\n",
    ],
)
def test_set_up_lines_are_saved_as_they_were_written(sit, text):
    it = sit()
    it.host.files["a.bas"] = text.encode()
    it.session.opening.open("a.bas")
    it.type("90 END\n")
    it.do("save")
    assert it.host.files["a.bas"].decode().replace("90 END\n", "") == text


def test_a_file_of_set_up_lines_alone_sets_its_glyph():
    machine = fresh()
    machine.load(FAULTS / "setup.txt")
    assert machine.peek(0x70A) == bytes([126])


def test_load_runs_the_set_up_lines_that_were_saved(sit):
    it = opened(sit, "POKE #700,255\n10 ?1\n20 ?2\n")
    it.type("SAVE 2\n")
    (it := sit(host=it.host)).type("LOAD 2\n")
    assert (it.machine.peek(0x700), it.session.document.written.text[:4]) == (b"\xff", "POKE")


def test_a_save_that_must_wait_for_the_copy_says_so(sit):
    it = opened(sit, BLOCKS)
    it.session.board_copy._timer = count().__next__  # so that each slice is one step
    it.type("5 CLS\nSAVE 0\n")
    assert (it.machine.waiting_for, it.notes[-1][:9]) == (None, "Making th")


def test_save_asks_after_a_reload_has_been_undone(sit):
    it = sit(file="a.bas")
    it.host.files["a.bas"] = b"10 ?1\n"
    it.session.opening.open("a.bas")
    it.frames()
    it.host.files["a.bas"] = theirs = b"10 ?1\n20 'THEIRS\n"
    it.session.opening.reload("a.bas", lambda: it.machine.read(it.host.read("a.bas")))
    it.frames(9)
    it.do("undo")
    it.do("save")
    assert ("someone else" in it.session.question.text, it.host.files["a.bas"]) == (True, theirs)


def test_a_comment_changed_after_save_is_unsaved_and_a_source_saved_over_is_kept(sit):
    it = opened(sit, BLOCKS)
    it.type("SAVE 0\n300 'CHANGED\n")
    assert not it.session.document.is_saved
    it.do("undo")
    it.type("NEW\n1 ?1\nSAVE 0\n")
    it.do("recover")
    it.choose("  slot 0")
    assert it.program == BLOCKS


def test_a_slot_that_a_listing_fills_half_way_gets_only_the_lines_so_far(sit):
    it = opened(sit, "10 ?1\nSAVE 1\n20 ?2\n30 ?3\n")
    (machine := fresh()).load_text(it.session.document.written.text)
    assert answer(machine, "RUN\nLRUN 1\n").split() == ["1", "2", "3", "OK", "1", "OK"]


FILLER = "".join(f"{100 + n} '{'X' * 60}\n" for n in range(17))


@pytest.mark.parametrize("text", ["POKE #FF0,11\n10 END\n" + FILLER, FILLER + "POKE #FF0,11\n"])
def test_a_poke_that_a_large_program_has_no_place_for_is_named_and_kept(view, cli, listing, text):
    view.open(text)
    assert "POKE #FF0,11" in view.text
    assert "give it a line number" in " ".join(view.said)
    assert [cli(it, listing(text))[0] for it in ("check", "shrink")] == [1, 1]


def test_data_that_typing_runs_into_is_kept(view):
    view.open("10 END\nPOKE #C40,11\n")
    view.enter("20 '" + "X" * 40)
    assert "overwritten" not in " ".join(view.said)
    view.enter("30 '" + "X" * 20)
    assert "overwritten" in " ".join(view.said)
    assert any(b"POKE #C40,11" in it.content for it in view.session.host.kept.copies())
