"""The stopwatch, the live listing, errors and the debugger's controls."""

import pytest
from helpers import fresh, started

TWO_WAITS = "10 WAIT 30:I=0\n20 WAIT 45\n30 WAIT 5:I=I+1:IF I<3 GOTO 30\n40 GOTO 20-10"


@pytest.mark.parametrize("speed", [1, 25])
def test_laps_and_shares(sit, speed):
    it = sit(started(TWO_WAITS), speed=speed)
    it.frames(int(60 * 10 / speed))
    reading = it.session.runner.meter.reading()
    assert reading[1:4] == (10, 6, pytest.approx(1.5))
    assert it.session.stopwatch.show().bars[0].filled == pytest.approx(1 / 1.5, abs=0.01)
    assert [line.percent for line in it.listed] == pytest.approx([33, 50, 17, 0], abs=2)


def test_the_first_laps_progress_is_known_and_going_back_takes_laps_away(sit):
    it = sit(started(TWO_WAITS))
    it.frames(45)
    assert it.session.stopwatch.show().bars[0].filled == pytest.approx(0.5, abs=0.01)
    it.frames(555)
    it.session.debugging.seek(0.5)
    assert it.session.runner.meter.reading().laps == 3
    it.session.runner.toggle_pause()
    it.frames(300)
    assert it.session.runner.meter.reading().laps == 6


def test_the_main_loop_is_found_again_after_a_title_screen(sit):
    it = sit(started("10 WAIT 1:IF !INKEY() GOTO 10\n20 WAIT 6:GOTO 20"))
    it.frames(60)
    it.machine.tap("A")
    it.frames(300)
    reading = it.session.runner.meter.reading()
    assert (reading.line, reading.last_seconds) == (20, pytest.approx(0.1))


def test_a_program_that_ends_is_timed_whole(sit):
    it = sit(started("10 WAIT 30:WAIT 60"))
    it.frames(200)
    assert it.session.stopwatch.show().headline == "Run time: 1.50 s"


@pytest.mark.parametrize(
    ("keys", "note"),
    [
        ("10 FOR I=1 TO 2:NEXT I\nVIDEO 7:RUN\n", "Syntax error in 10: NEXT takes no variable"),
        ("NEXT I\n", "Not match: NEXT takes no variable"),
        ("10 GOTO 99\nRUN\n", "Line error in 10: there is no line 99"),
        ("?1/0\n", "Divide by 0: the number after"),
    ],
)
def test_an_error_is_explained_until_the_next_line(sit, keys, note):
    it = sit()
    it.type(keys)
    assert [text[: len(note)] for text in it.notes] == [note]
    it.type("VIDEO 1\n" if "VIDEO" not in keys else "\x13\x0cCLS\n")
    assert it.notes == []


def test_a_line_is_marked_while_it_waits(sit):
    it = sit(started("10 WAIT 60\n20 END"))
    it.frames(30)
    assert [line.is_running for line in it.listed] == [True, False]


def test_findings_stand_on_their_lines(sit):
    lines = sit(started("10 END\n20 GOTO 5")).listed
    assert [line.findings for line in lines] == [(), ("Line error: there is no line 5",)]


def test_a_step_marks_what_it_changed_and_a_watch_pauses(sit):
    it = sit(started("10 A=1:B=2:WAIT 9:[3]=4:C=5"))
    for _ in range(3):
        it.do("step")
    assert [cell.name for cell in it.session.variables.show().cells if cell.has_changed] == ["B"]
    it.do("variable", 3)
    it.choose("Watch")
    it.session.runner.toggle_pause()
    it.frames(60)
    assert (it.session.pacer.paused, it.machine.variables[3], it.machine.variables["C"]) == (
        True,
        4,
        0,
    )


@pytest.mark.parametrize(
    "text", ["", "x", "1+1", "70000", "40000", "-40000", "32768", "#10000", "1" * 5000]
)
def test_a_bad_value_changes_nothing(sit, text):
    it = sit()
    it.session.variables.edit("A")
    it.choose("Set", text)
    assert ("not a number" in it.notes[0], it.machine.variables["A"]) == (True, 0)


@pytest.mark.parametrize(
    ("text", "value"), [("-32768", -32768), ("#ffff", -1), ("-#10", -16), ("`101", 5), ("１２", 12)]
)
def test_a_value_is_written_as_in_basic(sit, text, value):
    it = sit()
    it.do("variable", "A")
    it.choose("Set", text)
    assert it.machine.variables["A"] == value


def test_another_firmware_keeps_the_program_and_the_sounds_clock(sit):
    it = sit()
    it.type("10 ?VER()\nSAVE 1\n20 ?2\n")
    heard = it.session.outputs.heard_seconds
    it.session.runner.restart("1.2.3")
    assert it.session.outputs.heard_seconds == heard
    it.session.close()
    assert (it.machine.look.firmware.name, it.copies[-1]) == ("1.2.3", it.program)


def test_quick_laps_are_counted_at_the_boards_speed(sit):
    it = sit(started("10 WAIT 2:GOTO 10"))
    it.frames(121)
    assert it.session.runner.meter.reading().laps in (59, 60)


def test_any_pin_but_the_led_counts_as_a_use_and_lamps_follow_the_pins(sit):
    it = sit()
    it.type("LED 1\n")
    assert it.session.tabs.show().open == "variables"
    it.type("OUT 1,1\n")
    assert it.session.tabs.show().open == "pins"
    lit = [pin.name for pin in it.session.pins.show().rows if pin.is_lit and pin.name[0] != "I"]
    assert lit == ["OUT1"]


def test_the_devices_tab_closes_when_pancake_takes_the_main_picture(sit):
    it = sit(fresh(devices=["pancake"]))
    it.do("tab", "devices")
    assert it.session.tabs.show().open == "devices"
    it.type("VIDEO 0\n")
    assert not it.session.tabs.show().open
    it.do("tab", "devices")
    assert it.session.tabs.show().open == "devices"


def test_a_device_is_detached_and_what_sensors_measure_outlasts_a_restart(sit):
    it = sit(fresh(devices=["thermometer", "accelerometer", "lcd"]))
    it.do("sense", "thermometer", [35.5])
    it.do("sense", "accelerometer", [0.6, 0])
    it.do("set_pin", "IN2", 300)
    it.do("devices")
    it.choose("Detach a character LCD")
    devices = it.machine.devices
    assert (devices["thermometer"].celsius, devices["accelerometer"].g) == (35.5, (0.6, 0, 0.8))
    assert ("lcd" in devices, it.machine.pins["IN2"].level) == (False, 300)


def test_the_buttons_lamp_does_not_latch_and_an_inputs_does(sit):
    it = sit()
    for name in ("BTN", "IN1"):
        for is_down in (True, False):
            it.do("press_pin", name, is_down)
    assert (it.machine.pins.button, it.machine.pins["IN1"].high) == (False, False)


@pytest.mark.parametrize("has_buttons", [False, True])
def test_a_note_names_an_option_only_where_there_is_no_button_and_goes_at_new(sit, has_buttons):
    it = sit(has_buttons=has_buttons)
    it.type("?I2CW(#3E,0)\n")
    assert ("--device lcd" in it.notes[0]) != has_buttons
    it.type("NEW\n")
    assert it.notes == []


def test_a_watch_outlasts_a_change_of_firmware(sit):
    it = sit()
    it.type("10 WAIT 2:A=7\n20 GOTO 20\n")
    it.session.runner.debugger.watch("A")
    it.do("firmware")
    it.choose("1.2.3")
    it.do("run")
    it.frames(30)
    assert (it.session.pacer.paused, it.notes[-1]) == (True, "Line 10 changed A: 0 → 7")


def test_a_division_by_zero_names_the_divisor_that_was_zero(sit):
    it = sit()
    it.type("A=2:?8/A/(A-2)\n")
    assert it.notes[-1] == "Divide by 0: it divides by (A-2), which was 0"


def test_who_wrote_this_marks_the_statement_that_wrote(sit):
    it = sit()
    it.type("10 CLS:POKE #B00,65:A=1\n20 WAIT 9\nRUN\n")
    it.do("pick_cell", 0x200)
    it.do("who_wrote")
    line = it.listed[0]
    assert it.session.pacer.paused
    assert line.text[slice(*line.marked)] == "POKE #B00,65"


def test_a_start_after_unsaved_work_mentions_recover(sit):
    (it := sit()).session.kept.mention()
    assert it.notes == []
    it.type("10 ?1\n")
    it.session.close()
    (it := sit(host=it.host)).session.kept.mention()
    assert "Recover" in it.notes[-1]


def test_a_call_of_usr_that_lasts_many_frames_gets_its_share_of_the_time(sit):
    pytest.importorskip("unicorn")
    # It counts down from 32000 x 16: a million instructions, which is some five frames.
    it = sit(started("10 POKE #700,0,1,1,56,253,209,112,71\n20 A=USR(#700,32000)\n30 GOTO 20"))
    it.frames(40)
    assert it.listed[1].percent > 95


def test_a_missing_bracket_is_named(sit):
    it = sit()
    it.type("?(1-ABS(2)+ABS(3)&31\n")
    assert "a ( has no )" in it.notes[-1]
