"""USR. The code is Thumb, a 16-bit word an instruction, placed at #700."""

import struct

import pytest
from helpers import FAULTS, answer, fresh

RETURN = 0x4770


def with_code(*words, firmware="1.4.3"):
    machine = fresh(firmware)
    machine.poke(0x700, struct.pack(f"<{len(words)}H", *words))
    return machine


def calling(routine, *before):
    """push {r4,lr}; ...; movs r4,#routine; ldrh r4,[r4]; blx r4; pop {r4,pc}"""
    return with_code(0xB510, *before, 0x2400 | routine, 0x8824, 0x47A0, 0xBD10)


@pytest.mark.parametrize(
    ("routine", "before", "line", "printed"),
    [
        (0xC0, [], "SRND 1:?USR(#700,32767)", "4882\n"),
        (0xC2, [], "?USR(#700,-30)", "-128\n"),
        (0xC4, [], "A=USR(#700,65)", "A"),
        (0xC6, [], "A=USR(#700,-12)", "-12"),
        (0xC8, [0x1840], "POKE #800,72,73,0:A=USR(#700,#800)", "HI"),
        (0xCA, [], "POKE #1003,1,66:?USR(#700)", "66\n"),
        (0xCA, [], "?USR(#700)", "-1\n"),
        (0xCA, [], "POKE #1003,1,0:?USR(#700)", "0\n"),
        (
            0xE6,
            [0x1841, 0x1C48, 0x2203],
            "[0]=7:A=USR(#700,#800):?HEX$([0]),HEX$([1])",
            "707 707\n",
        ),
        (0xE6, [0x1841, 0x1C88, 0x2200, 0x3A01], "[0]=9:A=USR(#700,#800):?[1]", "0\n"),
        (0xE4, [0x1840, 0x2100, 0x3901], "[0]=9:A=USR(#700,#800):?[0]", "9\n"),
        (0xCC, [], "A=USR(#700)", "\x13\x0c"),
        (0xCE, [0x2105], "A=USR(#700,3)", "\x15#%"),
        (0xD0, [0x2105], "POKE #9A3,7:?USR(#700,3)", "7\n"),
        (0xD2, [0x2128], "A=USR(#700,3):?POINT(3,40)", "1\n"),
        (0xD4, [], "A=USR(#700,0)", "\x15\x1e"),
        (0xD6, [], "CLT:A=USR(#700,30):?TICK()", "30\n"),
        (0xD8, [0x2101], "A=USR(#700,5):?IN(10)", "1\n"),
        (0xDA, [], "?USR(#700)=IN()", "1\n"),
        (0xDE, [], "?USR(#700,2)", "1023\n"),
        (0xE0, [], "A=USR(#700,33)", "!"),
        (0xE4, [0x1840, 0x2102], "LET[0],-1,5:A=USR(#700,#800):?[0],[1]", "0 5\n"),
        (0xE6, [0x1841, 0x1C88, 0x2202], "[0]=9:A=USR(#700,#800):?[1]", "9\n"),
    ],
)
def test_routines(routine, before, line, printed):
    assert answer(calling(routine, *before), line + "\n") == printed + "OK\n"


@pytest.mark.parametrize(
    "words",
    [
        [0x2001, 0x0780, 0x6800, RETURN],  # a read of #40000000
        [0x2000, 0x6000, RETURN],  # a write to flash
        [0xDE00],  # undefined
        [0xFB90, 0xF0F1, RETURN],  # sdiv, which an M0 lacks
        [0xB500, 0xE7FD],  # pushes for ever
        [0xA201, 0x4710, 0xBF00, 0xBF00, 0x2007, RETURN],  # bx to an even address
        [0xA201, 0x4790, 0xBF00, 0xBF00, 0x2007, RETURN],  # blx to one
        [0x4672, 0x3A01, 0x4710],  # a return to one, by bx
        [0x4672, 0x3A01, 0xB404, 0xBD00],  # and by pop
    ],
)
def test_faults(words):
    assert answer(with_code(*words), "?USR(#700)\n?1\n") == "Segmentation Fault\n1\nOK\n"


@pytest.mark.parametrize("hint", [0xBF10, 0xBF20, 0xBF30, 0xBF40])
def test_yield_wfe_wfi_and_sev_do_what_nop_does(hint):
    hinted, plain = (with_code(it, 0x3001, RETURN) for it in (hint, 0xBF00))
    assert [answer(it, "?USR(#700,5)\n") for it in (hinted, plain)] == ["6\nOK\n"] * 2
    assert hinted.seconds == plain.seconds


@pytest.mark.parametrize(("bit", "pin"), [(9, "OUT5"), (8, "OUT6")])
def test_the_bits_of_out5_and_out6(bit, pin):
    """r1 = #50010000; str r0,[r1,r2], where r2 selects all twelve bits"""
    machine = with_code(0x4901, 0x4A02, 0x5088, RETURN, 0, 0x5001, 0x3FFC, 0)
    answer(machine, f"A=USR(#700,1<<{bit})\n")
    assert [it for it in ("OUT5", "OUT6") if machine.pins[it].high] == [pin]


def test_putc_waits_for_the_serial_line():
    """Calls putc n times."""
    machine = with_code(0xB530, 0x0005, 0x24C4, 0x8824, 0x2041, 0x47A0, 0x3D01, 0xD1FB, 0xBD30)
    assert answer(machine, "A=USR(#700,576)\n").count("A") == 576
    assert machine.seconds == pytest.approx(576 * 10 / 115200, rel=0.05)


def test_1_6_runs_thumb_with_no_table_and_no_ports():
    def run(*words):
        machine = with_code(*words, firmware="1.6")
        return answer(machine, "?USR(#700,100)\n"), " ".join(machine.read_notes())

    assert run(0xB500, 0x2107, 0x4798, 0xBD00) == ("14\nOK\n", "")
    assert "1.6 has no table" in run(0xB510, 0x24C6, 0x8824, 0x47A0, 0xBD10)[1]
    assert "#50000064" in run(0x2150, 0x0609, 0x5808, RETURN)[1]


@pytest.mark.parametrize(
    ("firmware", "video", "instructions_a_second"),
    [
        ("1.4.3", 0, 38e6 / 2),
        ("1.2.3", 0, 48e6 / 2),
        ("1.4.3", 5, 27e6 * 1.47 / 2),
        ("1.6", 1, 150e6),
    ],
)
def test_the_speed_of_machine_code(firmware, video, instructions_a_second):
    def seconds(count):
        machine = with_code(0x0100, 0x3801, 0xD1FD, RETURN, firmware=firmware)
        answer(machine, f"VIDEO {video}:A=USR(#700,{count})\n")
        return machine.seconds

    assert (seconds(3001) - seconds(1001)) * instructions_a_second == pytest.approx(2000 * 32)


def test_writes_count_like_pokes():
    machine = with_code(0x2232, 0x540A, RETURN)  # stores "2" at address n
    glyph = machine.peek(8, 1)
    assert answer(machine, "10 ?1\nRUN\nA=USR(#700,8)+USR(#700,#C04):RUN\n") == "1\nOK\n2\nOK\n"
    assert machine.peek(8, 1) == glyph


def test_each_instruction_takes_two_cycles():
    def seconds(count):
        machine = with_code(0x0100, 0x3801, 0xD1FD, RETURN)  # counts down from 16n
        answer(machine, f"A=USR(#700,{count})\n")
        return machine.seconds

    assert (seconds(30001) - seconds(10001)) * 27e6 == pytest.approx(20000 * 16 * 2 * 2)


def test_an_endless_loop_yields_to_time_and_escape():
    machine = with_code(0xE7FE)
    assert answer(machine, "10 A=USR(#700)\nRUN\n", 0.2) == ""
    machine.press("ESC")
    assert answer(machine, "").startswith("Break in 10")


def test_slicing_changes_nothing():
    machines = [with_code(0x2208, 0x0212, 0x3001, 0x5288, 0xE7FC) for _ in range(2)]
    for machine, slices in zip(machines, (1, 20), strict=True):
        machine.type("A=USR(#700)\n")
        for _ in range(slices):
            machine.advance(0.1 / slices)
    assert machines[0].variables[0] == machines[1].variables[0] != 0


def test_without_the_extra_the_user_is_told_how_to_install_it(monkeypatch):
    monkeypatch.setattr("ichigo.host.processors.find_spec", lambda _: None)
    machine = with_code(RETURN)
    assert answer(machine, "?USR(#700)\n") == "Illegal argument\n"
    assert "needs the unicorn library" in machine.read_notes()[0]


def test_the_routines_for_pwm_and_colour_leds():
    pulsing, lighting = calling(0xDC, 0x2196, 0x22C8), calling(0xEE, 0x1841, 0x2006)
    answer(pulsing, "A=USR(#700,3)\n")
    answer(lighting, "POKE #800,1,2,3,4,5,6,7:A=USR(#700,#800)\n")
    assert (pulsing.pins["OUT3"].pwm, lighting.pins.colours) == ((1.5, 2), [(2, 1, 3), (5, 4, 6)])


def test_a_write_to_a_port_drives_only_the_pins_in_its_mask():
    machine = fresh()
    machine.load(FAULTS / "usr-gpio.bas")
    assert answer(machine, "RUN\n") == "7\nOK\n"
    assert [machine.pins[name].high for name in ("OUT1", "OUT2", "LED")] == [True, False, False]


def test_a_port_reads_the_inputs():
    """r1 = #50000000; ldr r0,[r1,r0]"""
    machine = with_code(0x2150, 0x0609, 0x5808, RETURN)
    assert answer(machine, "?HEX$(USR(#700,#3FFC)),HEX$(USR(#700,#400*4))\n") == "C40 400\nOK\n"


@pytest.mark.parametrize(
    ("machine", "named"),
    [
        (lambda: with_code(0x2001, 0x0780, 0x6800, RETURN), "#40000000"),
        (lambda: with_code(0x2060, 0x0200, 0x6800, RETURN), "#00006000"),
        (lambda: with_code(0x2008, 0x0200, 0x6800, RETURN), "flash at #800"),
        (lambda: calling(0xE8), "#E8 rewrites flash"),
    ],
)
def test_what_we_lack_is_named(machine, named):
    answer(machine := machine(), "?USR(#700)\n")
    assert named in machine.read_notes()[0]


def test_machine_code_is_as_fast_on_1_2_3():
    def seconds(firmware, count):
        machine = with_code(0x0100, 0x3801, 0xD1FD, RETURN, firmware=firmware)
        answer(machine, f"A=USR(#700,{count})\n")
        return machine.seconds

    assert (seconds("1.2.3", 30001) - seconds("1.2.3", 10001)) * 27e6 == pytest.approx(1_280_000)


def test_the_stack_holds_nothing_from_an_earlier_call():
    """Gives the word below the stack pointer, and then leaves n there."""
    machine = with_code(0xB081, 0x9900, 0x9000, 0xB001, 0x0008, RETURN)
    assert answer(machine, "?USR(#700,5),USR(#700,6)\n") == "0 0\nOK\n"


@pytest.mark.parametrize("count", [1, 249, 250, 251, 2000, 2001, 32767])
@pytest.mark.parametrize("ending", [[RETURN], [0xBF00, RETURN]])
def test_a_call_is_counted_to_the_instruction(count, ending):
    """Counts down from n. A return that is the last instruction of a burst costs one more."""

    def cycles(*words):
        machine = with_code(*words)
        answer(machine, f"A=USR(#700,{count})\n")
        return round(machine.seconds * 27e6)

    is_last = 2 * count + len(ending) == 500
    assert cycles(0x3801, 0xD1FD, *ending) - cycles(*ending) == 2 * (2 * count + is_last)


@pytest.mark.parametrize(
    ("word", "name"), [(0xB100, "CBZ"), (0xB301, "CBZ"), (0xB900, "CBNZ"), (0xBF08, "IT")]
)
@pytest.mark.parametrize("laps", [1, 20000])
def test_what_only_later_chips_have_is_a_fault(word, name, laps):
    machine = with_code(0x3801, 0xD1FD, word, 0x3001, 0x3001, RETURN)
    assert answer(machine, f"?USR(#700,{laps})\n") == "Segmentation Fault\n"
    assert machine.read_notes() == [f"USR: the board's processor has no {name}, which is at #704"]


def test_data_that_looks_like_cbz_is_no_fault():
    assert answer(with_code(0xE000, 0xB100, 0xBF00, RETURN), "?USR(#700,4)\n") == "4\nOK\n"


def test_code_that_changes_itself_runs_as_changed():
    """Stores n at #70C, and jumps there."""
    machine = with_code(0x2207, 0x0212, 0x1852, 0x8190, 0x2000, 0xE7FF, 0xBF00, RETURN)
    printed = answer(machine, "?USR(#700,#2005),USR(#700,#2006),USR(#700,#B100)\n")
    assert printed == "5 6 Segmentation Fault\n"


def test_code_in_a_page_that_was_only_data_runs_as_changed():
    """Stores n at #C00, stores a return after it, and calls it; twice, with n and n+1."""
    words = [0xB530, 0x240C, 0x0224, 0x1864, 0x2547, 0x022D, 0x3570, 0x8065, 0x1C62, 0x1C45]
    machine = with_code(*words, 0x8020, 0x4790, 0x8025, 0x4790, 0xBD30)
    assert answer(machine, "?USR(#700,#2005)\n") == "6\nOK\n"


def test_1_2_3_divides_but_has_no_table():
    machine = with_code(0xB510, 0x24C6, 0x8824, 0x47A0, 0xBD10, firmware="1.2.3")
    assert answer(machine, "?USR(#700,5)\n") == "Segmentation Fault\n"
    assert machine.read_notes() == ["USR: firmware 1.2.3 has no table of routines at #C0"]
    machine = with_code(0xB500, 0x2107, 0x4798, 0xBD00, firmware="1.2.3")
    assert answer(machine, "?USR(#700,100)\n") == "14\nOK\n"


@pytest.mark.parametrize(
    ("load", "address", "warns"),
    [(0x5C08, 8, True), (0x5C08, 0x6FF, True), (0x5C08, 0x701, False), (0x5C10, 8, False)],
)
def test_the_font_is_at_r2_and_reading_it_through_r1_gets_a_warning(load, address, warns):
    machine = with_code(load, RETURN)
    assert answer(machine, f"?USR(#700,{address})=PEEK({address})\n") == "1\nOK\n"
    assert ["through R1" in it for it in machine.read_notes()] == [True] * warns


@pytest.mark.parametrize(("depth", "warns"), [(128, False), (129, True)])
def test_a_deep_stack_gets_a_warning(depth, warns):
    """mov r1,sp; pushes n zeros; mov sp,r1"""
    machine = with_code(0x4669, 0x2200, 0xB404, 0x3801, 0xD1FC, 0x468D, RETURN)
    assert answer(machine, f"?USR(#700,{depth})\n") == "0\nOK\n"
    assert ["512 bytes of stack" in it for it in machine.read_notes()] == [True] * warns
