"""The expected pixels and notes are worked out from PanCake's published commands."""

import wave
from array import array
from itertools import pairwise

import pytest
from helpers import answer, fresh, started
from PIL import Image
from sitting import Sitting

from ichigo import Debugger
from ichigo.devices.pancake.art import patterns

RED, BLUE = (0xE3, 0x1B, 0x29), (0x26, 0x4A, 0xD0)
SPRITE = [
    "SPRITE USER FD 00 12" + "0" * 62,
    "SPRITE CREATE 00 FD",
    "SPRITE MOVE 00 14 0A",
    "SPRITE START 1B",
    "CLEAR 05",
]
TURNED = [*SPRITE, "SPRITE FLIP 00 01", "SPRITE ROTATE 00 01"]


def sent(*commands):
    machine = fresh(devices=["pancake"])
    answer(machine, "UART1\n")
    for it in ("CLEAR 00", *commands):
        text = f'"PC {it}"' if isinstance(it, str) else f"CHR$({','.join(map(str, it))});"
        machine.load_text(f"10 ?{text}")
        machine.type("RUN\n")
        machine.run()
    return machine


def painted(machine, ground=0):
    pixel = machine.devices["pancake"].pixel
    return {(x, y): pixel(x, y) for x in range(80) for y in range(45) if pixel(x, y) != ground}


def dots(colour, places):
    return dict.fromkeys(places, colour)


def notes(machine, channel):
    """Each pitch, and how many milliseconds it lasted."""
    machine.advance(1)
    tones = [it for it in machine.read_tones() if it.channel == channel + 1]
    pairs = pairwise(tones)
    found = [(round(a.hertz, 2), round(1000 * (b.seconds - a.seconds))) for a, b in pairs]
    return found[next(at for at, it in enumerate(found) if it[0]) :]


RING = [(a, b) for a in (9, 10, 11) for b in (8, 12)]


@pytest.mark.parametrize(
    ("commands", "ground", "expected"),
    [
        (["CLEAR 0B"], 11, {}),
        (["LINE 02 01 04 01 02"], 0, dots(2, [(2, 1), (3, 1), (4, 1)])),
        (["LINE 05 02 00 00 01"], 0, dots(1, enumerate([0, 0, 0, 1, 1, 2]))),
        (["LINE 00 02 05 00 01"], 0, dots(1, enumerate([2, 2, 2, 1, 1, 0]))),
        (["CIRCLE 0A 0A 02 05"], 0, dots(5, RING + [it[::-1] for it in RING])),
        (["STAMP1 10 08 03 8001000000000000"], 0, dots(3, [(16, 8), (23, 9)])),
        (["STAMP1 FE 2B 01 " + "F" * 16], 0, dots(1, [(x, y) for x in range(6) for y in (43, 44)])),
        (["CLEAR 01", "STAMP 00 00 0F 20" + "F" * 62], 1, {(0, 0): 2, (1, 0): 0}),
        ([bytes.fromhex("80 08 01 0A 00 0A 01 04")], 0, dots(4, [(10, 0), (10, 1)])),
        (SPRITE, 11, {(20, 10): 1, (21, 10): 2}),
        (TURNED[:-1], 11, {(27, 10): 1, (26, 10): 2}),
        (TURNED, 11, {(27, 17): 1, (27, 16): 2}),
        (
            [*TURNED, "SPRITE CREATE 01 FD", "SPRITE MOVE 01 1B 10"],
            11,
            {(27, 16): 1, (27, 17): 1, (28, 16): 2},
        ),
        (["CLEAR 03", "VIDEO 00"], 0, {}),
        (["CLEAR 03", "BPS 2580", "CLEAR 04"], 3, {}),
    ],
)
def test_drawing(commands, ground, expected):
    assert painted(sent(*commands), ground) == expected


def test_double_buffering():
    commands = ["CLEAR 02", "WBUF 01", "CLEAR 08", "WBUF 01", "WBUF 01"]
    shown = [sent(*commands[:end]).devices["pancake"].pixel(0, 0) for end in range(1, 6)]
    assert shown == [2, 2, 2, 8, 2]


def test_two_channels_sound_together():
    machine = sent("SOUND1 00 04 09", "SOUND1 01 05 10")
    machine.advance(0.1)
    heard = [(it.channel, round(it.hertz, 2), it.wave) for it in machine.read_tones() if it.channel]
    assert heard == [(1, 440, 0), (2, 523.25, 1)]


@pytest.mark.parametrize(
    "command", ["MUSIC SCORE 00 01 30 A~R>C+", bytes.fromhex("80 0B 0B 00 01 30 49 FD 4F 51 FF")]
)
def test_a_score(command):
    assert notes(sent(command), 0) == [(440, 256), (0, 128), (554.37, 128)]


def test_a_score_repeats_from_its_mark():
    heard = notes(sent("MUSIC SCORE 02 00 01 C$EG", "MUSIC PLAY 01 02"), 2)
    assert heard[:5] == [(it, 32) for it in (261.63, 329.63, 392, 329.63, 392)]


@pytest.mark.parametrize("command", ["MUSIC SCORE 02 01 01 $EG", "SOUND1 02 04 09"])
def test_the_stop_button_ends_music_and_a_held_note(command):
    it = Sitting(sent(command))
    it.actions["stop"].perform()
    it.machine.advance(1)
    *played, last = (tone for tone in it.machine.read_tones() if tone.channel == 3)
    assert (any(tone.hertz for tone in played), last.hertz) == (True, 0)


def test_any_bytes_at_all_are_survived():
    program = "10 ?CHR$(128,RND(40),RND(25));:FORI=0TORND(9):?CHR$(RND(256));:NEXT:GOTO10"
    machine = started(program, devices=["pancake"])
    machine.run(60)
    assert (machine.error, machine.waiting_for) == (None, None)


def test_it_goes_back_in_time():
    machine = started('10 ?"PC CLEAR 0";HEX$(C):WAIT 60:C=C+1:GOTO 10', devices=["pancake"])
    debugger = Debugger(machine)
    machine.run(5.5)
    assert machine.devices["pancake"].pixel(0, 0) == 5
    debugger.seek(2.5)
    assert machine.devices["pancake"].pixel(0, 0) == 2


def test_a_snapshot_is_for_a_machine_with_the_same_devices():
    snapshot, other = sent("CLEAR 07").snapshot(), fresh(devices=["pancake"])
    other.restore(snapshot)
    assert painted(other, 7) == {}
    with pytest.raises(ValueError, match="other devices"):
        fresh().restore(snapshot)


@pytest.mark.parametrize(("video", "width"), [(0, 512), (1, 1024)])
def test_it_is_in_the_screenshot_the_film_and_the_sound(cli, listing, video, width):
    lines = (
        f'10 VIDEO {video}:?"PC CLEAR 02":WAIT 30:?"PC CLEAR 0B"\n20 ?"PC MUSIC SCORE 00 01 F1 A"'
    )
    files = "--screenshot", "a.png", "--record", "a.gif", "--wav", "a.wav"
    assert cli("run", listing(lines), "--headless", "--device", "pancake", *files)[0] == 0
    with Image.open("a.png") as last, Image.open("a.gif") as film:
        assert (last.width, last.convert("RGB").getpixel((width - 256, 192))) == (width, BLUE)
        assert film.convert("RGB").getpixel((width - 256, 192)) == RED
    with wave.open("a.wav") as sound:
        samples = array("h", sound.readframes(10**6))[-12_000:]
    rises = sum(a <= 0 < b for a, b in pairwise(samples))
    assert rises == pytest.approx(440 / 4, abs=1.5)


def test_every_pattern_draws_and_no_two_letters_are_alike():
    pictures = []
    for number in range(len(patterns())):
        machine = fresh(devices=["pancake"])
        answer(machine, f'UART1\n?"PC CLEAR 05":?"PC STAMPS 00 00 {number:02X}":WAIT 2\n')
        pictures.append(machine.devices["pancake"].bitmap().dots)
    letters = pictures[-48:]
    assert (len(set(letters)), {colour for it in letters for colour in it}) == (48, {0, 1, 5})
