"""Saved programs, and the ways of losing them."""

import errno
import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock
from helpers import ROOT, answer, fresh, image_of

from ichigo.host.system import System

ONE, TWO, THREE = (image_of((10, b"?%d" % n)) for n in (1, 2, 3))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "pupil"


@pytest.fixture
def machine(folder):
    """Slot 1 holds TWO, and held ONE before."""
    machine = fresh(slots=folder)
    answer(machine, "10 ?1\nSAVE 1\n10 ?2\nSAVE 1\n10 ?3\n")
    return machine


def saved(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.bin")}


def test_a_save_is_the_boards_image_and_keeps_the_one_before(machine, folder):
    assert saved(folder) == {"1.bin": TWO, "1.previous.bin": ONE}
    assert answer(fresh(slots=folder), "LRUN 1\n") == "2\nOK\n"


def test_without_a_folder_nothing_is_written(tmp_path):
    assert answer(fresh(), "10 ?1\nSAVE 1\nLRUN 1\n").endswith("1\nOK\n")
    assert not list(tmp_path.iterdir())


def test_an_unchanged_save_or_an_i2cw_leaves_the_previous_copy(folder):
    machine = fresh(slots=folder)
    answer(machine, "10 ?1\nSAVE 100\n10 ?2\nSAVE\nSAVE\nPOKE #700,0,4,51:?I2CW(#50,#700,3)\n")
    assert saved(folder) == {"100.bin": THREE, "100.previous.bin": ONE}


@pytest.mark.parametrize("failing_call", [1, 2, 3])
@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_fails_loses_nothing(machine, folder, monkeypatch, code, failing_call):
    calls = []

    def fsync(_):
        calls.append(1)
        if len(calls) == failing_call:
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fsync)
    assert answer(machine, "SAVE 1\nRUN\n") == "File error\n3\nOK\n"
    assert os.strerror(code) in machine.read_notes()[0]
    assert saved(folder) == {"1.bin": TWO, "1.previous.bin": ONE}
    assert not list(folder.glob("*.tmp"))


@pytest.mark.parametrize("name", ["fsync", "replace"])
@pytest.mark.parametrize("fatal_call", [1, 2, 3])
def test_a_kill_in_mid_save_loses_nothing(machine, folder, name, fatal_call):
    script = f"""
import itertools, os, sys, ichigo
real, calls = os.{name}, itertools.count(1)
os.{name} = lambda *it: os._exit(9) if next(calls) == {fatal_call} else real(*it)
m = ichigo.Machine(slots=sys.argv[1]); m.type("10 ?3\\nSAVE 1\\n"); m.run()
"""
    assert subprocess.run([sys.executable, "-c", script, folder]).returncode == 9
    assert saved(folder)["1.bin"] == TWO
    assert System(folder).kept.everything() == {"1.bin": TWO, "1.previous.bin": ONE}
    assert answer(machine, "SAVE 1\n") == "Saved 6byte\nOK\n"
    assert not list(folder.glob("*.tmp"))


@pytest.mark.parametrize("damage", [b"", TWO[:500], TWO + b"x", b"A" * 1024])
def test_a_damaged_slot_is_reported_and_saving_over_it_keeps_the_good_copy(machine, folder, damage):
    (folder / "1.bin").write_bytes(damage)
    assert answer(machine, "LOAD 1\n") == "File error\n"
    assert "damaged" in (note := machine.read_notes()[0])
    assert "1.previous.bin" in note
    answer(machine, "10 ?3\nSAVE 1\n")
    assert saved(folder) == {"1.bin": THREE, "1.previous.bin": ONE, "1.damaged-1.bin": damage}


def test_a_folder_held_by_another_emulator_is_a_file_error(machine, folder, monkeypatch):
    monkeypatch.setattr("ichigo.host.storage._LOCK_TIMEOUT_SECONDS", 0.05)
    with FileLock(folder / ".lock"):
        assert answer(machine, "SAVE 1\n") == "File error\n"
    assert "another emulator" in machine.read_notes()[0]


def test_a_filled_slot_never_writes_its_file_or_the_folder(machine, folder, listing):
    path = listing("10 ?9")
    machine.fill_slot(1, path)
    assert answer(machine, "LRUN 1\n10 ?8\nSAVE 1\nLRUN 1\n").split()[::4] == ["9", "OK"]
    assert (path.read_text(), saved(folder)["1.bin"]) == ("10 ?9", TWO)


def test_what_version_1_stored_still_opens(folder):
    stored = ROOT / "tests" / "data" / "format-1"
    shutil.copytree(stored / "slots", folder)
    machine = fresh(slots=folder)
    assert answer(machine, "LRUN 1\nLRUN 100\nSAVE 2\n").split()[:4] == ["TWO", "OK", "ROM", "OK"]
    converted = image_of(
        (10, b'?"\xb1\x01\x09\x1c\x7f\x80\xad\xff"'), (20, b"'\t\xd7 "), (30, b"A=1")
    )
    for path, image in {
        folder / "1.previous.bin": image_of((10, b'?"ONE"')),
        next(folder.glob("unsaved-*")): image_of((10, b'?"\xb1\xec"'), (20, b"GOTO 10")),
        **dict.fromkeys(stored.glob("converted.*"), converted[:-2] + b"\5\6"),
    }.items():
        machine.load(path)
        assert machine.peek(0xC00, 1024) == image, path
