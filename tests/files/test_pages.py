"""Saved web pages, and files written to trip the loader."""

import pytest
from helpers import FAULTS, answer, fresh, image_of

from ichigo import ListingError

MIME = "MIME-Version: 1.0\nContent-Type: multipart/related; "
FULL = [(number, b"'" + b"X" * 123) for number in range(100, 900, 100)]


def loaded(page):
    machine = fresh()
    machine.load_text(page.encode())
    return machine.peek(0xC00, 1024)


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("<div>10 ?1\n  20 <b>PRINT</b> 2</div>", [(10, b"?1"), (20, b"PRINT 2")]),
        ("<div>10 LC\n5,5</div>", [(10, b"LC 5,5")]),
        ("<div>10 ?1</div>\n<div>20 ?2</div>", [(10, b"?1"), (20, b"?2")]),
        ("<p>10 ?1<p>20 PRNIT<p>30 ?3<p>45 likes", [(10, b"?1"), (20, b"PRNIT"), (30, b"?3")]),
        ("<pre>10 ?1\n20 PRNIT</pre>", [(10, b"?1"), (20, b"PRNIT")]),
        ("<p>10 PRNIT", [(10, b"PRNIT")]),
        (
            r'<p>3 steps<script>a("10 ?\"\u0041\"\n2 cups") // 20 ?2</script>',
            [(10, b'?"A"'), (20, b"?2")],
        ),
        ("<script>a(`\n 10 ?1\n`); b('20 ?\\'2')</script>", [(10, b"?1")]),
        ('<p>10 ?1<script>a("20 ?2")</script>', [(10, b"?1")]),
    ],
)
def test_a_pages_listing(body, lines):
    assert loaded("<html>" + body) == image_of(*lines)


@pytest.mark.parametrize("page", ["<p>12 comments<p>{}", "<div>{}</div><div>12 comments</div>"])
def test_a_stray_number_beside_a_full_listing_is_prose(page):
    listing = "<br>".join(f"{number} {text.decode()}" for number, text in FULL)
    assert loaded("<html>" + page.format(listing)) == image_of(*FULL)


@pytest.mark.parametrize(
    "content",
    [
        "<!---->" * 1000 + "x",
        ("http://a#" + " " * 4080 + "x\n") * 255,
        MIME + 'a="' + ";" * 40000 + "\n\nx",
        MIME + "boundary*=a; boundary*0=b\n\nx",
        MIME + "boundary*=idna''a\n\nx",
        MIME + "boundary=b\n\n--b\n" + "Content-Type: message/rfc822\n\n" * 2000,
    ],
    ids=range(6),
)
def test_a_file_that_trips_a_library_is_refused(content):
    with pytest.raises(ListingError, match="holds no program"):
        loaded(content)


def test_a_fault_of_our_own_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setattr("webencodings.decode", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        loaded("10 ?1")


def test_ichigocakes_basic_is_named(cli):
    status, _, notes = cli("run", FAULTS / "cake.bas", "--headless")
    assert (status, "IchigoCake" in notes, "Syntax error in 10" in notes) == (1, True, True)


@pytest.mark.parametrize(
    ("name", "printed"), [("glued", "42\nDONE\n"), ("lost", "9\n6\n"), ("new", "FRESH\n")]
)
def test_a_worksheet_runs_as_a_pupil_would_type_it(name, printed):
    (machine := fresh()).load(FAULTS / f"{name}.html")
    assert answer(machine, "RUN\n") == printed + "OK\n"


@pytest.mark.parametrize(
    ("body", "numbers"),
    [
        ("<div>10 ?1\n20 ?2</div>Now:<div>30 ?3\nRUN\n10\n</div>", [10, 20, 30]),
        ("<div>10 ?1\n20 ?2</div>Now:<div>30 ?3\n10\nRUN</div>", [20, 30]),
        ("<pre>10 ?1\n20 ?2</pre><pre>20\n30 ?3</pre>", [10, 30]),
        ("<script>a(`10 ?1\n20 ?2`); a(`10\n30 ?3`); b('20', 'new')</script>", [20, 30]),
        ("<div>10 ?1<br>20 ?2</div><div>20</div>", [10, 20]),
        ("<div>10 ?1</div><div>20 ?2</div><div>Likes</div><div>20</div>", [10, 20]),
    ],
)
def test_a_bare_number_deletes_its_line_only_from_inside_a_listing(body, numbers):
    lines = [(it, b"?%d" % (it // 10)) for it in numbers]
    program = image_of(*lines)[: 6 * len(lines) + 2]  # a deletion leaves the bytes beyond
    assert loaded("<html>" + body).startswith(program)


@pytest.mark.parametrize(
    "page", [(FAULTS / "prose.html").read_text(), "<html><p>12 comments<p>3 CATS!<p>2024"]
)
def test_a_page_of_prose_with_numbers_holds_no_program(page):
    with pytest.raises(ListingError, match="holds no program"):
        loaded(page)
