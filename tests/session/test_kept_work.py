"""Each way in which work has been lost, in the window and on the page alike."""

import io
import json
import shutil
import zipfile

import pytest
from filelock import FileLock
from helpers import ROOT, answer, fresh, image_of
from sitting import on_disk

from ichigo.files.editing import with_lines
from ichigo.files.reading import ListingError
from ichigo.host.kept import KeptWork, Saved
from ichigo.host.storage import Memory

FORMAT_4 = ROOT / "tests/data/format-4"
ONE, TWO, THREE = (image_of((10, b"?%d" % n)) for n in (1, 2, 3))


def large(number, word):
    """A program of over 1,024 bytes, whose board's copy is one line."""
    return f"10 ?{number}\n" + "".join(f"{n}0 '{word} {'X' * 150}\n" for n in range(2, 10))


def recoverable(view):
    """Return the text of each program that Recover offers."""
    view.do("recover")
    texts = []
    for item in view.session.question.items:
        view.session.answer(item)
        texts.append(view.text)
    view.session.answer(None)
    return texts


def test_a_save_of_the_bare_copy_leaves_its_source_under_recover(view):
    view.open(large(1, "FIRST"))
    view.enter("SAVE 1")
    view.open("1 ?1\nSAVE 1\n")
    view.enter("SAVE 1", "NEW")
    assert large(1, "FIRST") in recoverable(view)


def test_a_save_prunes_only_its_own_slots_oldest_source(view):
    for number, slot in enumerate([2, 1, 1, 1]):
        view.open(large(number, "WORD"))
        view.enter(f"SAVE {slot}")
    assert recoverable(view) == [large(2, "WORD")]
    view.enter("LOAD 2")
    assert view.text == large(0, "WORD")


def test_a_deleted_set_up_line_stays_deleted(view):
    view.open("A=5\n10 ?A\n")
    view.enter("SAVE 0", "NEW", "10 ?A", "SAVE 0", "CLV", "LOAD 0")
    assert (view.text, view.machine.variables["A"]) == ("10 ?A\n", 0)


def test_set_up_lines_run_again_on_a_new_machine_and_after_undo(view):
    view.open("LET[0],72,73\n10 ?[0]\n")
    view.session.runner.restart("1.5", ["lcd"])
    assert view.machine.variables[0] == 72
    view.enter("CLV", "NEW")
    view.do("undo")
    assert view.machine.variables[1] == 73


def test_a_file_of_set_up_lines_alone_leaves_the_program(view):
    view.open("10 ?[1]\n")
    view.open("LET[0],72,73\n")
    assert (view.text, view.machine.variables[1]) == ("10 ?[1]\nLET[0],72,73\n", 73)
    (machine := fresh()).load_text("10 ?[1]")
    machine.load_text("LET[0],72,73")
    assert answer(machine, "RUN\n") == "73\nOK\n"


def test_a_lent_slot_is_said_to_hide_ones_own_and_goes_with_its_listing(view):
    view.enter("10 ?1", "SAVE 0")
    view.open("10 ?2\nSAVE 0\n")
    view.enter("CLS", "FILES 0,0")
    assert "0 ?2" in view.machine.screen_text()
    assert [it for it in view.said if "has filled these slots: 0" in it]
    view.do("slots")
    question = view.session.question
    assert [it.label for it in question.items] == ["0, for now:    10 ?2"]
    assert "has filled these slots: 0" in question.text
    view.session.answer(None)
    view.open("10 ?3\n")
    view.do("undo")
    assert [*view.machine.look.lent_slots] == [0]
    view.do("redo")
    view.enter("LOAD 0")
    assert view.text == "10 ?1\n"


def test_a_program_that_two_windows_have_open_has_a_copy_for_each(view):
    view.enter("10 ?1")
    other = view.another()
    assert recoverable(other) == ["10 ?1\n"]
    other.enter("20 ?2")
    other.frames(70)
    assert {it.content for it in view.session.host.kept.copies()} == {b"10 ?1\n", b"10 ?1\n20 ?2\n"}


def test_a_copy_that_newer_ones_have_pushed_out_is_made_again(view):
    view.enter("10 ?1")
    work = view.session.host.kept
    for number in range(20):
        work.keep_unsaved(b"10 A=%d\n" % number)
    assert b"10 ?1\n" not in [it.content for it in work.copies()]
    view.frames(70)
    assert work.copies()[0].content == b"10 ?1\n"


@pytest.mark.parametrize(("command", "text"), [("NEW", "10 ?1\n"), ("LOAD 1", "10 ?2\n")])
def test_lent_slots_go_at_new_and_stay_for_another_part_of_their_listing(view, command, text):
    view.enter("10 ?1", "SAVE 0")
    view.open("10 ?2\nSAVE 0\n10 ?3\nSAVE 1\n")
    view.enter(command, "LOAD 0")
    assert view.text == text


def test_a_copy_that_failed_is_tried_again_even_after_its_program_has_gone(view, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(view.session.host.kept.storage, "write", full)
        view.enter("10 ?1", "NEW", "10 ?2")
    view.frames(70)
    assert {it.content for it in view.session.host.kept.copies()} == {b"10 ?1\n", b"10 ?2\n"}


def test_an_edit_in_the_listing_spares_machine_code_past_the_end(view):
    view.open("10 ?USR(#C14,1)\nPOKE #C14,1,48,112,71\n")
    text = view.text
    view.do("edit_line", 10)
    view.session.editor.strike(b":END\n")
    assert (view.text, "change the source" in view.refusals[0]) == (text, True)


def test_data_is_spared_to_the_byte():
    image, fitting = ONE[:20] + b"\7" + ONE[21:], b"?" * 14  # with 4 more, and the end mark's 2
    assert with_lines(image, [(10, fitting)]) == image_of((10, fitting))[:20] + image[20:]
    with pytest.raises(ListingError, match="change the source"):
        with_lines(image, [(10, fitting + b"?")])


def test_a_save_that_cannot_have_the_lock_changes_nothing(sit, tmp_path, monkeypatch):
    monkeypatch.setattr("ichigo.host.storage._LOCK_TIMEOUT_SECONDS", 0.01)
    it = sit(host=on_disk(tmp_path))
    for number in (1, 2):
        it.open(large(number, "WORD"))
        it.enter("SAVE 1")
    before = {path: path.read_bytes() for path in tmp_path.glob("1.*")}
    it.open(large(3, "WORD"))
    with FileLock(tmp_path / ".lock"):
        it.enter("SAVE 1")
    assert {path: path.read_bytes() for path in tmp_path.glob("1.*")} == before
    assert (it.machine.error, len(before)) == ("File error", 4)


@pytest.mark.parametrize("new", [Saved(THREE, b"3"), Saved(TWO, b"2b"), Saved(ONE), Saved(TWO)])
def test_a_save_that_is_cut_off_at_any_write_is_whole_or_changes_nothing(new):
    """Each state that the storage passes through is what a kill there would leave."""
    states = []

    class Watched(Memory):
        def write(self, name, content):
            states.append(dict(self.contents))
            super().write(name, content)

        def remove(self, name):
            states.append(dict(self.contents))
            super().remove(name)

    def seen(work):
        return work.slots(), {it.content for it in work.copies()}

    work = KeptWork(Watched())
    work.save(1, ONE, b"1")
    work.save(1, TWO, b"2")
    states.clear()
    work.save(1, *new)
    assert work.slots() == {1: new}
    for state in states:
        (after := KeptWork(Memory())).storage.contents = state
        found = seen(after)
        assert found == ({1: Saved(TWO, b"2")}, {b"1"}) or (found[0][1], b"2" in found[1]) == (
            new,
            True,
        )
        after.save(2, ONE)
        assert (seen(after)[0][1], seen(after)[1]) == (found[0][1], found[1])


def test_a_journal_from_elsewhere_writes_nothing_outside_the_folder(tmp_path):
    (folder := tmp_path / "slots").mkdir()
    (folder / ".journal").write_text(json.dumps({"../outside": "41", "9.bin": None}))
    assert answer(fresh(slots=folder), "10 ?1\nSAVE 1\n").startswith("Saved")
    assert [it.name for it in tmp_path.iterdir()] == ["slots"]


def test_the_console_keeps_and_loads_a_source_as_a_view_does(cli, listing):
    path = listing("POKE #700,9\n" + large("PEEK(#700)", "WORD"))
    cli("console", path, "--slots", "kept", stdin="SAVE 1\n")
    for _ in range(3):
        out = cli("console", "--slots", "kept", stdin="LOAD 1\nSAVE 1\nRUN\nLIST 20\n")[1]
        assert out.split()[6:10] == ["9", "OK", "20", "'WORD"]


def test_a_slot_that_starts_by_itself_starts_from_its_source(sit):
    it = sit()
    it.open("1 @ARUN\n" + large(7, "WORD"))
    it.enter("SAVE 0")
    (again := sit(host=it.host)).frames(9)
    assert (again.text, again.machine.screen_text().split()[-2]) == (it.text, "7")


def test_an_edit_that_a_watched_file_replaces_is_told_of_first(sit):
    it = sit(file="a.bas", has_buttons=True)
    it.host.files["a.bas"] = b"10 ?1\n"
    it.session.opening.open("a.bas")
    it.do("draw_glyph", 0, 0, True)
    drawn = it.text
    it.host.files["a.bas"] = b"10 ?2\n"
    it.session.opening.reload("a.bas", lambda: it.machine.read(it.host.read("a.bas")))
    it.frames(3)
    assert (it.said[0], it.remedy) == (
        "a.bas has changed. Your own edits are under Recover.",
        "recover",
    )
    assert recoverable(it) == [drawn]


def check_format_4(view, unsaved):
    for slot, text in {1: large(2, "SECOND"), 2: large(3, "LATER")}.items():
        view.enter(f"LOAD {slot}")
        assert view.text == text
    view.enter("LOAD 3", "CLS", "RUN")
    assert view.machine.screen_text().split() == ["OK", "RUN", "255", "OK"]
    assert set(recoverable(view)) >= unsaved


EARLIER = {large(1, "FIRST"), large(3, "EARLIER"), "10 ?5\n20 END\n30 END\n"}


def test_a_folder_of_format_4_opens_whole(sit, tmp_path):
    shutil.copytree(FORMAT_4 / "slots", tmp_path / "slots")
    check_format_4(sit(host=on_disk(tmp_path / "slots")), EARLIER)


def test_a_browsers_storage_of_format_4_opens_whole(open_tab):
    stored = json.loads((FORMAT_4 / "browser.json").read_text())
    (tab := open_tab()).storage.update(stored["storage"])
    tab.act = lambda _: None  # it must not write its own record as it goes
    tab.tab.update(stored["tab"])
    tab = open_tab(tab)
    assert (tab.text, tab.machine.variables["A"]) == ("A=6\n10 ?A\nSAVE 100\n", 6)
    assert ([*tab.machine.look.lent_slots], tab.open_rows) == ([100], ["99999 ?7"])
    check_format_4(tab, EARLIER)


def test_a_zip_of_format_4_opens_whole(open_tab):
    (tab := open_tab()).send_files("upload", {"slots.zip": (FORMAT_4 / "slots.zip").read_bytes()})
    check_format_4(tab, {"10 ?5\n20 END\n30 END\n", "A=6\n10 ?A\nSAVE 100\n"})


def test_a_desktops_whole_folder_is_uploaded_with_its_previous_copies(open_tab):
    files = {it.name: it.read_bytes() for it in (FORMAT_4 / "slots").iterdir()}
    (tab := open_tab()).send_files("upload", files)
    check_format_4(tab, EARLIER)


def test_download_all_has_every_firmwares_slots_and_the_program_that_has_no_copy(open_tab):
    (tab := open_tab(firmware="1.5")).enter("10 ?1", "SAVE 5", "SAVE 0")
    tab.storage.trouble = "full"
    tab.enter("10 ?2")
    tab.act("slots")
    tab.choose("Download all")
    packed = tab.downloads["slots.zip"]
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        assert sorted(map(archive.read, archive.namelist())) == [ONE, ONE, b"10 ?2\n"]
    tab.storage.clear()
    tab.storage.trouble = None
    (other := open_tab()).send_files("upload", {"slots.zip": packed})
    assert ([*other.session.host.kept.slots()], recoverable(other)) == ([0, 5], ["10 ?2\n"])


def test_a_pasted_save_does_not_outlast_its_listing_in_a_tab(open_tab):
    (tab := open_tab()).enter("10 ?1", "SAVE 0")
    tab.open("10 ?2\nSAVE 0\n")
    tab.send_files("upload", {"0.bin": THREE})
    tab.choose("Overwrite")
    assert "3" in tab.enter("CLS", "LRUN 0").split()
    tab.open("10 ?2\nSAVE 0\n")
    tab.open("10 ?4\n")
    (tab := open_tab(tab)).enter("LOAD 0", "20 END", "SAVE 0")
    assert (tab.text, tab.machine.error) == ("10 ?3\n20 END\n", None)


def test_overwrite_after_a_refusal_saves_the_source_too(open_tab):
    first, second = open_tab(), open_tab()
    first.open(large(1, "THEIRS"))
    first.enter("SAVE 0")
    second.open(large(1, "MINE"))  # its board's copy is the same
    second.enter("SAVE 0")
    second.choose("Overwrite")
    first.enter("LOAD 0")
    assert (first.text, large(1, "THEIRS") in recoverable(first)) == (large(1, "MINE"), True)
