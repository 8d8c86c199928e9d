"""The prompt, line by line, on standard input and output."""

import signal
import sys
import time
from argparse import ArgumentParser, Namespace

from ..board import codes
from ..files.characters import to_codes
from ..files.reading import LARGEST_FILE_BYTES, decode
from ..files.transcript import Transcript
from ..machine import Machine
from ..ui.pacing import FLAT_OUT, Pacer
from ..ui.rescue import keep_unsaved
from .options import add_machine_options, build_machine, positive, program_file, speed
from .report import SUCCESS, WAITING_FOR_INPUT, note


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=program_file, metavar="FILE", help="a program to load first")
    add("--speed", type=speed, metavar="N|max", help="default: 1 at a terminal, otherwise max")
    add("--seconds", type=positive, metavar="S", help="stop after this much emulated time")
    add_machine_options(parser)


def main(options: Namespace) -> int:
    machine = build_machine(options, interactive=True)
    if options.file:
        note(*machine.load(options.file, options.encoding))
    return converse(machine, options.speed, options.seconds)


def converse(machine: Machine, pace: float | None = None, seconds: float | None = None) -> int:
    at_terminal = sys.stdin.isatty()
    pacer = Pacer(machine, pace or (1 if at_terminal else FLAT_OUT), seconds)
    if at_terminal:  # what comes down a pipe is not lost with us
        machine.runtime.before_discard = lambda: note(*keep_unsaved(machine))
    else:
        machine.read_serial()  # the title
    try:
        while True:
            _run_until_waiting(machine, pacer)
            if asleep := machine.waiting_for == "button":
                note("the machine has gone to SLEEP, and the console has no button to wake it")
            if pacer.time_is_up or asleep or not _take_line(machine):
                return WAITING_FOR_INPUT if machine.waiting_for == "input" else SUCCESS
    finally:
        machine.runtime.before_discard()


def _run_until_waiting(machine: Machine, pacer: Pacer) -> None:
    transcript = Transcript()
    interrupts: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    try:
        while True:
            if interrupts:
                interrupts.clear()
                machine.board.keyboard.strike(codes.ESCAPE)
            pacer.tick(idle=False)
            print(end=transcript.text(machine.read_serial()), flush=True)
            note(*machine.read_notes())
            if machine.waiting_for or pacer.time_is_up:
                return
            time.sleep(pacer.spare_seconds())
    finally:
        signal.signal(signal.SIGINT, before)


def _take_line(machine: Machine) -> bool:
    """False at the end of the input."""
    try:
        data = sys.stdin.buffer.readline(LARGEST_FILE_BYTES)
    except KeyboardInterrupt:
        if machine.waiting_for != "input":
            raise
        machine.board.keyboard.strike(codes.ESCAPE)
        return True
    text = decode(data.rstrip(b"\r\n"))
    line = (to_codes(text) if isinstance(text, str) else text).replace(b"\t", b"  ")
    if machine.waiting_for == "input":
        machine.type(line + b"\n" if data else b"")
    else:
        machine.scheduler.enter(line)
    return bool(data)
