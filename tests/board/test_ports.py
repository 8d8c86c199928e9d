import pytest
from helpers import answer, fresh, started, state

from ichigo import Debugger


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("?IN(1),IN(2),IN(3),IN(4),IN(9),BTN()", "1 1 0 1 1 0"),
        ("?BIN$(IN())", "100001011"),
        ("?ANA(),ANA(2),ANA(5),ANA(1)", "1023 1023 0 0"),
        ("OUT 1,-2:OUT 2,-1:?IN(5),IN(6)", "1 0"),
        ("OUT 8,0:?IN(1);:CLO:?IN(1)", "01"),
        ("?I2CR(#51,#700,1),I2CW(#3C,0),IOT.IN()", "1 1 0"),
        ("BEEP 5,30:?SOUND();:WAIT 31:?SOUND()", "10"),
        ('PLAY "$C":WAIT 600:?SOUND();:PLAY:?SOUND()', "10"),
        ("?SOUND()", "0"),
        ("BEEP 10,0:WAIT 99:?SOUND();:BEEP 0:?SOUND()", "10"),
        ("OUT 0,63:?IN(5),ANA(8),IN(10),IN()&240", "0 0 1 0"),
        ("OUT 1,-2:?ANA(5);:OUT 1,1:?ANA(5)", "10230"),
        ("OUT 5,1:OUT 5,-3:?IN(10)", "0"),
    ],
)
def test_readings(line, printed):
    assert answer(fresh(), line + "\n") == printed + "\nOK\n"


def test_outputs():
    machine = fresh()
    answer(machine, "OUT `1000101:OUT 2,1:PWM 4,150:PWM 5,240,-480:LET[0],1,2,3:WS.LED 1,2\n")
    assert [machine.pins[f"OUT{n}"].high for n in (1, 2, 3, 6)] == [True, True, True, False]
    assert machine.pins.led
    assert (machine.pins["OUT4"].pwm, machine.pins["OUT5"].pwm) == ((1.5, 20), (0.005, 0.01))
    assert machine.pins.colours == [(2, 1, 3)] * 2


@pytest.mark.parametrize(
    ("firmware", "analogue", "pulsed"),
    [
        ("1.4.3", [2, 5, 6, 7, 8, 9], [2, 3, 4, 5]),
        ("1.5", [*range(1, 12)], [1, 2, 3, 4, 5, 6]),
        ("1.6", [1, 2, 9], [1, 2, 3, 4, 5]),
    ],
)
def test_which_pins_are_analogue_and_which_can_pulse(firmware, analogue, pulsed):
    machine = fresh(firmware)
    machine.pins.set_input("IN3", True)
    printed = answer(machine, "FOR I=1 TO 6:OUT I,-2:NEXT:FOR I=1 TO 12:?ANA(I):NEXT\n").split()
    assert [n for n, it in enumerate(printed, 1) if it == "1023"] == analogue
    answer(machine, "FOR I=1 TO 7:PWM I,100:NEXT\n")
    assert [n for n in range(1, 7) if machine.pins[f"OUT{n}"].pwm] == pulsed
    assert not machine.pins["LED"].pwm


def test_inputs():
    machine = fresh()
    machine.pins.set_input("IN1", False)
    machine.pins.set_input("IN3", True)
    machine.pins.set_analogue("IN2", 300)
    machine.pins.button = True
    assert (
        answer(machine, "?IN(1),IN(3),ANA(2),IN(2),BTN(),IN(9),ANA()\n") == "0 1 300 1 1 0 0\nOK\n"
    )


@pytest.mark.parametrize(
    ("level", "printed"), [(255, "0 0 1 0"), (256, "0 0 0 0"), (257, "1 1 0 0")]
)
def test_an_analogue_pin_is_high_above_256_and_the_button_is_pressed_below(level, printed):
    machine = fresh()
    for pin in ("IN1", "IN2", "BTN"):
        machine.pins.set_analogue(pin, level)
    assert answer(machine, "?IN(2),IN(9),BTN(),IN(1)\n") == printed + "\nOK\n"


@pytest.mark.parametrize("value", [-1, -2, -9])
@pytest.mark.parametrize("led", [0, 1])
def test_a_value_below_0_makes_an_input_and_leaves_the_led(value, led):
    machine = fresh()
    answer(machine, f"LED {led}:OUT 7,{value}:OUT 1,{value}\n")
    pins = machine.pins
    assert (pins.led, pins["LED"].is_output, pins["OUT1"].is_output) == (led, True, False)


@pytest.mark.parametrize(
    ("line", "goes_on"), [("OUT 0", True), ("OUT 0,2", True), ("OUT 2,0", False), ("CLO", False)]
)
def test_what_stops_pwm(line, goes_on):
    machine = fresh()
    answer(machine, f"PWM 2,150:{line}\n")
    assert bool(machine.pins["OUT2"].pwm) == goes_on


@pytest.mark.parametrize(("count", "lit"), [(34, 34), (35, 1)])
def test_ws_led_sends_nothing_over_34(count, lit):
    machine = fresh()
    assert answer(machine, f"WS.LED 1:WS.LED {count}\n") == "OK\n"
    assert len(machine.pins.colours) == lit


def test_the_pins_and_slots_of_ichigojam_p():
    machine = fresh("1.6")
    line = "OUT 1,1:DAC 2,900:PWM 3,150,500:?VER(),VER(1),IN()&15,IN(5),IN(6)\n"
    assert answer(machine, line) == "16100 8 15 1 0\nOK\n"
    assert machine.pins["OUT3"].pwm == (1.5, 20)
    assert answer(machine, "10 ?7\nSAVE 99:LRUN 99\n") == "Saved 6byte\n7\nOK\n"


@pytest.mark.parametrize(
    ("firmware", "rx", "data", "held"),
    [
        *((it, 1, b" ", 16) for it in ("1.2.3", "1.4.3", "1.5")),
        ("1.4.3", 1, b"\x1c\x1d\x1e\x1f\x1d  X!", 13),
        ("1.4.3", 0, b" ", 0),
        ("1.6", 1, b" ", 0),
    ],
)
def test_a_received_space_or_arrow_flips_its_button(firmware, rx, data, held):
    machine = started(f"10 UART 2,{rx}:WAIT 9:CLK:A=BTN(-1)", firmware)
    machine.run(0.1)
    machine.write_serial(data)
    machine.run()
    assert machine.variables["A"] == held


@pytest.mark.parametrize("command", ["LOAD 2", "LOAD 50", "LRUN -3", "LOAD 999", "SAVE 50"])
def test_a_bad_or_empty_slot_still_becomes_the_one_used_last(command):
    assert answer(fresh(), f"{command}\n?FILE()\n") == f"File error\n{command[5:]}\nOK\n"


@pytest.mark.parametrize(
    ("call", "is_legal"),
    [
        ("I2CW(#50,#700,2)", True),
        ("I2CW(#50,#6FF,2)", False),
        ("I2CR(#50,#117E,2)", True),
        ("I2CR(#50,#117F,2)", False),
        ("I2CR(#50,0,2,#700,1)", False),
        ("I2CW(#50,#700,2,#2000,1)", False),
        ("I2CR(#50,0,#700,1)", True),
        ("I2CW(#50,#700,2,0,0)", True),
    ],
)
def test_i2cs_bytes_must_lie_in_ram(call, is_legal):
    assert answer(fresh(), f"?{call}\n") == ("0\nOK\n" if is_legal else "Illegal argument\n")


def test_i2c_may_send_a_large_programs_text():
    filler = "".join(f"{n} '{'-' * 100}\n" for n in range(2, 14))
    machine, device = started(f'1 A=I2CW(#20,"HI",2)\n{filler}', large=True), Counter()
    machine.attach(device)
    machine.run()
    assert (machine.look.program.is_large, device.written) == (True, [b"HI"])


def test_the_eeprom_shares_its_bytes_with_the_slots():
    machine = fresh()
    answer(machine, "10 ?1\nSAVE 165\nPOKE #700,4,4,50\n")
    assert answer(machine, "?I2CR(#54,#700,2,#710,1),PEEK(#710)\n") == "0 49\nOK\n"
    assert answer(machine, "?I2CW(#54,#700,2,#702,1):LRUN 165\n") == "0\n2\nOK\n"


def test_an_eeprom_transfer_may_span_slots_and_reads_go_on_from_the_last():
    machine = fresh()
    answer(machine, "POKE #700,3,255,7,8:A=I2CW(#50,#700,4)+I2CW(#50,#700,2)\n")
    answer(machine, "A=A+I2CR(#50,#710,1)+I2CR(#50,#711,2)\n")
    assert (machine.variables["A"], machine.peek(0x710, 3)) == (0, b"\x07\x08\xff")


@pytest.mark.parametrize(("rx", "keys"), [(0, []), (3, [27, 13]), (7, [27, 10])])
def test_received_bytes(rx, keys):
    machine = started(f"10 UART 2,{rx}\n20 K=INKEY():IF K ?K\n30 GOTO 20")
    machine.run(0.1)
    machine.write_serial(b"\x1b\r")
    assert list(map(int, answer(machine, "", 0.1).split())) == keys


@pytest.mark.parametrize("line", ["SWITCH", "IOT.OUT 1", "KBD 0"])
def test_what_is_not_emulated_says_so(line):
    machine = fresh("1.5")
    assert answer(machine, line + "\n") == "OK\n"
    assert line.split()[0] in machine.read_notes()[0]


@pytest.mark.parametrize(("mode", "sounding"), [(2, 1), (1, 0)])
def test_a_silenced_error_leaves_a_tune_playing(mode, sounding):
    machine = fresh()
    answer(machine, f'OK {mode}\nPLAY "$C"\n?1/0\nWAIT 9:A=SOUND()\n')
    assert machine.variables["A"] == sounding


class Counter:
    address = 0x20

    def __init__(self):
        self.written, self.reads = [], 0

    def write(self, data):
        self.written.append(data)

    def read(self, count):
        self.reads += 1
        return bytes([self.reads] * count)


class Shouter:
    def __init__(self):
        self.heard = b""

    def receive(self, data):
        self.heard += data
        return b"?6*7\n" * data.count(b"ASK")


def test_an_attached_i2c_device_answers_and_a_replay_does_not_ask_it_again():
    machine, device = (
        started("10 FOR I=0 TO 2:A=I2CR(#20,I,#800+2*I,1)+I2CW(#21,0):NEXT"),
        Counter(),
    )
    machine.attach(device)
    debugger = Debugger(machine)
    debugger.run()
    end = state(machine)
    assert [machine.variables[name] for name in (0, 1, 2, "A")] == [1, 2, 3, 1]
    debugger.seek(0)
    debugger.run()
    assert state(machine) == end
    assert (device.written, device.reads) == ([b"\0", b"\1", b"\2"], 3)


def test_any_number_may_listen_on_the_serial_line_and_replies_are_keys():
    machine, devices = fresh(), [Shouter(), Shouter()]
    for device in devices:
        machine.attach(device)
    debugger = Debugger(machine)
    printed = answer(machine, '?"ASK"\n')
    assert printed == "ASK\nOK\n42\nOK\n42\nOK\n"
    debugger.seek(0)
    assert answer(machine, "") == printed
    assert [device.heard.decode() for device in devices] == [printed, printed]


def test_a_long_reply_waits_for_room_and_slicing_changes_nothing():
    ends = []
    for slices in (1, 37):
        machine = started(
            '10 FOR I=1 TO 60:?"ASK";:NEXT\n20 K=INKEY():IF K N=N+1:T=TICK(1)\n30 GOTO 20'
        )
        machine.attach(Shouter())
        for _ in range(slices):
            machine.advance(3.7 / slices)
        ends.append(state(machine))
    assert (machine.variables["N"], ends[0]) == (300, ends[1])


def test_a_device_that_fails_leaves_a_machine_that_works():
    machine, device = fresh(), Counter()
    device.read = lambda count: 1 / 0
    machine.attach(device)
    with pytest.raises(ZeroDivisionError):
        answer(machine, "?I2CR(#20,#800,1)\n")
    assert answer(machine, "?5\n") == "5\nOK\n"


@pytest.mark.parametrize(("address", "cause"), [(0x50, "#50"), (None, "receive")])
def test_what_cannot_be_attached(address, cause):
    device = Counter() if address else type("Nothing", (), {})()
    device.address = address
    with pytest.raises(ValueError, match=cause):
        fresh().attach(device)


def test_the_past_ends_at_a_devices_fault_since_no_replay_could_repeat_it():
    machine, device = started("10 WAIT 60:?I2CR(#20,#800,1)"), Counter()
    device.address, device.read = 0x20, lambda _: 1 / 0
    machine.attach(device)
    debugger = Debugger(machine)
    with pytest.raises(ZeroDivisionError):
        debugger.run()
    assert debugger.remembered == pytest.approx((1, 1), abs=0.01)
