"""The way to a real board, from the window and from the page."""

from base64 import b64decode, b64encode
from types import SimpleNamespace

import pytest
from bench import Bench
from helpers import FAULTS, answer, image_of


class StandIn:
    """Does for a page what serial.js does, with a bench for the port."""

    def __init__(self, bench):
        self._bench, self.trouble, self.close = bench, "", bench.close

    def open(self):
        pass

    def state(self):
        return self.trouble or "open"

    def write(self, data):
        self._bench.write(b64decode(data))

    def take(self):
        return b64encode(self._bench.poll()).decode()


@pytest.fixture
def bench(view):
    bench = Bench()
    view.session.host.cables["COM3"] = bench
    bench.serial = view.session.host._serial = StandIn(bench)
    return bench


def see_through(view, bench, most=9000):
    for _ in range(most):
        if not view.session.runner.work:
            break
        view.frames(1)
        bench.pause(1 / 60)
    bench.pause(1)


def press(view, words, typed=""):
    choice = next(it for it in view.session.question.buttons if it.label == words)
    view.session.answer(choice, typed)


def begin_to_send(view, how="Send", slot=""):
    view.do("board")
    press(view, "Send…")
    press(view, how, slot)


def test_a_program_that_fits_is_sent_as_it_is_saved_and_run(view, bench):
    answer(bench.machine, "10 ?1\n")
    view.open("POKE #700,7\n10 'MINE\n20 A = PEEK(#700)\n")
    begin_to_send(view, "Send and RUN", "２")
    see_through(view, bench)
    assert (bench.machine.variables["A"], bench.closings) == (7, 1)
    answer(bench.machine, "NEW\nLOAD 2\n")
    assert bench.machine.peek(0xC00, 1024) == image_of((10, b"'MINE"), (20, b"A = PEEK(#700)"))
    assert [it.content for it in view.session.host.kept.copies()] == [b"10 ?1\n"]
    assert "has arrived" in view.session.question.text
    assert not view.session.pacer.paused


def test_a_large_programs_copy_is_sent_with_progress_and_no_key_is_dropped(sit):
    view, bench = sit(has_buttons=True), Bench()
    view.host.cables["COM3"] = bench
    view.open((FAULTS / "blocks.bas").read_text())
    begin_to_send(view)
    see_through(view, bench, 900)
    view.session.editor.strike(b"X")
    view.frames(1, seconds=60)  # as when a tab has been hidden
    assert view.said[0].startswith("Sending… ")
    assert view.said[0].endswith("%")
    see_through(view, bench)
    assert "LINES 0" in answer(bench.machine, "RUN\n", 20)
    assert (bench.dropped, bench.most_waiting < 10) == (0, True)


def test_escape_closes_the_port_and_says_what_the_board_is_left_with(view, bench):
    answer(bench.machine, "10 ?1\n")
    view.open(f"10 '{'X' * 190}\n")
    begin_to_send(view)
    while not view.session.runner.work.done:
        see_through(view, SimpleNamespace(pause=lambda _: bench.pause(1 / 120)), 1)
    view.session.editor.strike(b"\x1b")
    assert (bench.closings, view.session.pacer.paused, view.remedy) == (1, False, "recover")


def test_fetch_opens_the_boards_program_and_keeps_the_one_that_was_open(view, bench):
    answer(bench.machine, "10 ?1\n")
    view.enter("10 ?2")
    view.do("board")
    press(view, "Fetch")
    see_through(view, bench)
    assert view.text == "10 ?1\n"
    assert {it.content for it in view.session.host.kept.copies()} == {b"10 ?1\n", b"10 ?2\n"}


def test_a_silent_board_gets_a_sentence(view, bench):
    bench.poll = bytes
    view.do("board")
    press(view, "Fetch")
    see_through(view, bench)
    assert ("does not answer" in view.session.question.text, bench.closings) == (True, 1)


def test_a_slot_that_no_board_has_is_asked_for_again(view, bench):
    view.open("10 ?1\n")
    begin_to_send(view, slot="7")
    assert (view.session.question.text[:19], bench.closings) == ("There is no slot 7.", 0)


@pytest.mark.parametrize(
    ("state", "words"),
    [("insecure", "https"), ("missing", "Chrome"), ("busy", "is using it"), ("lost", "cable out")],
)
def test_a_page_says_why_it_cannot_reach_a_board(open_tab, state, words):
    tab = open_tab()
    tab.session.host._serial = serial = StandIn(Bench())
    serial.trouble = state
    tab.do("board")
    tab.choose("Fetch")
    assert words in tab.parts["question"]["text"]


def test_with_no_port_or_several_the_window_asks(sit):
    view = sit(has_buttons=True)
    for words in ("No USB serial port", "Choose the board's port"):
        view.do("board")
        press(view, "Fetch")
        assert view.session.question.text.startswith(words)
        view.host.cables |= {"COM3": Bench(), "COM4": (bench := Bench())}
    view.host.cables["COM4"] = bench
    view.choose("COM4")
    see_through(view, bench)
    assert "has no program" in view.said[0]


def test_the_switch_is_a_row_of_the_source_and_one_step_to_undo(view):
    view.open("10 ?1\n")
    view.do("board")
    press(view, "Turn Compile on")
    assert view.text == "'ichigo: compile\n10 ?1\n"
    view.do("undo")
    assert view.text == "10 ?1\n"
