"""Text that we write loads back, and still does when a person has edited it."""

import pytest
from helpers import FAULTS, ROOT, answer, fresh, image_of
from hypothesis import given
from hypothesis import strategies as st

from ichigo.files.tidying import tidied
from ichigo.files.writing import as_text

FORMAT_2, FORMAT_3 = ROOT / "tests/data/format-2", ROOT / "tests/data/format-3"


def loaded(text):
    machine = fresh()
    machine.load_text(text)
    return machine.peek(0xC00, 1024)


def typed(keys):
    machine = fresh()
    answer(machine, keys)
    return machine.peek(0xC00, 1024)


texts = st.binary(min_size=1, max_size=254) | st.sampled_from(
    [b"PRINT 123456 ", b"CLS ", b"5", b"A=\xe5", b"?1 20 ?2 30 ?3", b". Type", b" "]
)


@given(st.lists(texts, min_size=1, max_size=3))
def test_every_line_is_written_whole_and_survives_a_line_added_above(texts):
    lines = list(enumerate(texts, 10))
    text = as_text(image_of(*lines))
    assert [row[:2] for row in text.split("\n")[:-1]] == [str(number) for number, _ in lines]
    assert loaded("5 CLS\n" + text) == image_of((5, b"CLS"), *lines)


def test_what_a_deleted_line_left_behind_cannot_land_in_an_added_one():
    image = typed('10 CLS\n20 PRINT "A LONG LINE"\n20\n')
    assert loaded(as_text(image)) == image
    edited = loaded(as_text(image) + '30 PRINT "ANOTHER, LONGER LINE"\n')
    assert edited == image_of((10, b"CLS"), (30, b'PRINT "ANOTHER, LONGER LINE"'))


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("10 PRINT 123456 \n20 CLS  \n30 'A \n", "10 PRINT 123456\n20 CLS\n30 'A\n"),
        ('10 ?"A \n20 ?"B" \n', '10 ?"A \n20 ?"B"\n'),
        ("10 CLS\n20 PRINT 1234\n20\n", "10 CLS\n"),
        ("10 ?PEEK(#F00) \nPOKE #F00,7\n", "10 ?PEEK(#F00)\nPOKE #F00,7\n"),
    ],
)
def test_what_means_nothing_is_dropped(keys, text):
    assert as_text(tidied(typed(keys))) == text


@pytest.mark.parametrize(
    "keys",
    [
        "10 'A \n20 ?PEEK(#C05)\n",
        "10 ?PEEK(#C14)\nPOKE #C14,7\n",
        "10 ?PEEK(4096-FREE()+2)\nPOKE #C1C,7\n",
        "10 GOTO 20\n20   \n",
    ],
)
def test_what_the_program_may_need_is_kept(keys):
    assert tidied(image := typed(keys)) == image


def test_a_poke_that_has_come_to_lie_in_a_line_is_named(cli):
    status, _, notes = cli("check", FAULTS / "edited-tail.bas")
    assert (status, "changes the text of the program's line 20" in notes) == (1, True)


@pytest.mark.parametrize("name", ["converted.txt", "converted.bytes", "link.txt"])
@pytest.mark.parametrize("folder", [FORMAT_2, FORMAT_3], ids=lambda it: it.name)
def test_what_a_release_wrote_loads_whole_and_is_not_called_damaged(cli, folder, name):
    machine = fresh()
    machine.load(folder / name)
    assert machine.peek(0xC00, 1024) == (folder / "converted.bin").read_bytes()
    assert "changes the text" not in cli("check", folder / name)[2]


@pytest.mark.parametrize(
    ("folder", "unsaved"),
    [(FORMAT_2, [(10, b"?2"), (20, b"PRINT 123456 ")]), (FORMAT_3, [(10, b"?3"), (20, b"A=\xe5")])],
)
def test_a_releases_slot_folder_opens_whole(folder, unsaved):
    machine = fresh(slots=folder / "slots")
    assert answer(machine, "LRUN 1\n") == "2\nOK\n"
    for name, lines in (("1.previous.bin", [(10, b"?1")]), ("unsaved-*", unsaved)):
        machine.load(next((folder / "slots").glob(name)))
        assert machine.peek(0xC00, 1024) == image_of(*lines)
