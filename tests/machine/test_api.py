import pytest
from helpers import answer, fresh, started

import ichigo


@pytest.mark.parametrize("before", ["", "?1\n", "A=0\n"])
def test_a_lines_first_statement_runs_before_esc_is_seen_whatever_ran_before(before):
    machine = fresh()
    answer(machine, before)
    machine.type("A=5:B=6\n")
    machine.press("ESC")
    machine.run()
    assert (machine.variables["A"], machine.variables["B"], machine.error) == (5, 0, "Break")


@pytest.mark.parametrize("door", ["tap", "write_serial"])
@pytest.mark.parametrize("text", ["GOTO 10", "WAIT 999", "INPUT A"])
def test_keys_struck_straight_after_esc_are_kept(door, text):
    machine = started(f"10 {text}")
    machine.run(0.1)
    for keys in (b"\x1b", b"\x1b", b"?7\n"):
        getattr(machine, door)(keys)
    assert answer(machine, "").endswith(f"Break in 10\n10 {text}\n7\nOK\n")


def test_press_is_seen_by_btn_and_inkey_until_released():
    machine = started("10 B=BTN(LEFT):K=K+INKEY():GOTO 10")
    machine.run(0.1)
    machine.press("LEFT")
    machine.run(0.1)
    assert (machine.variables["B"], machine.variables["K"]) == (1, 28)
    machine.release("LEFT")
    machine.run(0.1)
    assert (machine.variables["B"], machine.variables["K"]) == (0, 28)


def test_typed_keys_wait_for_the_prompt_and_fed_keys_for_the_program():
    machine = started("10 ?INKEY(),INKEY()")
    machine.feed("A")
    assert answer(machine, "?5\n") == "65 0\nOK\n5\nOK\n"


def test_variables_and_poke_are_the_same_memory():
    machine = fresh()
    machine.variables["A"], machine.variables[3] = 40000, -2
    machine.poke(0x8CE, b"\x01\x02")
    assert answer(machine, "?A,[3],B\n") == "-25536 -2 513\nOK\n"


def test_error_is_that_of_the_last_line():
    machine = started("10 ?1/0")
    machine.run()
    assert machine.error == "Divide by 0 in 10"
    answer(machine, "?1\n")
    assert machine.error is None


def test_screen_text_follows_the_video_mode():
    machine = fresh()
    answer(machine, "VIDEO 5:?CHR$(1,0,177,27)\n")
    assert machine.screen_text() == "█ ｱλ\nOK\n\n\n\n"


def test_unread_serial_keeps_its_last_mebibyte():
    machine = started("10 FOR I=1 TO 40:?DEC$(I,30000);:NEXT")
    machine.run()
    sent = machine.read_serial()
    assert (len(sent), sent[-5:]) == (1 << 20, b"40OK\n")


def test_a_font_replaces_the_glyphs_and_what_clp_restores():
    machine = fresh(font=bytes(range(256)) * 8)
    assert answer(machine, "POKE #701,9:CLP:?PEEK(#701),PEEK(5)\n") == "1 5\nOK\n"


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: ichigo.Machine("2.0"), "1.4.3"),
        (lambda: ichigo.Machine(font=b"x"), "2048"),
        (lambda: fresh().type("漢"), "no key"),
        (lambda: fresh().press("WINDOWS"), "LEFT"),
        (lambda: fresh().advance(-1), "0 or more"),
    ],
)
def test_bad_arguments_name_their_cause(action, cause):
    with pytest.raises(ValueError, match=cause):
        action()


def test_what_a_machine_hands_out_cannot_change_it():
    machine = fresh()
    machine.load_text("10 LED 1")
    machine.look.program.lines.clear()
    led = machine.pins["LED"]
    with pytest.raises(AttributeError):
        led.level = 5
    answer(machine, "RUN\n")
    assert led.high
