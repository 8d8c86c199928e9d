"""Our own machine stands in for a board, behind a pseudo-terminal and with a board's limits."""

import os
import re
import select
from pathlib import Path
from types import SimpleNamespace

import pytest
from bench import Bench
from helpers import answer, image_of, posix_only

from ichigo.files.listing import Listing
from ichigo.host.serial_ports import Port
from ichigo.tools.transfer import RealBoard

LINES = [(10 * it, b'?"\x1c\xb1\x7f' + b"%d" % it * 40 + b'"') for it in range(10, 21)]
FULL = image_of(*LINES)[:-16] + bytes(range(1, 17))


@pytest.fixture
def terminal():
    import tty

    ours, theirs = os.openpty()
    tty.setraw(theirs)
    with os.fdopen(ours, "r+b", buffering=0) as file:
        yield SimpleNamespace(file=file, name=os.ttyname(theirs))
    os.close(theirs)


@pytest.fixture
def scratch(terminal, monkeypatch):
    """It runs while the port sleeps, and its clock is the port's."""

    def sleep(seconds):
        if terminal.file.closed:
            return
        if select.select([terminal.file], [], [], 0.0005)[0]:
            scratch.write(terminal.file.read(4096))
        scratch.pause(seconds)
        terminal.file.write(scratch.machine.read_serial())
        if scratch.is_unplugged():
            terminal.file.close()

    scratch = Bench()
    scratch.is_unplugged = lambda: False
    monkeypatch.setattr("ichigo.cli.real_board.time", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr("ichigo.cli.real_board._POLL_SECONDS", 0.02)
    monkeypatch.setattr("ichigo.host.environment.seconds", scratch.seconds)
    return scratch


def send(cable, image, slot=None, runs=False, pokes=()):
    """Return the programs that were kept."""
    kept, listing = [], Listing(image, pokes=dict(pokes))
    cable.finish(RealBoard(cable, cable.seconds).sending(listing, slot, runs, kept.append))
    return kept


@posix_only
def test_a_full_program_goes_there_and_back(cli, listing, terminal, scratch):
    answer(scratch.machine, "5 ?1:GOTO 5\nRUN\n", seconds=0.1)
    assert cli("send", listing(FULL, "full.bin"), "--port", terminal.name, "--save", 2)[0] == 0
    assert cli("receive", "back.bin", "--port", terminal.name)[0] == 0
    assert (Path("back.bin").read_bytes(), scratch.machine.peek(0xC00, 1024)) == (FULL, FULL)
    assert scratch.dropped == 0


@posix_only
def test_a_compiled_program_runs_there_after_save_and_load(cli, listing, terminal, scratch):
    source = listing("10 CLV:FOR I=1 TO 9000:S=S+I%7:NEXT:?S")
    assert cli("compile", source, "fast.bas")[0] == 0
    assert cli("send", "fast.bas", "--port", terminal.name, "--save", 1)[0] == 0
    printed = answer(scratch.machine, "NEW\nLOAD 1\nRUN\n", seconds=1)
    assert printed.endswith(f"{sum(it % 7 for it in range(1, 9001))}\nOK\n")


@pytest.mark.parametrize("left_over", ["", "UART 0:OK 2\n", "UART 3\n", "?12", "INPUT A\n"])
def test_whatever_state_the_board_is_in(left_over):
    cable, image = Bench(), image_of((10, b"A=7"))
    answer(cable.machine, "20 A=8\n" + left_over)
    assert send(cable, image, 1, runs=True) == [b"20 A=8\n"]
    answer(cable.machine, "NEW\nLOAD 1\n")
    assert (cable.machine.variables["A"], cable.machine.peek(0xC00, 1024)) == (7, image)


def test_a_byte_that_is_garbled_on_the_way_is_found():
    class Noisy(Bench):
        def write(self, data):
            super().write(data.replace(b"Q", b"P"))

    with pytest.raises(OSError, match="1 bytes arrived wrongly"):
        send(Noisy(), image_of((10, b"Q=1")))


def refusal(cli, port):
    status, _, notes = cli("receive", "out.bas", "--port", port)
    assert (status, notes.count("\n"), Path("out.bas").exists()) == (2, 1, False)
    return notes


@posix_only
def test_silence_a_busy_port_and_a_missing_one(cli, terminal, monkeypatch):
    monkeypatch.setattr("ichigo.tools.transfer._PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr("ichigo.tools.transfer._SETTLING_SECONDS", 0)
    assert "does not answer" in refusal(cli, terminal.name)
    assert "no such port" in refusal(cli, "absent")
    holder = Port(terminal.name)
    assert "another program" in refusal(cli, terminal.name)
    holder.close()


def test_a_missing_permission(cli, monkeypatch):
    def forbid(*_, **__):
        raise OSError(13, "could not open port")

    monkeypatch.setattr("serial.serial_for_url", forbid)
    assert "no permission" in refusal(cli, "any")


@posix_only
def test_a_pulled_cable(cli, terminal, scratch):
    scratch.is_unplugged = lambda: "5535" in scratch.machine.screen_text()
    assert "is the cable out" in refusal(cli, terminal.name)


@pytest.mark.only_on("unix", "Wine cannot import pyserial's list of ports")
def test_one_usb_port_is_taken_and_several_are_listed(cli, monkeypatch):
    from serial.tools.list_ports_common import ListPortInfo

    ports = [ListPortInfo(name, skip_link_detection=True) for name in ("COM1", "COM3", "COM4")]
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: ports)
    assert "no USB serial port" in cli("receive", "out.bas")[2]
    ports[1].vid = 1
    assert "cannot open COM3" in cli("receive", "out.bas")[2]
    ports[2].vid = 1
    assert re.search("COM3.*COM4", cli("receive", "out.bas")[2])
    ports[1].location = ports[2].location = "20-1"  # one adapter, under two drivers
    assert "cannot open COM4" in cli("receive", "out.bas")[2]


def test_a_run_is_wired_to_a_port_both_ways(cli, listing):
    program = listing("10 ?6*7:INPUT A:UART 0:?A+1")
    status, screen, _ = cli("run", program, "--headless", "--port", "loop://", "--seconds", 5)
    assert (status, "\n43\n" in screen) == (0, True)


def test_the_prompt_is_wired_to_a_port_too(cli):
    status, _, notes = cli("--port", "absent")
    assert (status, "absent" in notes and "open" in notes) == (2, True)


@pytest.mark.parametrize("video", [3, 5, 7])
def test_a_board_with_large_letters_is_reached_and_left_as_at_power_on(video):
    cable = Bench()
    answer(cable.machine, f"VIDEO {video}\n")
    send(cable, FULL)
    cable.machine.read_serial()
    assert cable.machine.peek(0xC00, 1024) == FULL
    assert answer(cable.machine, "CLS\n") == "\x13\x0cOK\n"  # only UART 2 sends those codes


def test_the_boards_program_and_its_slots_are_kept_before_they_go():
    answer((cable := Bench()).machine, "10 ?1\nSAVE 2\n10 ?2\n")
    assert send(cable, FULL, slot=2) == [b"10 ?2\n", b"10 ?1\n"]
    assert send(cable, FULL, slot=2) == []


@pytest.mark.parametrize("text", [b"A=BTN(32)", b"A= BTN(32)"])
def test_no_key_is_left_held_and_set_up_lines_have_run(text):
    class Flipping(Bench):
        def write(self, data):
            if data == b" ":
                self.pause(0.1)
                self.machine.hold("SPACE", not self.machine.peek(0x1002)[0])
            super().write(data)

    send(cable := Flipping(), image_of((10, text), (20, b"B=PEEK(#700)")), None, True, {0x700: 9})
    assert (cable.machine.variables["A"], cable.machine.variables["B"]) == (0, 9)


def test_a_board_on_an_lcd_gets_its_whole_screen_back():
    class OnAnLcd(Bench):
        typed = b""

        def write(self, data):
            """VIDEO 1 does not undo the small screen until the board has been switched back."""
            self.typed += data
            is_vain = self.typed.endswith(b"VIDEO1") and b"SWITCH0\n" not in self.typed
            super().write(b"5" if is_vain else data)

    send(cable := OnAnLcd(), FULL)
    assert cable.machine.peek(0xC00, 1024) == FULL
