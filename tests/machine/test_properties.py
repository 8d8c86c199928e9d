"""What must hold for any text, any keys and any slicing."""

import random
from contextlib import suppress

import pytest
from helpers import answer, examples, fresh, image_of, started, state
from hypothesis import example, given, settings
from hypothesis import strategies as st
from random_programs import program

from ichigo import ListingError
from ichigo.basic.lint import check_line
from ichigo.basic.probe import Probe
from ichigo.basic.reader import table_of
from ichigo.board.clock import instants
from ichigo.board.firmware import FIRMWARES
from ichigo.board.image import lines_of
from ichigo.files.writing import as_link, as_machine_bytes, as_text

WORDS = [
    *table_of(FIRMWARES["1.5"]).spellings,
    *"ABI019: \n",
    "#C04",
    "#900",
    "32767",
    "@A",
    "10 ",
    "RUN\n",
]
soup = st.lists(st.sampled_from(WORDS), max_size=40).map("".join)
editing = st.lists(st.sampled_from([*range(32), 127, *b"10?AAAAAAA"]), max_size=300).map(bytes)
programs = st.builds(
    lambda seed, meddling: program(random.Random(seed), meddling), st.integers(), st.booleans()
)


def assert_still_works(machine):
    machine.load_text("10 UART 1:VIDEO 1:?6*7")
    machine.drop_typed_keys()
    assert "42\n" in answer(machine, "  \x13\x0cRUN\n")


@settings(max_examples=examples(300))
@given(
    st.sampled_from(["1.4.3", "1.5"]),
    st.lists(soup.map(str.encode) | editing | st.binary(), max_size=5),
)
def test_no_keys_break_the_machine(firmware, bursts):
    machine = fresh(firmware)
    for keys in bursts:
        machine.type(keys + b"\n")
        machine.advance(0.1)
        machine.press("ESC")
    assert_still_works(machine)


@given(st.sampled_from([1, 3, 5, 7]), st.binary(min_size=768, max_size=768), editing)
def test_the_cursor_stays_on_a_full_screen_of_any_size(video, cells, keys):
    machine = fresh()
    answer(machine, f"VIDEO {video}\n")
    machine.poke(0x900, cells)
    answer(machine, keys.replace(b"\n", b""))
    x, y = machine.cursor
    assert 0 <= x < 32 >> video // 2
    assert 0 <= y < 24 >> video // 2


@settings(max_examples=examples(300))
@given(
    st.binary() | st.text() | st.lists(soup, max_size=6).map(lambda it: "10 " + "\n20 ".join(it))
)
def test_any_file_is_loaded_or_refused(content):
    machine = fresh()
    with suppress(ListingError):
        machine.load_text(content)
    for line in lines_of(machine.peek(0xC00, 1024)):
        for offset, _ in check_line(line.text, machine.look.firmware, (), None):
            assert 0 <= offset <= len(line.text)
    answer(machine, "RUN\n", 0.1)
    assert_still_works(machine)


@given(
    st.binary(min_size=1, max_size=1026), st.sampled_from(["RUN", "LIST", "RENUM", "5 A", "GOTO 1"])
)
def test_any_bytes_can_be_the_program(data, command):
    machine = fresh()
    machine.poke(0xC00, data)
    answer(machine, command + "\n", 0.2)
    assert_still_works(machine)


@settings(max_examples=examples(120))
@given(programs, st.lists(st.integers(1, 2000), max_size=6))
def test_stepping_and_slicing_change_nothing(text, cuts):
    whole, stepped, sliced = (started(text) for _ in range(3))
    whole.run(seconds=3)
    stepped.history.run(instants(3), probe=Probe())
    cuts = sorted({*cuts, 3000})
    for start, end in zip([0, *cuts], cuts, strict=False):
        sliced.run(seconds=(end - start) / 1000)
    assert state(whole) == state(stepped) == state(sliced)


@settings(max_examples=examples(300))
@given(programs, st.sampled_from(["1.4.3", "1.5"]))
@pytest.mark.usefixtures("compiling_at_once")
def test_compiling_every_loop_changes_nothing(text, firmware):
    compiled, stepped = started(text, firmware), started(text, firmware)
    seconds = 1 if firmware == "1.4.3" else 0.15
    compiled.run(seconds)
    stepped.history.run(instants(seconds), probe=Probe())
    assert state(compiled) == state(stepped)


@given(programs, st.integers(1, 300))
def test_single_steps_add_up(text, count):
    at_once, singly = started(text), started(text)
    at_once.step(count)
    for _ in range(count):
        singly.step(1)
    assert state(at_once) == state(singly)


@given(programs)
def test_frames_add_up_to_seconds(text):
    at_once, by_frames = started(text), started(text)
    at_once.advance(1)
    for _ in range(60):
        by_frames.advance(1 / 60)
    assert state(at_once) == state(by_frames)
    assert at_once.seconds == 1


line_texts = st.binary(min_size=1, max_size=250) | soup.map(str.encode).filter(bool)
chains = st.lists(st.tuples(st.integers(1, 32767), line_texts.map(lambda it: it[:250])), max_size=4)
images = st.builds(
    lambda lines, data: (image_of(*lines).rstrip(b"\0") + bytes(4) + data)[:1024].ljust(
        1024, b"\0"
    ),
    chains.map(sorted) | chains,
    st.binary(),
)


@settings(max_examples=examples(200))
@given((images | st.binary(min_size=1024, max_size=1024)).filter(any))
def test_what_we_write_loads_back_to_the_same_bytes(image):
    for content in (as_text(image).encode(), as_machine_bytes(image), as_link(image)):
        machine = fresh()
        machine.load_text(content)
        assert machine.peek(0xC00, 1024) == image


@settings(max_examples=examples(100))
@given((images | st.binary(min_size=1024, max_size=1024)).filter(any))
@example(image_of((2, b"\1 "), (1, b"\0")))
def test_our_bytes_give_the_same_program_over_the_serial_port(image):
    machine = fresh()
    for code in b"NEW\n" + as_machine_bytes(image):
        machine.write_serial(bytes([code]))
        machine.run()
    assert machine.peek(0xC00, 1024) == image
