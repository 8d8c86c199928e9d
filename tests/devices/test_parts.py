"""The I2C parts and the servos, against their datasheets' figures."""

from datetime import datetime
from itertools import pairwise

import pytest
from helpers import answer, fresh, started

from ichigo import Debugger, Machine


def write(machine, address, *messages):
    for message in map(bytes.fromhex, messages):
        machine.poke(0x700, message)
        assert answer(machine, f"?I2CW({address},#700,{len(message)},0,0)\n") == "0\nOK\n"


def read(machine, address, register, count):
    machine.poke(0x700, register)
    assert answer(machine, f"?I2CR({address},#700,1,#710,{count})\n") == "0\nOK\n"
    return machine.peek(0x710, count).hex(" ").upper()


def lit(display):
    width, height = display.bitmap().size
    return {(x, y) for x in range(width) for y in range(height) if display.pixel(x, y)}


def with_one(name):
    machine = fresh(devices=[name])
    return machine, machine.devices[name]


def test_lcd():
    machine, lcd = with_one("lcd")
    write(machine, 0x3E, "00 38 0C 01", "40 48 49", "80 C1 40 21")
    assert lcd.text() == "HI\n !"
    write(machine, 0x3E, "00 18")
    assert lcd.text() == "I\n!"
    write(machine, 0x3E, "00 08")
    assert lcd.text() == "\n"


def test_oled():
    machine, oled = with_one("oled")
    write(machine, 0x3C, "00 8D 14 A1 C8 20 00 21 0A 0B 22 01 02 AF", "40 01 80 03")
    assert lit(oled) == {(10, 8), (11, 15), (10, 16), (10, 17)}
    write(machine, 0x3C, "00 8D", "00 10")  # an argument may come later
    assert not lit(oled)


def test_matrix():
    machine, matrix = with_one("matrix")
    write(machine, 0x70, "81", "02 81")
    assert not lit(matrix)
    write(machine, 0x70, "21")
    assert lit(matrix) == {(0, 1), (7, 1)}


@pytest.mark.parametrize(("celsius", "expected"), [(25.5, "0C C0"), (-10, "FB 00")])
def test_thermometer(celsius, expected):
    machine, thermometer = with_one("thermometer")
    thermometer.celsius = celsius
    write(machine, 0x48, "03 80")
    assert (read(machine, 0x48, 0, 2), read(machine, 0x48, 0x0B, 1)) == (expected, "CB")


def test_accelerometer():
    machine, accelerometer = with_one("accelerometer")
    assert read(machine, 0x53, 0x32, 6) == "00 00 00 00 00 00"
    write(machine, 0x53, "31 00", "2D 08")
    assert read(machine, 0x53, 0x32, 6) == "00 00 00 00 00 01"
    accelerometer.g = (-0.5, 3, 0)
    assert read(machine, 0x53, 0x32, 6) == "80 FF FF 01 00 00"


def test_clock():
    machine, clock = with_one("clock")
    clock.time = datetime(2031, 3, 9, 14, 5, 30)
    assert read(machine, 0x68, 0, 7) == "30 05 14 00 09 03 31"
    write(machine, 0x68, "00 59 59 23 03 28 02 32")
    machine.advance(1.1)
    assert read(machine, 0x68, 0, 7) == "00 00 00 04 29 02 32"


@pytest.mark.parametrize(("width", "angle"), [(145, 0), (50, -90), (240, 90)])
def test_servo(width, angle):
    machine, servos = with_one("servo")
    answer(machine, f"PWM 2,{width}:WAIT 6\n")
    assert servos.angle("OUT2") == pytest.approx(angle * 2 / 3, abs=10)
    answer(machine, "WAIT 6\n")
    assert servos.angle("OUT2") == angle


def test_a_reading_that_was_set_is_replayed():
    program = "10 R=I2CR(#48,#700,1,#800,1):WAIT 6:GOTO 10"
    machine = started("5 POKE #700,0\n" + program, devices=["thermometer"])
    debugger, thermometer = Debugger(machine), machine.devices["thermometer"]
    machine.run(1)
    thermometer.celsius = 50
    machine.run(1)
    debugger.seek(0.5)
    assert (thermometer.celsius, machine.variables[0]) == (20, 10)
    debugger.seek(1.5)
    assert (thermometer.celsius, machine.variables[0]) == (50, 25)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('CLS:?"PC CLEAR 00"', "--device pancake"),
        ("?CHR$(128,4,0,1);", "--device pancake"),
        ('?"MJ GET a.test/"', "--device mixjuice"),
        ("R=I2CW(#3E,#700,1,0,0)", "--device lcd"),
        ("PWM 2,150", "--device servo"),
        ("R=I2CW(#21,#700,1,0,0)", "#21"),
    ],
)
def test_a_missing_part_is_named_once(line, words):
    machine = started(f"10 {line}:?:WAIT 6:GOTO 10")
    machine.run(1)
    assert [words in it for it in machine.read_notes()] == [True]
    machine.run(1)
    assert machine.read_notes() == []


def test_ordinary_words_name_no_part():
    machine = started('10 ?"PC GAMES":?"MJ":?" MJ GET":PWM 2,1000')
    machine.run()
    assert machine.read_notes() == []


def test_bad_names_and_readings_are_refused():
    with pytest.raises(ValueError, match="there are pancake"):
        Machine(devices=["toaster"])
    with pytest.raises(ValueError, match="-55 to 150"):
        with_one("thermometer")[1].celsius = 500


def test_a_headless_run_prints_the_lcd_after_the_screen(cli):
    devices = "--device", "lcd", "--device", "thermometer"
    assert "LCD:\n20.0" in cli("run", "thermometer", "--headless", "--seconds", 2, *devices)[1]


@pytest.mark.parametrize(("setting", "changes"), [("81", 0), ("83", 8), ("85", 4), ("87", 2)])
def test_the_matrix_blinks_at_2_1_or_half_a_hertz(setting, changes):
    machine, matrix = with_one("matrix")
    write(machine, 0x70, "21", setting, "00 80")
    seen = [machine.advance(0.05) or matrix.pixel(0, 0) for _ in range(41)]
    assert (sum(a != b for a, b in pairwise(seen)), max(seen)) == (changes, 1)


@pytest.mark.parametrize(("command", "text"), [("41", "\n"), ("56", "A\n")])
def test_the_lcds_icon_address_takes_the_data_and_its_power_setting_does_not(command, text):
    machine, lcd = with_one("lcd")
    write(machine, 0x3E, f"00 39 0C 01 {command}", "40 41")
    assert lcd.text() == text
