"""Runs a program flat out, with nobody watching."""

import math
from collections.abc import Callable

from ..board.clock import instants
from ..files.transcript import Transcript
from ..machine import Machine
from .outputs import Outputs
from .recording import FRAME_SECONDS

DEFAULT_SECONDS = 600
_STREAMING_SECONDS = 0.25  # too short to print more than the serial port keeps
_PLAIN_SECONDS = 60


def run_headless(
    machine: Machine,
    seconds: float,
    outputs: Outputs,
    film_speed: float,
    stream: Callable[[str], None] | None = None,
) -> None:
    """Until the program ends, waits for a key, or the emulated time is up."""
    scheduler, transcript = machine.scheduler, Transcript()
    film_speed = 1 if math.isinf(film_speed) else film_speed
    piece = _STREAMING_SECONDS if stream or outputs.wav else _PLAIN_SECONDS
    piece = min(piece, FRAME_SECONDS * film_speed) if outputs.film else piece
    until, step = scheduler.now + instants(seconds), max(instants(piece), 1)

    def advance(idle: bool) -> None:
        before = machine.seconds
        scheduler.run(min(scheduler.now + step, until), idle)
        outputs.capture((machine.seconds - before) / film_speed)
        if stream:
            stream(transcript.text(machine.read_serial()))

    advance(idle=False)
    while not machine.waiting_for and scheduler.now < until:
        advance(idle=False)
    sound = machine.board.sound
    while outputs.wav and sound.playing and scheduler.now < until:  # a tune outlasts its program
        step = max(min(instants(piece), sound.next_change - scheduler.now), 1)
        advance(idle=True)
