"""What a page keeps, and what it will not overwrite. No browser is needed."""

import io
import json
import zipfile
from base64 import b64decode

import pytest
from helpers import FAULTS, ROOT, image_of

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
    assert second.parts["actions"]["firmware"]["words"] == "1.5"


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
    assert (slot(first, 0), second.notes) == (TWO, "wrote slot 0")
    assert "File error" not in first.enter("CLS", "LOAD 0", "10 ?3", "SAVE 0", "10 ?4", "SAVE 0")
    (tab := open_tab()).act("recover")
    tab.choose("10 ?1")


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
    (tab := open_tab()).act(way, LINK + program + "%0ASAVE%202%0A")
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
    assert tab.parts["history"][0]["text"] == "10 ?1"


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
    assert (slot(tab, 0), "2.bin" in tab.storage) == (ONE, True)
    tab.choose("Overwrite")
    tab.act("slots")
    tab.choose("Download all")
    with zipfile.ZipFile(io.BytesIO(tab.downloads["slots.zip"])) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if ".bin" in name}
    assert files == {"0.bin": TWO, "1.bin": TWO, "2.bin": TWO, "100.bin": data}


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("250.bin", TWO, "250.bin names no slot"),
        ("1.bas", b"10 ?2", "1.bas was left out"),
        ("2.bas", b" " * (2**20 + 1), "2.bas: "),
        ("a.zip", b"PK", "a.zip: cannot read it"),
    ],
    ids=["no slot", "twice", "too large", "damaged zip"],
)
def test_upload_restores_all_that_it_can_and_names_the_rest(open_tab, name, content, words):
    (tab := open_tab()).send_files("open_files", {"1.bin": ONE, name: content, "3.bin": TWO})
    assert (words in tab.notes, sorted(tab.storage)) == (True, ["1.bin", "3.bin"])
    assert (slot(tab, 1), slot(tab, 3)) == (ONE, TWO)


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
    tab.enter("10 CLS:POKE #900,1", "20 WAIT 1:GOTO 20", "RUN")
    picture = tab.parts["picture"]
    assert (picture["size"], sum(b64decode(picture["dots"]))) == ([256, 192], 64)
    assert tab.parts["stopwatch"] is None  # for so small a program
    tab.act("debug")
    assert "estimate" in tab.parts["stopwatch"]["caveat"]


def test_a_reload_does_not_defeat_the_guard(open_tab):
    first, second = open_tab(), open_tab()
    first.enter("10 ?1", "SAVE 1")
    second.enter("LOAD 1", "10 ?2", "SAVE 1")
    first = open_tab(first)
    for _ in range(2):
        assert "File error" in first.enter("CLS", "SAVE 1")
        first.act("answer", None, "")
    assert slot(first, 1) == TWO


SITE = {"title": "game", "image": image_of((10, b"LRUN 1")).hex(), "slots": [(1, ONE.hex())]}


def test_a_save_to_the_sites_own_slot_lasts_until_the_site_changes_that_slot(open_tab):
    open_tab(**SITE).enter("10 ?2", "SAVE 1")
    assert open_tab(**SITE).program == ["10 ?2"]
    newer = open_tab(**SITE | {"slots": [(1, image_of((10, b"?3")).hex())]})
    assert (newer.program, slot(newer, 1)) == (["10 ?3"], TWO)
    assert "File error" in newer.enter("SAVE 1")


def test_there_is_a_way_back_to_the_sites_game_which_keeps_the_visitors_work(open_tab):
    tab = open_tab(**SITE)
    assert not tab.parts["actions"]["sites_program"]["is_possible"]
    tab.act("workbench")
    tab.enter("10 ?2", "SAVE 1", "10 ?4")
    (tab := open_tab(tab, **SITE)).act("sites_program")
    tab.choose("Use the site's")
    assert (tab.program, slot(tab, 1)) == (["10 ?1"], TWO)
    tab = open_tab(tab, **SITE)
    assert tab.parts["actions"]["sites_program"]["is_possible"] is False
    tab.act("recover")
    tab.choose("10 ?4")


@pytest.mark.parametrize("action", ["upload", "open_files"])
def test_the_zip_of_all_slots_comes_back(open_tab, action):
    (tab := open_tab()).enter("10 ?1", "SAVE 0", "10 ?2", "SAVE 100")
    tab.act("slots")
    tab.choose("Download all")
    tab.storage.clear()
    tab.send_files(action, {"slots.zip (1).txt": tab.downloads["slots.zip"]})
    assert (slot(tab, 0), slot(tab, 100)) == (ONE, TWO)


@pytest.mark.parametrize(
    "name", ["0.bin.txt", "0.bin (1).txt", "0 (1).bin", "0(2).bin", "0-1.bin", "0 2.bin"]
)
def test_a_second_download_of_a_slot_comes_back(open_tab, name):
    (tab := open_tab()).send_files("upload", {name: ONE})
    assert slot(tab, 0) == ONE


def zipped(content, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        archive.writestr("0.bin", content)
    return file.getvalue()


def test_a_bad_zip_changes_nothing(open_tab):
    good, packed = zipped(bytes(1024)), zipped(bytes(1024), zipfile.ZIP_LZMA)
    damaged = [b"PK", *(it[:35] + b"\xff" * 9 + it[44:] for it in (good, packed))]
    for content in (large := zipped(bytes(1 << 24)), *damaged):
        (tab := open_tab()).send_files("upload", {"a.zip": content})
        why = "too large" if content is large else "cannot read it"
        assert (why in tab.notes, tab.storage) == (True, {})


@pytest.mark.parametrize("version", [2, 3])
def test_what_an_earlier_release_stored_opens_whole(open_tab, version):
    stored = json.loads((ROOT / f"tests/data/format-{version}/browser.json").read_text())
    (tab := open_tab()).storage.update(stored["storage"])
    tab.act = lambda _: None  # it must not write its own record as it goes
    tab.tab.update(stored["tab"])
    tab = open_tab(tab)
    assert (tab.program, [*tab.parts["devices"]]) == (["10 ?4"], ["lcd"])
    assert tab.enter("CLS", "LRUN 1").split()[-2:] == ["2", "OK"]
    tab.act("recover")
    assert {it["label"][-5:] for it in tab.parts["question"]["items"]} == {
        "10 ?1",
        "10 ?3",
        "10 ?4",
    }


def test_notes_change_with_the_language_and_a_sensor_outlasts_a_reload(open_tab):
    tab = open_tab(devices=["thermometer"])
    tab.act("sense", "thermometer", [33])
    tab.enter("?I2CW(#3E,0):SAVE 7")
    english = [it["text"] for it in tab.parts["notes"]["rows"]]
    tab.act("language", "ja")
    assert [it["text"].isascii() for it in tab.parts["notes"]["rows"]] == [False] * 2
    tab.act("language", "en")
    assert [it["text"] for it in tab.parts["notes"]["rows"]] == english
    assert open_tab(tab).parts["devices"]["thermometer"]["title"] == "33.0 °C"


SET_UP = b"POKE #700,1,48,112,71\n10 ?USR(#700,41)\n"


@pytest.mark.parametrize("way", ["open", "paste"])
def test_set_up_lines_outlast_a_reload_and_go_into_links_and_downloads(open_tab, way):
    tab = open_tab()
    if way == "open":
        tab.send_files("open_files", {"a.bas": SET_UP})
    else:
        tab.act("paste", SET_UP.decode())
    (tab := open_tab(tab)).act("run")
    assert tab.parts["screen"]["text"].split() == ["RUN", "42", "OK"]
    tab.act("save")
    tab.act("answer", 0, " ")
    tab.act("answer", 0, "hana")
    assert tab.downloads == {"hana.bas": SET_UP}
    tab.act("share")
    (friend := open_tab()).act("link", tab.parts["question"]["entry"])
    assert "42" in friend.enter("RUN")


def test_slots_that_a_listing_filled_outlast_a_reload_and_are_downloaded(open_tab):
    text = b"10 ?7\nSAVE 1\nNEW\n10 LRUN 1\n"
    (tab := open_tab()).send_files("open_files", {"a.bas": text})
    tab.choose("All")
    (tab := open_tab(tab)).act("save")
    tab.act("answer", 0, "a.bas")
    assert (tab.downloads["a.bas"], tab.enter("CLS", "RUN").split()[-2]) == (text, "7")


def test_a_large_program_is_saved_reloaded_and_shared(open_tab):
    source = (FAULTS / "blocks.bas").read_bytes()
    (tab := open_tab()).send_files("open_files", {"blocks.bas": source})
    assert "Saved 1000byte" in tab.enter("SAVE 0")
    assert len(slot(tab, 0)) == 1024
    tab = open_tab(tab)
    assert tab.program == source.decode().splitlines()
    tab.act("slots")
    tab.choose("Download all")
    tab.storage.clear()
    (other := open_tab()).send_files("upload", {"slots.zip": tab.downloads["slots.zip"]})
    other.enter("LOAD 0", "10 'MINE", "SAVE 0")
    assert other.program == ["10 'MINE", *source.decode().splitlines()[1:]]
    other.act("share")
    assert "board's copy" in other.parts["question"]["text"]
    (friend := open_tab()).act("link", other.parts["question"]["entry"])
    assert (len(friend.image), friend.program[0]) == (1024, "1 'MINE")


def test_download_all_carries_unsaved_work_to_another_browser(open_tab):
    (tab := open_tab()).enter("10 ?1")
    tab.act("slots")
    tab.choose("Download all")
    tab.storage.clear()
    (other := open_tab()).send_files("upload", {"slots.zip": tab.downloads["slots.zip"]})
    assert "Recover" in other.notes
    other.act("recover")
    other.choose("10 ?1")
    assert other.program == ["10 ?1"]


def test_a_game_that_is_loaded_by_typing_leaves_the_letters(open_tab):
    (tab := open_tab()).enter("10 IF !BTN() CONT", "SAVE 0", "LOAD 0")
    assert tab.parts["touchKeys"] is None
