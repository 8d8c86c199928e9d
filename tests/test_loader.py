import pytest
from helpers import POST, answer, fresh, image_of, needs_post

from ichigo import ListingError
from ichigo.files.writing import as_machine_bytes, as_text

FULL = "".join(f"{n} '{'A' * 123}\n" for n in range(1, 9))


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("10 ?1\n10 ?2", "line 2: it replaces the program's line 10, from line 1"),
        ('10 ?"A漢字"', "line 1: the machine has no code for 漢字: dropped"),
        ("Hello\nthere\n10 ?1\nRUN\n2024-01-02", "skipped 4 lines that are not program: 1-2, 4-5"),
        ("10 ?1\n0 ?2\n40000 ?3", "skipped 2 lines that are not program: 2-3"),
        ("\n10 ?1+", "line 2: the program's line 10 is not valid BASIC"),
        ("10 ?1\nSAVE 2", "line 2: SAVE fills slot 2 for this run only"),
        ("10 ?1\nFOR I=0 TO 1 STEP 0:NEXT", "line 2: stopped: set-up lines may take 60 s"),
        ("10 ?1\n[200]=1", "line 2: Index out of range"),
        ("10 ?1 20 ?2 30 ?3", "line 1: 3 lines that ran together were cut apart"),
        ("1 'A 7 'B 5 'C 20 ?1", "it can be cut in two ways at column 6"),
    ],
)
def test_notes(content, note):
    assert any(note in found for found in fresh().load_text(content))


def test_what_is_passed_over_in_silence():
    assert fresh().load_text("```basic\nLIST\n' hi\nREM x\n\n10 ?1\nOK\n```\n") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FULL + "9 A", "line 9 does not fit: the program needs 1030 bytes"),
        ("\n10 '" + "A" * 197, "line 2 is 201 characters long"),
        ("just prose", "no program"),
        (b"", "no program"),
        (bytes(1024), "no program"),
        (b"10 ?1\n" + b" " * (1 << 20), "1,048,582 bytes, and the limit is 1 MiB"),
        ("x\n" * 60000, "60,001 lines"),
        (f"POKE 0{',1' * 50}\n" * 1000, "106,000 characters of BASIC"),
        (" ".join(f"{n} A=1" for n in range(1, 301)), "the program needs 2400 bytes"),
        ("A=1\n" * 5000, "5,000 lines of BASIC"),
        ("<!DOCTYPE html>\n<pre>\n10 ?1\n</pre>", "copy the page's text"),
        (b"\xff\xfe1\x000", "cannot decode"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_refusal_names_its_cause_and_changes_nothing(content, cause):
    machine = fresh()
    machine.load_text("A=7\n10 ?1")
    before = machine.peek(0x700, 0x902)
    with pytest.raises(ListingError, match=cause):
        machine.load_text(content)
    assert machine.peek(0x700, 0x902) == before


def test_a_run_on_listing_of_many_short_lines():
    machine = fresh()
    machine.load_text(" ".join(f"{n} ?1" for n in range(1, 171)))
    assert machine.peek(0xC00, 1024) == image_of(*((n, b"?1") for n in range(1, 171)))


def test_exactly_1024_bytes_fit():
    machine = fresh()
    machine.load_text(FULL)
    assert answer(machine, "?FREE()\n") == "0\nOK\n"


def test_set_up_lines_reach_the_pcg_the_variables_and_spare_memory():
    machine = fresh()
    machine.load_text(
        "10 ?PEEK(#700),[1],PEEK(#F03)\nPOKE #700,9:LET[0],1,2\nFOR I=0 TO 3:POKE #F00+I,I:NEXT"
    )
    assert answer(machine, "RUN\n") == "9 2 3\nOK\n"


def test_a_files_save_never_overwrites_saved_work(tmp_path):
    answer(fresh(slots=tmp_path), "10 ?1\nSAVE 1\n")
    machine = fresh(slots=tmp_path)
    machine.load_text("10 ?2\nSAVE 1\nNEW\n10 LRUN 1")
    assert answer(machine, "RUN\n") == "2\nOK\n"
    assert (tmp_path / "1.bin").read_bytes() == image_of((10, b"?1"))


def test_a_slot_image_may_be_cut_short():
    machine, image = fresh(), image_of((10, b"?12"), (300, b"END"))
    machine.load_text(image.rstrip(b"\0"))
    assert machine.peek(0xC00, 1024) == image


def test_an_eeprom_image_fills_slots_from_100():
    machine = fresh()
    notes = machine.load_text(
        image_of((1, b"LRUN FILE()+2")) + b"\xff" * 1024 + image_of((1, b"?3"))
    )
    assert "100-102" in notes[0]
    assert answer(machine, "RUN\n") == "3\nOK\n"


def test_an_encoding_can_be_named(listing):
    machine = fresh()
    machine.load(listing('10 ?"テスト"'.encode("euc_jp")), encoding="euc_jp")
    assert machine.peek(0xC00, 1024) == image_of((10, b'?"\xc3\xbd\xc4"'))


def test_codes_that_python_takes_for_spaces_or_line_ends_are_kept():
    machine = fresh()
    machine.load_text(b"10 '\x0b\x0c\x1c\x85\xa0\r\n")
    assert machine.peek(0xC00, 1024) == image_of((10, b"'\x0b\x0c\x1c\x85\xa0"))


@pytest.mark.parametrize("write", [lambda image: as_text(image).encode(), as_machine_bytes])
@pytest.mark.parametrize("code", range(256))
def test_every_code_is_written_and_loaded_back(write, code):
    image = image_of((10, b'?"%c":\'%c' % (code, code)), (20, b"%c" % code))[:-1] + b"\x07"
    machine = fresh()
    machine.load_text(write(image))
    assert machine.peek(0xC00, 1024) == image


def test_kana_bytes_that_happen_to_be_utf_8_load_back():
    machine, image = fresh(), image_of((10, b'?"\xc3\xbd"'))
    machine.load_text(as_machine_bytes(image))
    assert machine.peek(0xC00, 1024) == image


def test_a_plain_program_is_written_plainly():
    assert as_text(image_of((10, b'?"\xb1\xec"'), (20, b"GOTO 10"))) == '10 ?"ｱ🐱"\n20 GOTO 10\n'


@needs_post
def test_the_post_fills_the_memory():
    machine = fresh()
    machine.load(POST)
    assert answer(machine, "?FREE()\n") == "0\nOK\n"
