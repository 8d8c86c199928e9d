"""The `ichigo` command, a module to a subcommand."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..files.reading import ListingError
from ..ui.display import DisplayError
from .report import BAD_INPUT, INTERRUPTED, SUCCESS, UsageError, note

# Only the chosen one's module is imported, to keep the start quick.
_COMMANDS = {
    "run": "load a program and RUN it",
    "life": "run the Game of Life on any pattern",
    "timing": "time a program on the emulated board",
    "check": "report a listing's faults",
    "convert": "write a program as text, bytes or a slot image",
    "console": "the prompt, line by line",
    "examples": "list the programs that come with ichigo",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def _dispatch(words: list[str]) -> int:
    """A first word that is no subcommand is the prompt's: a file, or an option."""
    name = words.pop(0) if words and words[0] in _COMMANDS else ""
    command = import_module(f".{name or 'prompt'}", __name__)
    summaries = (f"  ichigo {key:<9} {it}" for key, it in _COMMANDS.items())
    parser = _Parser(
        prog=f"ichigo {name}".strip(),
        description=command.__doc__,
        epilog=None if name else "\n".join(["other commands, each with --help:", *summaries]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    status: int = command.main(parser.parse_args(words))
    sys.stdout.flush()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _dispatch(list(sys.argv[1:] if arguments is None else arguments))
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return SUCCESS
    except (UsageError, ListingError, DisplayError) as error:
        note(str(error))
    except OSError as error:
        note(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    return BAD_INPUT
