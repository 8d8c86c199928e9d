"""Pitch and length, measured from recordings."""

import wave
from array import array
from itertools import pairwise

import pytest
from helpers import answer, fresh

from ichigo.board.sound import Tone
from ichigo.session.media.synth import Synth


@pytest.fixture
def record(cli, listing):
    def run(text):
        cli("run", "--headless", listing(f"10 {text}"), "--wav", "sound.wav", "--seconds", 3)
        with wave.open("sound.wav") as file:
            return array("h", file.readframes(file.getnframes())), file.getframerate()

    return run


def hertz(samples, rate, start, end):
    part = samples[int((start + 0.01) * rate) : int((end - 0.01) * rate)]
    rises = [at for at, (a, b) in enumerate(pairwise(part)) if a <= 0 < b]
    return rate * (len(rises) - 1) / (rises[-1] - rises[0]) if rises else 0


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("BEEP", [(10, 3 / 60)]),
        ("BEEP 30,45", [(30, 0.75)]),
        ("BEEP 1,6", [(1, 0.1)]),
        ('PLAY "O4A"', [(18, 0.5)]),  # 7830 / 440 is 17.8
        ('PLAY "A8 <A8. R8 >>A2"', [(36, 0.25), (18, 0.375), (0, 0.25), (71, 1)]),
        ('PLAY "T240 L2 c c+ d- n20"', [(60, 0.5), (57, 0.5), (57, 0.5), (20, 0.5)]),
        ('PLAY "B+C-C3!C"', [(32, 0.5), (60, 0.5), (60, 10 * 7.5 / 120)]),
        ('PLAY "CA":WAIT 6:TEMPO 60', [(60, 0.5), (36, 1)]),
        ('PLAY "L8.CDE"', [(60, 0.375), (53, 0.375), (48, 0.375)]),
        ('PLAY "N10 8N20 8"', [(10, 0.25), (20, 0.25)]),
        ('PLAY "O6C<C>C"', [(7, 0.5), (0, 0.5), (7, 0.5)]),
        ('PLAY "C0L0D"', [(60, 0.5), (53, 0.5)]),
        ('PLAY "C32.D1 6"', [(60, 7.5 / 120), (53, 2)]),
        ('PLAY "C33D32E64.F"', [(53, 7.5 / 120), (45, 0.5)]),
        ('PLAY "N999"', [(255, 0.5)]),
        ("VIDEO 0,4:BEEP 5,15", [(20, 1)]),
        ("BEEP 10,0:WAIT 90:PLAY", [(10, 1.5)]),
        ('PLAY "C1$AR"', [(60, 2), (36, 0.5), (0, 0.5)]),
        ('A="CC":PLAY A:WAIT 6:POKE A+1,65', [(60, 0.5), (36, 0.5)]),
    ],
)
def test_pitch_and_length(record, text, notes):
    samples, rate = record(text)
    start = 0
    for period, seconds in notes:
        expected = 7830 / period if period else 0
        assert hertz(samples, rate, start, start + seconds) == pytest.approx(expected, rel=0.005)
        start += seconds
    heard = [at for at, sample in enumerate(samples) if sample]
    silent_end = 0 if notes[-1][0] else notes[-1][1]
    assert (heard[-1] - heard[0]) / rate == pytest.approx(start - silent_end, abs=0.005)


def test_every_notes_period():
    """Each is the nearest to equal temperament, but for those that the board's table moves."""
    names = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"]
    longer = "1C 1C# 1D 1D# 1E 1F 1F# 1A 1A# 2G# 2B 3C# 3F# 4F"
    moved = dict.fromkeys(longer.split(), 1) | dict.fromkeys(["6D", "6F", "6G#"], -1)
    for number in range(72):
        machine, note = fresh(), f"{1 + number // 12}{names[number % 12]}"
        answer(machine, f'PLAY "O{note}":WAIT 1\n')
        nearest = round(7830 / (55 * 2 ** ((number - 9) / 12)))
        assert round(7830 / machine.read_tones()[-1].hertz) == nearest + moved.get(note, 0), note


def test_beep_0_is_silence(record):
    samples, rate = record("BEEP 0,30:WAIT 30")
    assert len(samples) / rate == pytest.approx(0.5, abs=0.01)
    assert not any(samples)


def test_a_tone_fades_in_and_out(record):
    heard = [abs(sample) for sample in record("BEEP 100,30")[0] if sample]
    assert max(heard[:5] + heard[-5:]) < max(heard) / 10


def test_rendering_in_pieces_leaves_no_seam():
    whole, pieces = Synth().render([Tone(0, 435)], 1), Synth()
    joined = pieces.render([Tone(0, 435)], 1 / 64)
    for frame in range(2, 65):
        joined += pieces.render([], frame / 64)
    assert max(abs(a - b) for a, b in zip(whole, joined, strict=True)) <= 1
