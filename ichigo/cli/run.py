"""Load a program and RUN it."""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ..files.keys import key_codes
from ..files.listing import Listing
from ..files.reading import ListingError
from ..host.system import System
from ..machine import Machine, instants
from ..session.file_watch import POLL_SECONDS, FileWatch
from ..session.media.outputs import Outputs
from ..session.settings import Settings
from ..views.headless import DEFAULT_SECONDS, Headless
from ..wording import tr
from .options import (
    add_hold_option,
    add_large_option,
    add_shrink_option,
    add_view_options,
    program_file,
)
from .report import (
    AT_BREAKPOINT,
    BAD_INPUT,
    FAULT,
    SIGNALLED,
    SUCCESS,
    WAITING_FOR_INPUT,
    note,
    say,
    write,
)
from .setting_up import build_machine, connect, own_file, read_program, settings_of
from .views import open_view, set_breakpoints, show


def add_run_options(parser: ArgumentParser, default_speed: float = 1) -> None:
    add = parser.add_argument
    add("--headless", action="store_true", help="run flat out, and print the last screen")
    add("--serial", action="store_true", help="headless, and stream all that is printed instead")
    add("--trace", action="store_true", help="headless, and print each statement as it runs")
    add("--break", type=int, action="append", default=[], dest="breakpoints", metavar="LINE",
        help="stop before that line and print the variables; a view pauses there")  # fmt: skip
    add_hold_option(parser)
    add_large_option(parser)
    add_view_options(parser, default_speed)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=program_file, metavar="FILE", help="or an example's name")
    add_shrink_option(parser)
    add_run_options(parser)


def main(options: Namespace) -> int:
    host, settings = System(options.slots), settings_of(options, options.file)
    settings.file = own_file(options)
    return launch(options, host, settings, lambda: read_program(host, options.file, options))


def launch(
    options: Namespace, host: System, settings: Settings, read: Callable[[], Listing]
) -> int:
    settings.read = read
    watch = FileWatch(host, settings.watched) if settings.watched else None
    headless = options.headless or options.serial or options.trace
    view = None if headless else open_view(options.lang)
    listing, is_in_view = read(), view is not None
    machine = build_machine(options, host, listing, interactive=is_in_view, is_in_view=is_in_view)
    if view:
        connect(machine, settings, options.port)
        machine.type(key_codes("F5"))
        return show(view, machine, host, settings, listing, True, options.breakpoints)
    note(
        *listing.notes, *(() if headless else [tr("there is no display, so this run is headless")])
    )
    with host.signals.caught():
        status = _run_once(machine, host, settings, options)
        while watch and not host.is_leaving() and write(""):
            time.sleep(POLL_SECONDS)
            if watch.has_changed():
                try:
                    machine = build_machine(options, host, listing := read())
                    note(tr("{name} has changed", name=watch.name), *listing.notes)
                    _run_once(machine, host, settings, options)
                except ListingError as error:
                    note(str(error))
    return SIGNALLED + host.signals.received if host.signals.received else status


def _run_once(machine: Machine, host: System, settings: Settings, options: Namespace) -> int:
    outputs = Outputs(machine, host, settings, note)
    run = Headless(machine, host, outputs, options.speed)
    connect(machine, settings, options.port)
    if settings.wire:
        run.keep_pace_with(settings.wire, note)

    def stream(text: str) -> None:
        if not write(text):  # go on for the exit status, but not for ever
            run.until = min(run.until, machine.look.now + instants(DEFAULT_SECONDS))
            run.stream = run.trace = None

    run.stream = stream if options.serial else None
    if options.breakpoints or options.trace:
        _add_debugging(run, machine, options, stream)
    machine.read_serial()
    machine.type(key_codes("F5"))
    try:
        stop = run.run(options.seconds or DEFAULT_SECONDS)
    finally:
        is_written = outputs.close()
    if run.trace:
        run.trace.finish()
    if not options.serial:
        say(machine.screen_text())
    if lcd := machine.devices.get("lcd"):
        say("LCD:", lcd.text())
    if stop and run.debugger:
        from ..tools.debug.trace import state_of

        say(
            tr(
                "stopped before line {line}, at {seconds:.6f} s",
                line=stop.line,
                seconds=machine.seconds,
            )
        )
        say(*state_of(machine, run.debugger))
        note(*machine.read_notes())
        return AT_BREAKPOINT if is_written else BAD_INPUT
    status = ending(
        machine, "" if options.seconds or host.is_leaving() else tr("; --seconds changes that")
    )
    return status if is_written else BAD_INPUT


def _add_debugging(
    run: Headless, machine: Machine, options: Namespace, stream: Callable[[str], None]
) -> None:
    from ..tools.debug.debugger import Debugger  # a plain run starts sooner without these
    from ..tools.debug.trace import HEADING, Trace

    def write_trace(line: str) -> None:
        stream(line + "\n")
        run.flush()

    if options.breakpoints:
        run.debugger = Debugger(machine)
        set_breakpoints(run.debugger, options.breakpoints)
    if options.trace:
        run.trace = Trace(machine, write_trace)
        say(HEADING)


def ending(machine: Machine, advice: str = "") -> int:
    """Say how a headless run ended, and return the exit status."""
    if machine.error and machine.waiting_for == "prompt":
        from ..session.causes import error_and_notes  # a good run starts sooner without it

        note(*error_and_notes(machine))
        return FAULT
    note(*machine.read_notes())
    if machine.waiting_for is None:
        note(tr("stopped after {seconds:g} s of emulated time", seconds=machine.seconds) + advice)
    elif machine.waiting_for == "input":
        note(tr("the program is waiting for INPUT; --keys answers it"))
        return WAITING_FOR_INPUT
    elif machine.waiting_for == "button":
        note(tr("the program has gone to SLEEP, and waits for the button"))
    return SUCCESS
