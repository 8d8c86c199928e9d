"""Chooses where a machine is shown, and shows it there."""

import sys
from argparse import Namespace
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path

from ..machine import Machine
from ..ui.display import has_display
from ..ui.settings import Settings
from ..ui.watch import Watch
from .report import SUCCESS, UsageError, note


class View(Enum):
    WINDOW = auto()
    TERMINAL = auto()


def available_view() -> View | None:
    if has_display():
        return View.WINDOW
    return View.TERMINAL if sys.stdin.isatty() and sys.stdout.isatty() else None


def watch_for(options: Namespace, path: Path | None) -> Watch | None:
    if options.watch and path is None:
        raise UsageError("--watch needs a file to watch")
    return Watch(path) if options.watch and path else None


def show(
    view: View,
    machine: Machine,
    options: Namespace,
    notes: list[str],
    title: str,
    watch: Watch | None,
    reload: Callable[[Machine], list[str]] | None = None,
) -> int:
    from ..ui.session import Session  # a headless run needs none of it

    settings = Settings(
        title=title,
        speed=options.speed,
        seconds=options.seconds,
        encoding=options.encoding,
        watch=watch,
        reload=reload,
        screenshot=options.screenshot,
        gif=options.record,
        wav=options.wav,
    )
    held: list[str] = []  # the terminal view has the screen until it closes
    session = Session(machine, settings, note if view is View.WINDOW else held.append)
    try:
        session.tell(*notes)
        if view is View.WINDOW:
            from ..ui.window import Window

            Window(session).run()
        else:
            from ..ui.terminal import TerminalView

            TerminalView(session).run()
    finally:
        try:
            session.close()
        finally:
            note(*held)
    return SUCCESS
