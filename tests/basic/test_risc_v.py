"""The results follow from the instruction set."""

import struct
import subprocess
import sys

import pytest
from helpers import answer, fresh, posix_only

BOTH = "183,47,1,224,9,5,130,128,1,48,112,71"


@pytest.mark.parametrize(
    ("code", "line", "printed"),
    [
        (
            "147,21,21,0,46,149,5,5,130,128",
            "?USR(#700,100),USR(#700,-5),USR(#700,20000)",
            "301 -14 -5535",
        ),
        (
            "129,69,170,149,125,21,117,253,46,133,130,128",
            "?USR(#700,100),USR(#700,300)",
            "5050 -20386",
        ),
        (
            "147,5,128,62,179,133,181,2,51,197,165,2,130,128",
            "?USR(#700,300),USR(#700,-77),USR(#700,0)",
            "3333 -12987 -1",
        ),
        (
            "147,133,5,127,3,150,5,1,131,150,37,1,21,142,35,158,197,12,50,133,130,128",
            "LET[0],5,12:?USR(#700),A",
            "-7 -7",
        ),
        (
            "42,150,3,69,6,0,147,133,5,127,35,136,165,16,130,128",
            "U=USR(#700,8):?U,PEEK(#900)",
            "255 255",
        ),
        ("65,17,6,198,169,69,130,150,162,5,46,149,178,64,65,1,130,128", "?USR(#700,123)", "780"),
        (
            "65,17,6,198,131,87,32,22,130,151,19,5,16,2,131,87,0,22,130,151,29,69,178,64,65,1,130,128",
            "?USR(#700,42)",
            "42!7",
        ),
        (BOTH, "?USR(#700,10)", "12"),
    ],
)
def test_routines(code, line, printed):
    assert answer(fresh("1.5"), f"POKE#700,{code}\n{line}\n") == f"OK\n{printed}\nOK\n"


def test_the_set_and_clear_registers_of_port_a_drive_the_pins():
    machine, levels = fresh("1.5"), []
    for register in (0x10, 0x14):  # lui a1,0x40011; sw a0,register-0x800(a1); ret
        machine.poke(0x700, struct.pack("<IIH", 0x400115B7, 0x80A5A023 | register << 7, 0x8082))
        answer(machine, "A=USR(#700,#100)\n")
        levels.append((machine.pins["OUT1"].high, machine.pins["OUT2"].high))
    assert (levels, machine.read_notes()) == ([(True, False), (False, False)], [])


def test_the_same_bytes_on_a_cortex_m0():
    assert answer(fresh(), f"POKE#700,{BOTH}:?USR(#700,10)\n") == "11\nOK\n"


def test_an_illegal_instruction_is_an_error_and_a_loop_can_be_stopped():
    machine = fresh("1.5")
    answer(machine, "POKE#700,0,0:?USR(#700)\n")
    assert machine.error
    assert "runs on a RISC-V" in machine.read_notes()[-1]
    answer(machine, "POKE#700,1,160:?USR(#700)\n", 0.1)
    assert machine.waiting_for is None


@posix_only
def test_many_machines_fit_in_3_gb():
    script = f"""
import gc, resource
from ichigo import Machine
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
gc.disable()
machines = [Machine(it) for it in ["1.5", "1.4.3"] * 60]
for machine in machines:
    machine.type("POKE#700,{BOTH}:A=USR(#700,10)\\n")
    machine.run()
print(sum(it.variables["A"] for it in machines))
"""
    assert int(subprocess.check_output([sys.executable, "-c", script])) == 60 * (11 + 12)
