"""Behaviour at the edges, and on other systems, that no other test would miss."""

import gzip
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import FAULTS, ICHIGO, answer, eventually, fresh, posix_only
from sitting import Sitting

from ichigo.host.system import System
from ichigo.host.writing import write_file
from ichigo.session.file_watch import FileWatch
from ichigo.session.input.keys import With

windows_only = pytest.mark.only_on("windows", "calls Windows itself")


@pytest.mark.parametrize(
    ("line", "value"),
    [("LC 0,-1:?CHR$(21,34,37);7:LC 0,9:A=SCR(2,5)", 0), ("LC 31,23:?CHR$(14);:A=POS(2)", 22)],
)
def test_the_firmwares_results_at_the_screens_edges(line, value):
    answer(machine := fresh(), line + "\n")
    assert machine.variables["A"] == value


@pytest.mark.parametrize("name", ["bare-p.lif", "history.rle"])
def test_other_programs_life_patterns(cli, name):
    assert cli("life", FAULTS / name, "--generations", 0)[1].split() == ["███"]


def test_a_life_format_that_we_lack_is_named(cli, listing):
    assert "Macrocell" in cli("life", FAULTS / "macrocell.mc")[2]
    assert "gzip" in cli("life", listing(gzip.compress(b"3o!"), "a.rle.gz"))[2]


def test_a_pattern_of_names_is_expanded(cli, listing):
    for name in ("a.bas", "b.bas"):
        listing("10 END", name)
    assert [line[:5] for line in cli("check", "*.bas")[1].splitlines()[:2]] == ["a.bas", "b.bas"]


def test_a_port_with_a_bad_option_is_one_line(cli):
    status, _, notes = cli("run", "blink", "--headless", "--port", "loop://?logging=x")
    assert (status, notes.count("\n")) == (2, 1)


def test_a_watch_outlasts_a_change_of_firmware():
    it = Sitting()
    it.do("variable", "B")
    it.choose("Watch")
    it.session.runner.restart("1.2.3")
    it.type("10 B=1:C=1\nRUN\n")
    assert (it.session.pacer.paused, it.machine.variables["C"]) == (True, 0)


def test_the_clocks_weekday_goes_round_at_midnight():
    machine = fresh(devices=["clock"])
    setting = "POKE #700,0,#59,#59,#23,7,1,1,0:R=I2CW(#68,#700,8)"
    answer(machine, f"{setting}:WAIT 90:POKE #700,3:R=I2CR(#68,#700,1,#800,2)\n")
    assert machine.peek(0x800, 2) == b"\1\2"


@pytest.mark.parametrize(("mode", "reading"), [(0, 2560), (0x80, 2563)])
def test_the_thermometers_steps_are_finer_in_16_bits(mode, reading):
    """The data sheet's steps are 1/16 and 1/128 of a degree."""
    machine = fresh(devices=["thermometer"])
    machine.devices["thermometer"].celsius = 20 + 3 / 128
    answer(machine, f"POKE #700,3,{mode},0:R=I2CW(#48,#700,2)+I2CR(#48,#702,1,#800,2)\n")
    assert int.from_bytes(machine.peek(0x800, 2)) == reading


@posix_only
def test_a_saved_file_keeps_its_permissions(listing):
    (path := listing("10 ?1")).chmod(0o640)
    write_file(path, b"10 ?2")
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_a_watch_sees_an_edit_that_keeps_the_size(listing, tmp_path):
    path = listing("10 ?1")
    os.utime(path, (1, 1))
    watch = FileWatch(System(tmp_path), str(path))
    listing("10 ?2")
    assert eventually(watch.has_changed, 5)


@pytest.mark.parametrize(
    ("presses", "is_kana"),
    [
        ([("SHIFT", With.SHIFT | With.CONTROL | With.SYSTEM)], False),
        ([("SPACE", With.CONTROL | With.SYSTEM)], False),
        ([("KANA_ON", With.NOTHING)] * 2, True),
        (
            [("KANA_ON", With.NOTHING), ("KANA_OFF", With.NOTHING), ("KANA_OFF", With.NOTHING)],
            False,
        ),
    ],
)
def test_the_systems_chords_leave_kana_alone_and_a_macs_keys_set_it(presses, is_kana):
    it = Sitting()
    for key, modifiers in presses:
        it.keys.down(key, modifiers)
        it.keys.up(key, With.NOTHING)
    assert it.machine.look.kana == is_kana


@pytest.mark.parametrize("text", ['10 ?"あ"', '１０ ?"あ"'])
def test_a_view_offers_to_open_a_file_again_as_shift_jis(text):
    it = Sitting(has_buttons=True)
    it.host.files["a.bas"] = text.encode("cp932")
    it.session.opening.open("a.bas")
    (note,) = (note for note in it.session.notes.current() if note.action == "shift_jis")
    it.do(note.action)
    assert (it.program, "--" in note.text) == ('10 ?"ｱ"\n', False)


@windows_only
def test_the_top_folder_lists_the_drives(tmp_path):
    assert ("C:\\", True) in System(tmp_path).entries(tmp_path.anchor)


@windows_only
def test_a_console_that_closes_is_held_until_the_recording_is_written():
    script = """if True:
        import os, threading, time
        from ichigo.host.signals import Signals
        signals = Signals()
        with signals.caught():
            threading.Thread(target=lambda: signals._handler(2) and os._exit(0)).start()
            while not signals.received:
                time.sleep(0.01)
            time.sleep(0.2)
            print("written", flush=True)
        time.sleep(60)"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=30)
    assert done.stdout.strip() == b"written"


@windows_only
def test_a_real_window_runs_machine_code_and_saves(listing):
    program = listing("10 POKE #700,7,48,112,71:POKE #F00,USR(#700,70):SAVE 1")
    command = [*ICHIGO, "run", program, "--slots", "slots", "--seconds", "1"]
    done = subprocess.run(command, capture_output=True, timeout=120)
    assert (done.returncode, done.stdout, Path("slots/1.bin").read_bytes()[0x300]) == (0, b"", 77)
