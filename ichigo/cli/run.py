"""Load a program and RUN it."""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from ..board.codes import NAMED_KEYS
from ..files.reading import ListingError
from ..machine import Machine
from ..ui.headless import DEFAULT_SECONDS, run_headless
from ..ui.outputs import Outputs
from ..ui.watch import POLL_SECONDS
from .options import add_view_options, build_machine, program_file
from .report import FAULT, SUCCESS, WAITING_FOR_INPUT, note
from .views import available_view, show, watch_for


def add_run_options(parser: ArgumentParser, default_speed: float = 1) -> None:
    add = parser.add_argument
    add("--headless", action="store_true", help="run flat out, and print the last screen")
    add("--serial", action="store_true", help="headless, and stream all that is printed instead")
    add_view_options(parser, default_speed)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=program_file, metavar="FILE", help="or an example's name")
    add_run_options(parser)


def main(options: Namespace) -> int:
    def load(machine: Machine) -> list[str]:
        return machine.load(options.file, options.encoding)

    return launch(options, load, options.file.name, options.file)


def launch(
    options: Namespace, load: Callable[[Machine], list[str]], title: str, watched: Path | None
) -> int:
    watch = watch_for(options, watched)
    headless = options.headless or options.serial
    view = None if headless else available_view()
    machine = build_machine(options, interactive=view is not None)
    notes = load(machine)
    if view:
        machine.type(NAMED_KEYS["F5"])
        return show(view, machine, options, notes, title, watch, reload=load)
    note(*notes, *(() if headless else ["there is no display, so this run is headless"]))
    status = _run_once(machine, options)
    while watch:
        time.sleep(POLL_SECONDS)
        if watch.has_changed():
            try:
                machine = build_machine(options, interactive=False)
                note(f"{watch.path} has changed", *load(machine))
                _run_once(machine, options)
            except ListingError as error:
                note(str(error))
    return status


def _stream(text: str) -> None:
    if text:
        print(end=text, flush=True)


def _run_once(machine: Machine, options: Namespace) -> int:
    seconds = options.seconds or DEFAULT_SECONDS
    outputs = Outputs(machine, note, options.screenshot, options.record, options.wav)
    machine.read_serial()
    machine.type(NAMED_KEYS["F5"])
    try:
        run_headless(machine, seconds, outputs, options.speed, _stream if options.serial else None)
    finally:
        outputs.close()
    if not options.serial:
        print(machine.screen_text())
    sys.stdout.flush()
    return ending(machine, "" if options.seconds else "; --seconds changes that")


def ending(machine: Machine, advice: str = "") -> int:
    """Say how a headless run ended, and return the exit status."""
    note(*machine.read_notes())
    if machine.waiting_for is None:
        note(f"stopped after {machine.seconds:g} s of emulated time{advice}")
    elif machine.waiting_for == "input":
        note("the program is waiting for INPUT; --keys answers it")
        return WAITING_FOR_INPUT
    elif machine.waiting_for == "button":
        note("the program has gone to SLEEP, and waits for the button")
    elif machine.error:
        note(machine.error)
        return FAULT
    return SUCCESS
