"""Chooses where a machine is shown, and shows it there."""

import signal
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from ..files.listing import Listing
from ..host.environment import system_language
from ..host.system import System
from ..machine import Machine
from ..session.settings import Settings
from ..wording import set_language, tr
from .report import (
    BAD_INPUT,
    INTERRUPTED,
    SIGNALLED,
    SUCCESS,
    WAITING_FOR_INPUT,
    UsageError,
    note,
    write,
)

if TYPE_CHECKING:
    from ..session.session import Session
    from ..tools.debug.debugger import Debugger
    from ..views.window.display import Display

View = Callable[["Session"], None]


def open_view(language: str | None) -> View | None:
    """A view speaks the user's language, unless told another."""
    from ..views.window.display import DisplayError, open_window  # pygame is slow to import

    view: View | None = _in_terminal if sys.stdin.isatty() and sys.stdout.isatty() else None
    try:
        if screen := open_window():
            view = partial(_in_window, screen)
    except DisplayError as error:
        note(tr("cannot open a window: {why}", why=error))
    if view:
        set_language(language or system_language())
    return view


def _in_window(screen: "Display", session: "Session") -> None:
    from ..views.window.display import before_x_goes
    from ..views.window.window import Window

    before_x_goes(session.close)
    Window(session, screen).run()


def _in_terminal(session: "Session") -> None:
    from ..views.terminal import TerminalView

    TerminalView(session).run()


def set_breakpoints(debugger: "Debugger", lines: Iterable[int]) -> None:
    try:
        for line in lines:
            debugger.break_at(line)
    except ValueError as error:
        raise UsageError(f"--break: {error}") from error


def show(
    view: View,
    machine: Machine,
    host: System,
    settings: Settings,
    listing: Listing | None,
    is_running: bool = False,
    breakpoints: Iterable[int] = (),
) -> int:
    from ..session.session import Session  # a headless run needs none of it

    held: list[str] = []  # the terminal view has the screen until it closes
    settings.has_buttons = view is not _in_terminal
    session = Session(machine, host, settings, held.append if view is _in_terminal else note)
    set_breakpoints(session.runner.debugger, breakpoints)
    session.debugging.is_on |= bool(session.runner.debugger.breakpoints)
    with host.signals.caught():
        try:
            if listing:
                session.opening.take_over(listing, is_running)
            if settings.has_buttons:
                session.kept.mention()
            view(session)
        finally:
            is_written = session.close()
            note(*held)
    if host.signals.received == signal.SIGINT:
        return INTERRUPTED
    return SUCCESS if is_written else BAD_INPUT


def converse(machine: Machine, host: System, settings: Settings, listing: Listing | None) -> int:
    from ..session.session import Session
    from ..views.console import ConsoleView

    session = Session(machine, host, settings, note)
    session.document.keeps_copies = sys.stdin.isatty()
    if listing:
        session.opening.take_over(listing, is_running=False)
    if not sys.stdin.isatty():
        machine.read_serial()  # the title
    with host.signals.caught():
        try:
            ConsoleView(session, host.signals, write).run()
        finally:
            session.document.keeps_copies |= host.is_leaving()
            is_written = session.close()
    if host.signals.received:
        return SIGNALLED + host.signals.received
    if not is_written:
        return BAD_INPUT
    return WAITING_FOR_INPUT if machine.waiting_for == "input" else SUCCESS
