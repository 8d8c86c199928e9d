import html
from base64 import urlsafe_b64encode

import pytest
from helpers import FAULTS, POST, answer, fresh, image_of, needs_post, some_of

from ichigo import ListingError
from ichigo.files.writing import as_machine_bytes, as_text

FULL = "".join(f"{n} '{'A' * 123}\n" for n in range(1, 9))


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("10 ?1\n10 ?2", "row 2 of the file: it replaces the program's line 10, from row 1"),
        ('10 ?"A漢字"', "row 1 of the file: the machine has no code for 漢字: dropped"),
        ("Hello\nthere\n10 ?1\nRUN\n2024-01-02", "skipped 4 rows that are not program: 1-2, 4-5"),
        ("10 ?1\n0 ?2\n40000 ?3", "skipped 2 rows that are not program: 2-3"),
        ("\n10 ?1+", "row 2 of the file: the program's line 10 is not valid BASIC"),
        ("10 ?1\nSAVE 2", "row 2 of the file: SAVE fills slot 2 for this run only"),
        (
            "10 ?1\nFOR I=0 TO 1 STEP 0:NEXT",
            "row 2 of the file: stopped: set-up lines may take 60 s",
        ),
        ("10 ?1\n[200]=1", "row 2 of the file: Index out of range"),
        ("10 ?1 20 ?2 30 ?3", "row 1 of the file: 3 lines that ran together were cut apart"),
        ("10 A=1:\nC=3\n20 ?C", "row 2 of the file: run at once, since it has no number"),
        ("10 ?1\nNEW\n10 ?2", "it holds 2 listings"),
        ('10 ?"コ"'.encode("cp932"), "--encoding cp932"),
        ("https://example.org/#prg=CgACPzE&machineLanguage=rv32c", "--firmware 1.5"),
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
        (FULL + "9 A", "the program needs 1030 bytes"),
        ("\n10 '" + "A" * 197, "row 2 of the file is 201 characters long"),
        ("just prose", "no program"),
        (b"", "no program"),
        (bytes(1024), "no program"),
        (b"10 ?1\n" + b" " * (1 << 20), "1,048,582 bytes, and the limit is 1 MiB"),
        ("x\n" * 60000, "60,001 lines"),
        (f"POKE 0{',1' * 50}\n" * 1000, "106,000 characters of BASIC"),
        (" ".join(f"{n} A=1" for n in range(1, 301)), "the program needs 2400 bytes"),
        ("A=1\n" * 5000, "5,000 lines of BASIC"),
        ("A=1:B=2:C=3:D=4\n" * 700, "too many set-up lines"),
        ("<html>" + "<b>" * 70000, "70,001 tags"),
        ((FAULTS / "textedit.rtf").read_bytes(), "RTF: save it as plain text"),
        (b"PK\3\4" + bytes(26) + b"[Content_Types].xml\n10 ?1", "Word: save it as plain text"),
        ((FAULTS / "picture.png").read_bytes(), "PNG"),
        (b"GIF89a" + bytes(200), "GIF"),
        ("説明です".encode("cp932"), "no program.*--encoding cp932"),
        ("https://example.org/?dc=one,two,three", "on a server"),
        ("https://example.org/#prg=CgAG*", "prg= is damaged"),
        ("https://example.org/#section-2", "no program"),
        (FULL + "\n1 '" + "A" * 150, "the machine has 1024.*2 listings; --part"),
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
@pytest.mark.parametrize("code", some_of(range(256)))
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


@needs_post
@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_the_post_as_a_web_page(encoding):
    lines = POST.read_text(encoding="utf-8").splitlines()
    page = "<!DOCTYPE html><body>" + "".join(f"<p>{html.escape(it)}</p>\n" for it in lines)
    machine, plain = fresh(), fresh()
    plain.load(POST)
    machine.load_text(page.encode(encoding, "xmlcharrefreplace"))
    assert machine.peek(0xC00, 1024) == plain.peek(0xC00, 1024)


MHTML = (
    b'From: <Saved by Blink>\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n--b\r\n'
    b"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
    b"<html><p>10 A=3D=\r\n1</p>\r\n--b--\r\n"
)


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("10 A=B–1—2‐3〜4", [b"A=B-1-2-3~4"]),
        ('10\tA=2×3÷1ー1:?"\t×ー":\'÷', [b'A=2*3/1-1:?"\t\xd7\xb0":\'\xf7']),
        ("\u202a10\u2003A\u00ad=\u20601\u200d", [b"A=1"]),
        ("10 @ループ\t:GOTO @ループ", [b"@\xd9\xb0\xcc\xdf :GOTO @\xd9\xb0\xcc\xdf"]),
        ('10 ?"か\u3099"', [b'?"\xb6\xde"']),
        ("1. Type\n10 ?1\n2) Run", [b"?1"]),
        ("5 A\n```\n10 ?1\n```\nPOKE #C04,50\n20 lines", [b"?1"]),
        ("```\nsome shell\n```\n10 ?1", [b"?1"]),
        ("10 'X 20 A=1ー1 30 ?1 RUN", [b"'X", b"A=1-1", b"?1"]),
        ("10 ?1 20 ?2 30 IF A RUN", [b"?1", b"?2", b"IF A RUN"]),
        ("<html><style>\n10 x</style><pre>10 ?1\n20 ?&quot;A  B&quot;</pre>", [b"?1", b'?"A  B"']),
        (
            "<html><p>10\n  A=<b>1</b></p><table><tr><td>20<td>?2<tr><td>30<td>?3",
            [b"A=1", b"?2", b"?3"],
        ),
        ('<div style="white-space: pre-wrap"><div>10 ?1\n20 ?2</div></div>', [b"?1", b"?2"]),
        (b'<html>10 ?"\xb1&yen;"&nbsp;<br>', [b'?"\xb1\xa0"']),
        ('<html><a href="https://example.org/#10%20%3F1%0A">Play</a>', [b"?1"]),
        (MHTML, [b"A=1"]),
        ("https://example.org/?crt#10%20%3F1+2%0ARUN%0A", [b"?1+2"]),
        ("See (https://example.org/#10%20%3F(1)).", [b"?(1)"]),
        ("1. 開く https://example.org/#10%20%3F1%0Aで遊べます", [b"?1"]),
        ("https://example.org/#10 ?1", [b"?1"]),
        ("https://example.org/#prg=CgAEQ0xTAAAUAAQ_MSsy", [b"CLS", b"?1+2"]),
        ("https://example.org/#font=1_4&text=20+%3F1%2B2%0A&prg=CgAEQ0xT", [b"CLS", b"?1+2"]),
        (
            "https://example.org/#text=10+%27%E2%AC%9B%E2%AD%A3%E2%90%A1%E3%80%80%0A",
            [b"'\1\x1f\x7f\x80"],
        ),
        ("10 ?1\nhttps://example.org/#10%20%3F2%0A", [b"?1"]),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_as_people_save_them(content, texts):
    machine = fresh()
    machine.load_text(content)
    assert machine.peek(0xC00, 1024) == image_of(*zip((10, 20, 30), texts, strict=False))


LESSON = "Done:\n10 ?1\n20 ?2\n\n30 ?3\nA draft:\nA=5\n10 ?A\nNEW\n40 ?4\nNEW"


@pytest.mark.parametrize(("part", "printed"), [(1, "1\n2\n3\n"), (2, "5\n")])
def test_one_part(listing, part, printed):
    machine = fresh()
    assert not any("listings" in note for note in machine.load(listing(LESSON), part=part))
    assert answer(machine, "RUN\n") == printed + "OK\n"


def test_several_listings_get_one_note_and_none_for_replaced_lines():
    notes = fresh().load_text(LESSON.removesuffix("NEW"))
    assert [note[:19] for note in notes] == ["it holds 3 listings", "skipped 2 rows that"]


def test_a_links_eeprom_fills_slots():
    machine = fresh()
    machine.load("https://example.org/#text=1+LRUN+102%0A&e2=CgACPzc")
    assert answer(machine, "RUN\n") == "7\nOK\n"


def test_a_folder_fills_slots_and_loads_the_lowest(tmp_path, listing):
    listing("1 ?FILE():LRUN 100", "2.bas")
    listing(image_of((1, b"?9")), "100.bin")
    listing("not a slot", "100.previous.bin")
    machine = fresh()
    machine.load(tmp_path)
    assert answer(machine, "RUN\n") == "2\n9\nOK\n"
    for name, cause in (("100.bas", "the same slot"), ("50.bas", "50.bas: there is no slot 50")):
        listing("1 END", name)
        with pytest.raises(ListingError, match=cause):
            machine.load(tmp_path)
        (tmp_path / name).unlink()


@pytest.mark.parametrize(("text", "loaded"), [("10+%3F1", (10, b"?1")), ("", (5, b"?2"))])
def test_a_links_slot_is_the_program_only_if_it_has_no_other(text, loaded):
    machine, slot = fresh(), urlsafe_b64encode(image_of((5, b"?2"))[:9]).decode()
    machine.load_text(f"https://a.test/#e0={slot}&text={text}")
    assert machine.peek(0xC00, 1024) == image_of(loaded)


def test_indented_lines_load_as_plain_ones():
    machine = fresh()
    assert machine.load_text("  10 ?1\n\t20 ?2\n\u300030 ?3") == []
    assert machine.peek(0xC00, 1024) == image_of((10, b"?1"), (20, b"?2"), (30, b"?3"))


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("10 A=6 20 B=7 30 ?A*B RUN 42 OK", "42"),
        ("10 A=6 20 IF B RUN 30 ?A 40 END SAVE 1 RUN 6 OK", "6"),
        ("10 A=2\n20 B=5\n30 ?A*B\nRUN\n10\nOK", "10"),
        ("10 A=2\n20 B=5\n30 ?A*B\nTry it.\n20\nMore prose.", "10"),
        ("10 A=2\n20 B=5\n\n20\n\nPage three\n30 ?A*B", "10"),
        ("Slide one\n21\nType this.\n10 A=7\n20 ?A", "7"),
        ("10 A=2\n20 A=5\n30 ?A\n20\nRUN", "2"),
        ("10 A=2\n\n20 A=5\n\n20\n\n30 ?A", "2"),
    ],
)
def test_output_and_page_numbers_are_no_lines(text, printed):
    notes = (machine := fresh()).load_text(text)
    assert answer(machine, "RUN\n") == printed + "\nOK\n"
    assert not any("listings" in it or "not valid" in it for it in notes)


@pytest.mark.parametrize(("text", "printed"), [("LET[0],1,2:'data", "12"), ("[0]=1", "10")])
def test_assignments_alone_are_set_up_lines(text, printed):
    (machine := fresh()).load_text(text)
    assert answer(machine, "?[0];[1]\n") == printed + "\nOK\n"
