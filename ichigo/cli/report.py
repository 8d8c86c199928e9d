"""Exit statuses, and notes on standard error."""

import sys

from ..files.characters import printable

SUCCESS, FAULT, BAD_INPUT, WAITING_FOR_INPUT = 0, 1, 2, 3
INTERRUPTED = 130


class UsageError(Exception):
    """A bad option or file; the message is one plain line."""


def note(*texts: str) -> None:
    for text in texts:
        print(f"ichigo: {printable(text)}", file=sys.stderr)
