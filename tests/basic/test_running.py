"""Behaviour that no recorded case covers. The expected values follow the board's description."""

import pytest
from helpers import answer, fresh, image_of, started

from ichigo import Machine
from ichigo.basic.compiler import functions

TITLE = "ichigo: IchigoJam BASIC 1.4.3\nOK\n"


def test_power_on_prints_a_title_and_waits():
    machine = Machine()
    assert machine.read_serial().decode() == TITLE
    assert (machine.waiting_for, machine.seconds, machine.cursor) == ("prompt", 0, (0, 2))


def test_escape_breaks_and_cont_restarts_the_line():
    machine = started("10 A=A+1\n20 B=B+1:GOTO 20")
    machine.run(1)
    machine.press("ESC")
    assert answer(machine, "?LINE()\n") == "Break in 20\n20 B=B+1:GOTO 20\n20\nOK\n"
    before = machine.variables["B"]
    answer(machine, "CONT\n", 1)
    assert machine.variables["A"] == 1
    assert machine.variables["B"] > before


@pytest.mark.parametrize("text", ["WAIT 30000:END", "INPUT A", "GOTO 10", "LIST:GOTO 10"])
def test_escape_breaks_at_once(text):
    machine = started(f"10 {text}")
    machine.advance(1)
    machine.press("ESC")
    machine.advance(0.01)
    assert machine.error == "Break in 10"


def test_escape_at_the_prompt_does_nothing():
    machine = fresh()
    machine.press("ESC")
    assert answer(machine, "?1:?2\n") == "1\n2\nOK\n"


def test_escape_struck_just_after_enter_is_not_lost():
    machine = started("10 GOTO 10")
    machine.press("ESC")
    machine.run(1)
    assert machine.error == "Break in 10"


@pytest.mark.parametrize("command", ["END", "NEW", "LOAD 1"])
def test_what_makes_cont_forget(command):
    machine = started("10 STOP")
    answer(machine, f"SAVE 1\n{command}\n")
    assert answer(machine, "?LINE():CONT\n") == "0\nOK\n"


def test_stop_reports_break():
    assert answer(started("10 ?1:STOP:?2"), "") == "1\nBreak in 10\n10 ?1:STOP:?2\n"


def test_reset_is_power_off_and_on():
    machine = started("10 A=1:LED 1:VIDEO 3:POKE #700,99:SAVE 1:WAIT 60:RESET")
    assert answer(machine, "").endswith(TITLE)
    assert machine.peek(0x700, 8) == fresh().peek(0x700, 8)
    assert not machine.pins.led
    assert answer(machine, "?A,FREE(),POS(3),TICK()\nLOAD 1\n").startswith(
        "0 1024 32 0\nOK\nLoaded"
    )


def test_sleep_waits_for_the_button_and_runs_slot_0():
    machine = fresh()
    answer(machine, '10 ?"UP";A\nSAVE 0\nA=5:SLEEP\n')
    machine.press("ESC")
    machine.advance(5)
    assert machine.waiting_for == "button"
    machine.pins.button = True
    assert answer(machine, "") == "UP0\nOK\n"


def test_arun_starts_slot_0_at_power_on(tmp_path):
    (tmp_path / "0.bin").write_bytes(image_of((1, b"@ARUN"), (2, b"?7")))
    assert answer(Machine(slots=tmp_path), "") == "7\nOK\n"


@pytest.mark.parametrize(("held", "printed"), [(True, "7\nOK\n"), (False, TITLE)])
def test_the_button_starts_slot_0_at_power_on(held, printed):
    machine = fresh()
    answer(machine, "10 ?7\nSAVE 0\n")
    machine.pins.button = held
    assert answer(machine, "RESET\n") == printed


def test_renum_keeps_lines_whole():
    machine = fresh()
    machine.load_text("1 IF A GOTO2:?1\n2 GOSUB 1:GOTO 2")
    assert answer(machine, "RENUM 1000\nLIST\nRENUM 5,1\nLIST\n") == (
        "OK\n1000 IF A GOTO1010:?1\n1010 GOSUB 1000:GOTO 1010\nOK\n"
        "OK\n5 IF A GOTO6:?1\n6 GOSUB 5:GOTO 6\nOK\n"
    )


@pytest.mark.parametrize(
    ("command", "error"), [("RENUM 32760", "Illegal argument"), ("RENUM 1000", "Out of memory")]
)
def test_renum_refuses_and_changes_nothing(command, error):
    machine = fresh()
    machine.load_text("".join(f"{n} GOTO 1\n" for n in range(1, 103)))
    before = machine.peek(0xC00, 1026)
    assert answer(machine, command + "\n") == error + "\n"
    assert machine.peek(0xC00, 1026) == before


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("(" * 32 + "1" + ")" * 32, "1\nOK\n"),
        ("1+(" * 20 + "1" + ")" * 20, "21\nOK\n"),
        ("ABS(" * 20 + "1" + ")" * 20, "1\nOK\n"),
        ("A+" * 98 + "1", "1\nOK\n"),
        ("(" * 33 + "1" + ")" * 33, "Complex expression\n"),
        ("[" * 90 + "1" + "]" * 90, "Complex expression\n"),
        ("-" * 190 + "1", "Complex expression\n"),
    ],
)
def test_nesting(text, printed):
    assert answer(fresh(), f"?{text}\n") == printed


def test_the_short_table_is_used_after_an_array_target():
    assert answer(fresh(), "L=2:[0]=L OR 0:T=1:[1]=T OR 0:?[0];[1]\n") == "11\nOK\n"


def test_we_stay_inside_our_memory():
    machine = fresh()
    glyphs = machine.peek(0, 0x700)
    answer(machine, "POKE #1003,255:A=INKEY():CLK:COPY #1170,#208,30000:COPY 100,#900,-30000\n")
    assert machine.error is None
    assert machine.peek(0, 0x700) == glyphs
    assert not any(machine.peek(0x1180, 0x7000))


@pytest.mark.parametrize(
    ("to", "source", "count"), [(5, 2, 20), (2, 5, 20), (25, 28, -20), (28, 25, -20), (4, 4, 9)]
)
def test_copy_goes_byte_by_byte(to, source, count):
    machine, cells = fresh(), bytearray(range(1, 41))
    machine.poke(0x700, cells)
    answer(machine, f"COPY #700+{to},#700+{source},{count}\n")
    for offset in range(0, count, 1 if count > 0 else -1):
        cells[to + offset] = cells[source + offset]
    assert machine.peek(0x700, 40) == cells


def test_input_survives_the_screen_scrolling_under_it():
    machine = started("10 LC 28,23:INPUT A")
    answer(machine, "1+2+3+4+5\n")
    assert machine.variables["A"] == 15


def test_a_hot_loop_sees_pokes_into_its_text_and_variables():
    machine = started(
        "10 FOR I=1 TO 300:S=S+1\n20 IF I=100 POKE #C16,50\n30 IF I=200 POKE #8DC,250\n40 NEXT"
    )
    machine.run()
    assert machine.variables["S"] == 100 + 2 * 100 + 2 * 50


def test_a_users_text_never_enters_generated_python(monkeypatch):
    sources, original = [], functions._compiled_source
    monkeypatch.setattr(
        functions, "_compiled_source", lambda it: sources.append(it) or original(it)
    )
    machine = started("11 @quux:FOR I=1 TO 99:?\"{quux}');quux(\";:NEXT:'quux")
    assert answer(machine, "").count("{quux}") == 99
    assert any("while" in source for source in sources)
    assert not any("quux" in source for source in sources)


@pytest.mark.parametrize(
    ("firmware", "printed"),
    [("1.2.3", "12348 1\nSyntax error\n"), ("1.5", "15011 7\nSaved 0byte\nOK\n")],
)
def test_other_firmware(firmware, printed):
    assert answer(fresh(firmware), "?VER(),VER(1):KBD 0:DAC 1,5:SAVE 14\n") == printed


@pytest.mark.parametrize(
    ("firmware", "printed"), [("1.2.3", "1 3\nOK\n"), ("1.4.3", "0Syntax error\n")]
)
def test_lang(firmware, printed):
    assert answer(fresh(firmware), "?LANG(),2+LANG()\n") == printed


@pytest.mark.parametrize(
    ("limits", "numbers"),
    [
        ("", [0, 1, 2, 3]),
        ("0,0", [0]),
        ("2,0", []),
        ("1", [0, 1]),
        ("3,101", [3, 100, 101]),
        ("0", [0, 1, 2, 3, *range(100, 228)]),
    ],
)
def test_files(limits, numbers):
    assert answer(fresh(), f"FILES {limits}\n").split() == [*map(str, numbers), "OK"]


def test_a_bare_save_follows_a_load_that_found_nothing():
    machine = fresh()
    answer(machine, "10 ?1\nSAVE 0\nLOAD 2\n10 ?2\nSAVE\n")
    assert answer(machine, "LRUN 0\nLRUN 2\n") == "1\nOK\n2\nOK\n"


@pytest.mark.parametrize("text", ["GOTO 10", "INPUT A"])
@pytest.mark.parametrize(("door", "error"), [("tap", "Break in 10"), ("write_serial", None)])
def test_only_the_keyboards_esc_breaks_under_uart_2_2(text, door, error):
    machine = started(f"5 UART 2,2\n10 {text}")
    machine.run(0.1)
    getattr(machine, door)(b"\x1b")
    machine.run(0.1)
    assert machine.error == error


def test_a_typed_esc_breaks_input_under_uart_2_2():
    assert "Break in 10" in answer(started("10 UART 2,2:INPUT A"), "\x1b")


@pytest.mark.parametrize("command", ["LIST", "RENUM", "OK"])
def test_a_bare_command_fails_before_else(command):
    assert answer(fresh(), f"IF 1 {command} ELSE ?2\n") == "Syntax error\n"


def test_run_drops_the_keys_that_were_waiting():
    assert answer(fresh(), "10 ?INKEY()\nPOKE #1003,1,65:RUN\n") == "0\nOK\n"
