"""The `ichigo` command, a module to a subcommand."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from ..files.reading import ListingError
from ..ui.display import DisplayError
from . import check, console, convert, examples, life, prompt, run, timing
from .report import BAD_INPUT, INTERRUPTED, SUCCESS, UsageError, note

_COMMANDS = {
    "run": run,
    "life": life,
    "timing": timing,
    "check": check,
    "convert": convert,
    "console": console,
    "examples": examples,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def _dispatch(words: list[str]) -> int:
    """A first word that is no subcommand is the prompt's: a file, or an option."""
    name = words.pop(0) if words and words[0] in _COMMANDS else ""
    command = _COMMANDS.get(name, prompt)
    summaries = (f"  ichigo {key:<9} {it.__doc__}" for key, it in _COMMANDS.items())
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
