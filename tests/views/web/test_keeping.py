"""What a page keeps, and what it will not overwrite. No browser is needed."""

import io
import zipfile
from base64 import b64decode

import pytest
from helpers import image_of

LINK = "https://school.example/ichigo/#"
ONE, TWO = image_of((10, b"?1")), image_of((10, b"?2"))


def slot(tab, name):
    return b64decode(tab.storage[f"{name}.bin"])


def test_each_tab_has_its_own_program_after_a_reload(open_tab):
    first, second = open_tab(), open_tab()
    first.enter("10 ?1")
    second.enter("10 ?2")
    second.act("firmware")
    second.choose("1.5")
    first, second = open_tab(first), open_tab(second)
    assert (first.program, second.program) == (["10 ?1"], ["10 ?2"])
    assert second.parts["controls"]["firmware"] == "1.5"


def test_a_closed_tabs_program_can_be_recovered(open_tab):
    open_tab(open_tab()).enter("10 ?1")
    tab = open_tab()
    assert (tab.program, "Recover" in tab.notes) == ([], True)
    tab.act("recover")
    assert len(tab.parts["question"]["items"]) == 1
    tab.choose("10 ?1")
    assert tab.program == ["10 ?1"]


def test_only_the_latest_twenty_copies_are_kept(open_tab):
    tab = open_tab()
    for number in range(1, 23):
        tab.enter(f"{number} ?", "NEW")
    assert sorted(int(b64decode(it).split()[0]) for it in tab.storage.values()) == [*range(3, 23)]


def test_a_sites_game_starts_afresh_until_the_visitor_edits_it(open_tab):
    game = {"image": image_of((10, b"?7:POKE #C04,56")).hex()}
    tab = open_tab(open_tab(**game), **game)
    assert tab.parts["screen"]["text"].split() == ["RUN", "7", "OK"]
    tab.enter("20 ?9")
    assert open_tab(tab, **game).program[1:] == ["20 ?9"]


def test_a_slot_that_another_tab_saved_is_not_overwritten_unasked(open_tab):
    first, second = open_tab(), open_tab()
    first.enter("10 ?1", "SAVE 0")
    assert "File error" in second.enter("10 ?2", "SAVE 0")
    assert (slot(first, 0), "another tab" in second.parts["question"]["text"]) == (ONE, True)
    second.choose("Overwrite")
    assert (slot(first, 0), slot(first, "0.previous")) == (TWO, ONE)
    assert "File error" not in first.enter("CLS", "LOAD 0", "10 ?3", "SAVE 0")


@pytest.mark.parametrize(
    "program",
    [
        "1%20SAVE0",
        "1%20IF%20FILE()=1%20SAVE0:END%0A2%20SAVE1:LRUN1",
        "1%20POKE%23700,0,0,9:A=I2CW(%2350,%23700,2,%23702,1)",
    ],
)
@pytest.mark.parametrize("way", ["link", "paste"])
def test_a_link_cannot_overwrite_a_slot_unasked(open_tab, program, way):
    open_tab().enter("10 ?1", "SAVE 0", "SAVE 100")
    (tab := open_tab()).act(way, LINK + program + "%0ASAVE%200%0A")
    (tab := open_tab(tab)).act("run")
    assert "a link was opened" in tab.parts["question"]["text"]
    tab.act("answer", None, "")
    assert slot(tab, 0) == slot(tab, 100) == ONE


@pytest.mark.parametrize("trouble", ["full", "blocked"])
def test_storage_that_fails(open_tab, trouble):
    tab = open_tab()
    tab.storage.trouble = tab.tab.trouble = trouble
    assert "File error" in tab.enter("10 ?1", "SAVE 0")
    assert f"cannot save slot 0 in this browser's storage: it is {trouble}" in tab.notes
    assert tab.parts["isAtRisk"]
    tab.enter("NEW")
    tab.act("tab", "history")
    assert tab.parts["history"][-1][1] == "10 ?1"


def test_a_damaged_slot_or_record_is_no_crash(open_tab):
    tab = open_tab()
    tab.storage["0.bin"] = tab.tab["tab"] = "not Base64!"
    tab = type(tab)(".", tab._clock, tab.storage, tab.tab)
    assert ("File error" in tab.enter("LOAD 0"), "slot 0 is damaged" in tab.notes) == (True, True)


def test_slots_come_and_go_as_a_desktops_files(open_tab):
    tab, data = open_tab(), bytes(range(256)) * 4
    tab.send_files("upload", {"0.bin": ONE, "1.bas": b"10 ?2\r\n", "100.bin": data, "a.txt": b""})
    assert "a.txt is not named by slot" in tab.notes
    tab.send_files("upload", {"0.bin": TWO, "2.bin": TWO})
    assert (slot(tab, 0), "2.bin" in tab.storage) == (ONE, False)
    tab.choose("Overwrite")
    tab.act("slots")
    tab.choose("Download all")
    with zipfile.ZipFile(io.BytesIO(tab.downloads["slots.zip"])) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert files == {"0.bin": TWO, "1.bin": TWO, "2.bin": TWO, "100.bin": data}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"1.bin": ONE, "50.bin": ONE}, "50.bin names no slot"),
        ({"1.bin": ONE, "1.bas": b"10 ?1"}, "two files name slot 1"),
        ({"big.bas": b" " * (2**20 + 1)}, "the limit is 1 MiB"),
    ],
)
def test_a_bad_file_changes_nothing(open_tab, files, words):
    (tab := open_tab()).send_files("open", files)
    assert (words in tab.notes, tab.storage, tab.program) == (True, {}, [])


def test_a_shared_link_is_for_this_site_and_opens_there(open_tab):
    (tab := open_tab()).enter('10 ?"a+b"')
    tab.act("share")
    assert tab.clipboard.get() == LINK + "10%20%3F%22a%2Bb%22%0A"
    (friend := open_tab()).act("link", tab.parts["question"]["entry"])
    assert friend.program == ['10 ?"a+b"']


def test_mixjuice_reads_only_the_sites_pages(open_tab, tmp_path, monkeypatch):
    monkeypatch.setattr("ichigo.host.web.fetch", pytest.fail)
    (tmp_path / "pages/a.example").mkdir(parents=True)
    (tmp_path / "pages/a.example/p").write_text("10 ?5\n")
    tab = open_tab(devices=["mixjuice"])
    tab.enter('?"MJ GET a.example/p"')
    tab.frames(120)
    assert tab.program == ["10 ?5"]
    tab.enter('?"MJ GET b.example/p"')
    assert "only the pages" in tab.notes


def test_hiding_the_tab_keeps_the_latest_edit_at_once(open_tab):
    tab = open_tab()
    tab.enter("10 ?1")
    tab._page.act('["paste", "20 ?777\\n"]')
    tab.frames(5)
    tab._page.act('["hide"]')
    tab = open_tab()
    tab.act("recover")
    tab.choose("10 ?1")
    assert tab.program == ["10 ?1", "20 ?777"]


def test_the_page_is_given_the_picture_and_told_what_is_an_estimate(open_tab):
    tab = open_tab(firmware="1.2.3")
    tab.enter("CLS:POKE #900,1:WAIT 999")
    picture = tab.parts["picture"]
    assert (picture["size"], sum(b64decode(picture["dots"]))) == ([256, 192], 64)
    assert "estimate" in tab.parts["stopwatch"]["caveat"]
