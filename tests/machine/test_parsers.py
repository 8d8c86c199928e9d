"""Any bytes, given to any parser of ours, give a result or a clear refusal."""

import re
from base64 import urlsafe_b64encode
from urllib.parse import quote

from helpers import answer, examples, fresh, image_of
from hypothesis import given, settings
from hypothesis import strategies as st

from ichigo import ListingError
from ichigo.devices.web import Response
from ichigo.files.patterns import parse_pattern
from ichigo.files.reading import decode
from ichigo.host.web import Gate

often = settings(max_examples=examples(300))


def soup(words, most=30):
    """The parser's own words, between which any bytes may stand. Random bytes alone go no depth."""
    known = st.sampled_from([it.encode() for it in words.split("|")])
    pieces = st.one_of(known, known, known, st.binary(max_size=4))
    return st.lists(pieces, max_size=most).map(b"".join)


def assert_is_clear(refusal):
    assert 10 < len(str(refusal)) < 600
    assert not re.search("[\0-\x1f\x7f-\x9f]", str(refusal))


def assert_loads_or_changes_nothing(content):
    machine = fresh()
    machine.load_text("1 'KEPT")
    try:
        notes = machine.load_text(content)
    except ListingError as refusal:
        assert_is_clear(refusal)
        assert machine.peek(0xC00, 1024) == image_of((1, b"'KEPT"))
    else:
        assert all(note and "\x1b" not in note for note in notes)


@often
@given(
    soup(
        "10 |20|32768 |0 |\n|\r|\r\n|?1|GOTO 10|'|\"|\t|NEW|SAVE 1|RUN|POKE#700,1|LET[0],"
        "|あ|漢|１０|\ufeff|<pre>|</pre>|<br>|<html>|&lt;|&#|```|@A|\\x|\0\0|POKE#C00,"
    )
)
def test_listings(content):
    assert_loads_or_changes_nothing(content)


fields = st.tuples(
    st.sampled_from(["prg", "text", "e0", "e127", "e999", "memoryMode", "MMLmode", "en"]),
    st.binary(max_size=1100).map(urlsafe_b64encode) | soup("10 ?1|%0A|cake|old|=|%|⏎|+"),
).map(lambda it: it[0].encode() + b"=" + it[1])
fragments = soup("10%20|%3F1|%0A|%0D|%|%E3%81|%82|%00|#|)|.| |POKE%20|](http|%FF|NEW")


@often
@given(
    st.sampled_from([b"https://a.test/#", b"see (http://a.test/?dc=1#"]),
    st.lists(fields, max_size=3).map(b"&".join) | fragments | fragments.map(quote).map(str.encode),
)
def test_links(site, fragment):
    assert_loads_or_changes_nothing(site + fragment)


@often
@given(
    soup(
        "x = 3, y = 3|, rule = |B3/S23|23/3|\n|\n|o|b|$|!|2|33|999999999999|O|.|*|#P |#Life 1.06\n"
        "|#r |-1 |4 5\n|･| "
    )
)
def test_patterns(content):
    try:
        pattern = parse_pattern(decode(content) if isinstance(content, bytes) else content)
    except ListingError as refusal:
        assert_is_clear(refusal)
    else:
        assert all(0 <= x < 32 and 0 <= y < 24 for x, y in pattern.centred())
        assert len(pattern.centred()) == len(pattern.cells) > 0


@often
@given(soup("C|d|G+|B-|R|N|L|T|O|<|>|$|.|0|1|9|32|64|99999999| |'", 40))
def test_mml(score):
    machine = fresh()
    machine.poke(0x700, score[:255])
    assert answer(machine, "PLAY #700:WAIT 30:PLAY:?SOUND()\n") == "0\nOK\n"
    assert all(0 <= tone.hertz <= 7830 for tone in machine.read_tones())


def print_bytes(machine, data):
    """As they are, which only CHR$ can do."""
    machine.poke(0xD00, data[:700] + b"\n")
    machine.type(f"UART 9,0:FOR I=0 TO {len(data[:700])}:?CHR$(PEEK(#D00+I));:NEXT:WAIT 30\n")
    machine.run(5)
    assert machine.error is None


PANCAKE_WORDS = (
    "CLEAR|LINE|CIRCLE|STAMP|STAMP1|STAMPS|IMAGE|VIDEO|SPRITE START|SPRITE CREATE|SPRITE MOVE"
    "|SPRITE FLIP|SPRITE ROTATE|SPRITE USER|SOUND|SOUND1|MUSIC SCORE|MUSIC PLAY|MUSIC LOAD|RESET"
    "|OUT|BPS|WBUF"
)
arguments = st.lists(st.integers(0, 4) | st.integers(0, 255), max_size=36).map(bytes)
pancake_lines = st.builds(
    lambda word, numbers, tune: b"PC %s %s %s\n" % (word.encode(), numbers.hex(" ").encode(), tune),
    st.sampled_from(PANCAKE_WORDS.split("|")),
    arguments,
    soup("C|G+|~|$|N|<|>|R", 8),
)
pancake_frames = st.builds(
    lambda code, numbers: bytes([0x80, len(numbers) + 3, code]) + numbers,
    st.integers(0, 0x18),
    arguments,
)


@often
@given(st.lists(pancake_lines | pancake_frames | st.binary(max_size=9), max_size=8).map(b"".join))
def test_pancake(data):
    machine = fresh(devices=["pancake"])
    print_bytes(machine, data)
    picture = machine.devices["pancake"].bitmap()
    assert (len(picture.dots), max(picture.dots) < 16) == (80 * 45, True)


mixjuice_lines = st.tuples(
    st.sampled_from(
        [
            *(b"MJ GET ", b"MJ GETS a.test/", b"MJ GET a.test", b"MJ POST START a.test/"),
            *(b"MJ POST END", b"MJ PCT ", b"MJ SPW ", b"MJ APC", b"MJ APD", b"MJ APS", b"MJ ", b""),
        ]
    ),
    soup("a.test|/|:|80|99999|0|@|#|?|..|%| |\r|text/plain", 6),
).map(b"".join)


@often
@given(st.lists(mixjuice_lines, max_size=5).map(b"\n".join))
def test_mixjuice(data):
    machine, requests = fresh(devices=["mixjuice"]), []
    gate = Gate(allowed=["a.test"], client=lambda it: requests.append(it) or Response(200, b""))
    machine.attached.use(gate)
    print_bytes(machine, data)
    for request in requests:
        assert request.host == "a.test"
        assert request.path.isascii() and request.path.isprintable() and " " not in request.path
