"""Exit statuses, and standard output and error, whose reader may be gone."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from ..files.characters import printable

SUCCESS, FAULT, BAD_INPUT, WAITING_FOR_INPUT, AT_BREAKPOINT = 0, 1, 2, 3, 4
SIGNALLED = 128  # and the signal's number
INTERRUPTED = 130

_unread: set[TextIO] = set()


class UsageError(Exception):
    """A bad option or file; the message is one plain line."""


def prepare_streams() -> None:
    """A closed one is opened on nothing, or the next file that we open would take its place."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        if mode == "w" and isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def write(text: str) -> bool:
    """Returns whether anyone still reads. A reader such as `head` that leaves is no error."""
    try:
        if text:
            print(end=text, flush=True)
    except OSError as error:
        _abandon(sys.stdout)
        # Windows gives EINVAL for a closed pipe, and a terminal that has closed gives EIO.
        if error.errno not in (errno.EPIPE, errno.EINVAL, errno.EIO):
            raise UsageError(f"cannot write to standard output: {error.strerror}") from error
    return sys.stdout not in _unread


def say(*lines: str) -> None:
    write("".join(f"{line}\n" for line in lines))


def note(*texts: str) -> None:
    try:
        for text in texts:
            print(f"ichigo: {printable(text)}", file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)


def _abandon(stream: TextIO) -> None:
    _unread.add(stream)
    with suppress(OSError):  # or Python would fail again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
