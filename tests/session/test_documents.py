"""Opening, pasting, saving, sharing and recovering."""

import re
from urllib.parse import unquote

import pytest
from helpers import answer, fresh, image_of

from ichigo.host.stand_in import MemoryHost
from ichigo.host.system import System


def opened(sit, content, name="a.bas"):
    it = sit()
    it.host.files[name] = content
    it.session.opening.open(name)
    return it


def test_opening_says_what_was_loaded_until_it_has_run(sit):
    it = opened(sit, b"Hello\n10 WAIT 9")
    it.frames(2000)
    assert it.notes[-1] == "Loaded a.bas: 10 bytes. Press F5 to run it."
    assert {note.level for note in it.session.notes.current()} == {"information"}
    it.type("RUN\n")
    assert (it.notes, len(it.session.notes.all)) == ([], 2)


@pytest.mark.parametrize(("choice", "program"), [("2:", "10 ?3\n"), ("All", "10 ?3\n20 ?2\n")])
def test_several_listings_offer_a_choice(sit, choice, program):
    it = opened(sit, b"10 ?1\n20 ?2\n\n10 ?3")
    assert it.program == ""
    it.choose(choice)
    assert it.program == program


def test_save_asks_for_a_name_once(sit):
    it = sit()
    it.type("10 ?1\n")
    it.session.saving.save()
    it.choose("Save", "game")
    it.type("20 ?2\n")
    it.session.saving.save()
    assert (it.session.question, it.host.files) == (None, {"game.bas": b"10 ?1\n20 ?2\n"})


@pytest.mark.parametrize(
    ("content", "name", "written"),
    [
        (b"\xef\xbb\xbf10 ?1\r\n", "a.bas", b"10 ?2\n"),
        (image_of((10, b"?1")), "a.bin", image_of((10, b"?2"))),
    ],
    ids=["text", "image"],
)
def test_a_plain_file_is_saved_without_a_question(sit, content, name, written):
    it = opened(sit, content, name)
    it.type("10 ?2\n")
    it.session.saving.save()
    assert it.host.files[name] == written


@pytest.mark.parametrize(
    ("content", "later", "why"),
    [(b"My game\n10 ?1", None, "holds more"), (b"10 ?1", b"10 ?9", "someone else")],
)
def test_save_asks_before_it_loses_anything(sit, content, later, why):
    it = opened(sit, content)
    it.host.files["a.bas"] = later or content
    it.session.saving.save()
    assert why in it.session.question.text
    it.choose("Another name")
    it.choose("Save", "a.bas")
    assert ("exists" in it.session.question.text, it.host.files["a.bas"]) == (
        True,
        later or content,
    )
    it.choose("Overwrite")
    assert it.host.files["a.bas"] == b"10 ?1\n"


def test_after_new_the_old_file_is_not_written(sit):
    it = opened(sit, b"10 ?1\n")
    it.type("NEW\n10 ?2\n")
    it.session.saving.save()
    assert (it.session.question.entry, it.host.files["a.bas"]) == ("program.bas", b"10 ?1\n")


@pytest.mark.parametrize("text", ["10 ?1\r\nRUN\r\n", "?1\n"])
def test_a_line_or_two_is_typed(sit, text):
    it = sit()
    it.type("10 ?5\n")
    it.host.clipboard.put(text)
    it.session.opening.paste()
    assert answer(it.machine, "") == "1\nOK\n"


@pytest.mark.parametrize(
    "text", ["Look:\n10 ?1\n20 ?2\n30 ?3", "10 ?1 20 ?2 30 ?3", "10 ?1\n30 ?3"]
)
@pytest.mark.parametrize(("choice", "first"), [("Add", "5 ?5"), ("Replace", "10 ?1")])
def test_a_paste_over_a_program_asks_and_keeps_the_old_one(sit, text, choice, first):
    it = sit()
    it.type("5 ?5\n30 ?6\n")
    it.host.clipboard.put(text)
    it.session.opening.paste()
    it.choose(choice)
    assert (it.program.splitlines()[0], it.program.splitlines()[-1]) == (first, "30 ?3")
    it.session.close()
    assert it.copies == ["5 ?5\n30 ?6\n", it.program]


def test_recover_gives_each_copys_date(sit, tmp_path):
    it = sit(host=System(tmp_path))
    answer(it.machine, "10 ?1\nNEW\n")
    it.session.kept.recover()
    assert re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d ", it.session.question.items[0].label)


def test_recover_lists_the_copies_newest_first(sit):
    it = sit()
    it.type("10 ?1\nNEW\n10 ?2\nNEW\n")
    it.session.kept.recover()
    assert [item.label[-5:] for item in it.session.question.items] == ["10 ?2", "10 ?1"]
    it.session.answer(it.session.question.items[1])
    assert it.program == "10 ?1\n"


@pytest.mark.parametrize(("text", "has_code"), [("ｱ", True), ("🍓" * 120, False)])
def test_share_copies_a_link_and_shows_its_code_if_it_fits(sit, text, has_code):
    it = opened(sit, "".join(f"{n} '{text}\n" for n in range(1, 5)).encode())
    it.do("share")
    other = fresh()
    other.load(it.host.clipboard.get())
    assert other.peek(0xC00, 1024) == it.machine.peek(0xC00, 1024)
    assert bool(it.session.question.code) == has_code


def test_a_watched_file_is_reloaded_and_rerun(sit):
    it = sit(watched="a.bas", read=lambda: it.machine.read(it.host.read("a.bas")))
    it.type("10 GOTO 10\nRUN\n")
    it.host.files["a.bas"] = b"10 A=A+22"
    it.frames(120)
    assert it.machine.variables["A"] == 22


def test_under_watch_save_warns_of_the_comments_and_of_nobody_else(sit):
    host = MemoryHost()
    host.files["a.bas"] = b"10 ?1\n"
    it = sit(
        None, host, file="a.bas", watched="a.bas", read=lambda: it.machine.read(host.read("a.bas"))
    )
    host.files["a.bas"] = b"// my game\n10 ?2\n"
    it.frames(60)
    it.do("save")
    assert it.session.question.text.startswith("a.bas holds more than the program")


def test_save_copy_share_and_kept_copies_drop_a_last_space(sit):
    it = sit()
    it.type("10 PRINT 123456 \n")
    texts = [*it.copies]
    it.do("copy")
    texts.append(it.host.clipboard.get())
    it.do("share")
    texts.append(unquote(it.host.clipboard.get().partition("#")[2]))
    it.do("save")
    it.choose("Save", "a.bas")
    assert [*texts, it.host.files["a.bas"].decode()] == ["10 PRINT 123456\n"] * 4


def test_a_save_question_is_about_the_program_that_it_was_asked_for(sit):
    it = sit()
    it.type("10 ?2\nSAVE 1\n10 WAIT 99:LRUN 1\nRUN\n")
    it.do("save")
    it.frames(60)
    it.choose("Save", "a.bas")
    assert (it.program, it.host.files["a.bas"]) == ("10 ?2\n", b"10 WAIT 99:LRUN 1\n")


@pytest.mark.parametrize(("choice", "value"), [("Enter it", 2), ("Run without", 1)])
def test_run_asks_about_a_line_that_was_not_entered_and_leaves_it_in_sight(sit, choice, value):
    it = sit()
    it.type("10 A=1\n20 A=2")
    it.do("run")
    it.choose(choice)
    it.frames(5)
    assert (it.machine.variables["A"], "20 A=2" in it.machine.screen_text()) == (value, True)
